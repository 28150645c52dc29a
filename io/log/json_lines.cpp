#include "io/log/json_lines.h"

#include "io/file/text.h"
#include "io/log/decimal.h"

namespace projsim {

void append_json(std::string& out, std::string_view text) { append_quoted(out, text); }
void append_json(std::string& out, Fixed number) { append_decimal(out, number); }

void append_json(std::string& out, const Vec3& v) {
  for (const Axis axis : kAxes) {
    out += axis == Axis::kX ? '[' : ',';
    append_decimal(out, v[axis]);
  }
  out += ']';
}

void append_json(std::string& out, const Extra& extra) {
  out += '{';
  for (const auto& [key, value] : extra) {
    out += out.back() == '{' ? "" : ",";
    append_quoted(out, key);
    out += ':';
    append_quoted(out, value);
  }
  out += '}';
}

void JsonLinesWriter::on_tick(const TickReport& report, const Simulation& /*simulation*/) {
  std::string& out = output_.buffer();
  const auto member = [&](std::string_view name, const auto& value) {
    out += ",\"";
    out += name;
    out += "\":";
    append_json(out, value);
  };
  for (const Event& event : report.events) {
    out += "{\"tick\":";
    append_integer(out, event.tick.count);
    member("time", event.time);
    member("event", event.name());
    if (event.projectile) {
      member("projectile", to_string(*event.projectile));
    }
    event.fields(member);
    out += "}\n";
    output_.flush_if_full();
  }
}

}  // namespace projsim
