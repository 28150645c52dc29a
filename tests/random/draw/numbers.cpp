#include "tests/random/draw/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace projsim::test {
namespace {

struct Measure {
  std::string_view unit;
  int lengths;
  int rates;
  std::int64_t most;
};

constexpr std::array kMeasures{
    Measure{"m", 1, 0, 1'000'000},    Measure{"s", 0, -1, 1'000'000'000},
    Measure{"m/s", 1, 1, 100'000},    Measure{"v", 1, 1, 57'735},
    Measure{"m/s2", 1, 2, 1'000'000}, Measure{"/s", 0, 1, 1'000'000},
    Measure{"/m", -1, 0, 1'000'000},  Measure{"pt", 0, 0, 1'000'000'000},
    Measure{"share", 0, 0, 1},
};

constexpr std::int64_t kMillionth = Decimal::kOne / 1'000'000;

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

/// One of the `steps` + 1 evenly spaced values from `low` to `high`.
Decimal on_grid(Decimal low, Decimal high, std::int64_t steps, Random& random) {
  const auto step = static_cast<std::int64_t>(random.below(static_cast<std::uint64_t>(steps) + 1));
  return low + Decimal{(high - low).billionths / steps * step};
}

}  // namespace

Decimal draw_number(std::string_view range, const Style& style, Random& random) {
  const Decimal low = Decimal::parse(take_word(range));
  const Decimal high = Decimal::parse(take_word(range));
  const std::string_view unit = take_word(range);
  if (unit == "n") {
    return on_grid(low, high, (high - low).billionths / Decimal::kOne, random);
  }
  const bool is_round = style.themes.contains("round") || random.below(8) == 0;
  const Decimal plain = on_grid(low, high, is_round ? 4 : 10'000, random);
  if (unit.empty()) {
    return plain;
  }
  const auto* measure = std::find_if(kMeasures.begin(), kMeasures.end(),
                                     [&](const Measure& one) { return one.unit == unit; });
  if (measure == kMeasures.end()) {
    throw std::logic_error("no unit is named " + std::string(unit));
  }
  const std::int64_t most = Decimal::whole(measure->most).billionths;
  const int power = measure->lengths * style.length_power + measure->rates * style.rate_power;
  std::int64_t size = std::abs(plain.shifted(power).billionths);
  if (range != "tame" && style.themes.contains("extremes") && random.below(6) == 0) {
    const std::array ends{kMillionth, most / 1000, most, most};
    size = ends[static_cast<std::size_t>(random.below(ends.size()))];
  }
  size = std::clamp(size, plain.billionths == 0 ? 0 : kMillionth, most);
  return {plain.billionths < 0 ? -size : size};
}

Triple draw_triple(std::string_view range, const Style& style, Random& random) {
  Triple triple;
  for (Decimal& part : triple) {
    part = draw_number(range, style, random);
  }
  return triple;
}

std::string fields_of(const Triple& triple) {
  return fmt::format("x: {} y: {} z: {}", triple[0].text(), triple[1].text(), triple[2].text());
}

Triple sum(Triple a, const Triple& b) {
  for (std::size_t axis = 0; axis < a.size(); ++axis) {
    a[axis] = a[axis] + b[axis];
  }
  return a;
}

}  // namespace projsim::test
