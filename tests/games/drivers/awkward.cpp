// Writes the rows that tests/games/writers expects, with the writer for Unreal as plain C++.
#include <cmath>

#include "ProjsimTrace.h"

struct DecimalComma : std::numpunct<char> {
  char do_decimal_point() const override { return ','; }
  std::string do_grouping() const override { return "\3"; }
};

int main() {
  std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
  const char* dump = std::getenv("DUMP");
  auto trace = dump ? ProjsimTrace::Trace(dump) : ProjsimTrace::Trace();
  ProjsimTrace::Scenario scenario;
  trace.Tick(0);
  trace.State("scenario", {{"text", scenario.Params["text"]}, {"seed", scenario.Seed}});
  for (auto& row : scenario.Inputs[7]) trace.Input(row["input"], {{"text", row["text"]}});
  trace.State("floats", {{"zero", -0.0}, {"nan", NAN}, {"high", INFINITY}, {"low", -INFINITY}});
  trace.State("floats", {{"whole", 0x1p60}});
  trace.State("integers", {{"low", INT64_MIN}, {"high", INT64_MAX}, {"odd", (1LL << 53) + 1}});
  trace.State("integers", {{"unsigned", UINT64_MAX}});
  trace.State("a \"b\"", {{"text", "\"\\\n\t\1\vé😀"}, {"flag", true}, {"pos", {0.1F, -2, 3}}});
  trace.Tick(1);
  trace.Event("predicted", "a");
  trace.Tick(1);
  trace.Event("confirmed", "a", {{"damage", 25}});
  double large = 1.0 / 3, small = large;
  for (int tick = 2; tick < 1500; ++tick, large *= -1.75, small /= 1.75) {
    trace.Tick(tick);
    trace.State("range", {{"large", large}, {"small", small}});
  }
  if (dump) {
    trace.Tick(1500);
    std::_Exit(1);
  }
  trace.Close();
}
