#include "io/log/sinks.h"

#include <fmt/format.h>

#include <algorithm>

namespace projsim {

void append_header(std::string& out, const LogHeader& header) {
  out += fmt::format("{} {}\nrevision {}\n{}", kLogMagic, kLogFormatVersion, header.revision,
                     header.detail == Detail::kSummary ? "detail summary\n" : "");
  for (const auto& [input, hash] : header.inputs) {
    out += fmt::format("input {} {}\n", input, to_hex(hash));
  }
}

void append_span(std::string& out, const std::optional<StateSpan>& span) {
  if (!span) {
    return;
  }
  out += fmt::format("state {}-{}", span->first.count, span->last.count);
  for (const auto& [subsystem, hash] : span->hashes) {
    out += fmt::format(" {}={}", subsystem, to_hex(hash));
  }
  out += '\n';
}

void append_digest(std::string& out, Hash digest) {
  out += fmt::format("digest {}\n", to_hex(digest));
}

TextLogWriter::TextLogWriter(Output& output, const Fingerprints& inputs) : output_(output) {
  append_header(output_.buffer(), {.inputs = inputs});
}

void TextLogWriter::on_tick(const TickReport& report, const Simulation& /*simulation*/) {
  append_span(output_.buffer(), report.closed_span);
  for (const Event& event : report.events) {
    append_event_line(output_.buffer(), event);
    output_.buffer() += '\n';
    output_.flush_if_full();
  }
  output_.flush_if_full();
}

void TextLogWriter::on_end(const Simulation& simulation) {
  append_span(output_.buffer(), simulation.open_span());
  append_digest(output_.buffer(), simulation.digest());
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

TraceWriter::TraceWriter(Output& output, const Scenario& scenario)
    : output_(output),
      has_orientation_(
          std::any_of(scenario.projectile_types.begin(), scenario.projectile_types.end(),
                      [](const ProjectileType& type) { return type.attitude.has_value(); })) {
  output_.buffer() += "tick,time,projectile,x,y,z,vx,vy,vz";
  output_.buffer() += has_orientation_ ? ",fx,fy,fz,ux,uy,uz\n" : "\n";
}

void TraceWriter::on_tick(const TickReport& report, const Simulation& simulation) {
  const std::string row_start =
      std::to_string(report.tick.count) + ',' + to_string(simulation.time_of(report.tick)) + ',';
  std::string& out = output_.buffer();
  for (const auto& [id, position, velocity, forward, up, type] : simulation.projectiles()) {
    out += row_start;
    out += to_csv_cell(to_string(id));
    for (const Fixed value :
         {position.x, position.y, position.z, velocity.x, velocity.y, velocity.z}) {
      out += ',';
      append_value(out, value);
    }
    for (const Fixed value : {forward.x, forward.y, forward.z, up.x, up.y, up.z}) {
      out += has_orientation_ ? "," : "";
      if (forward != Vec3{}) {
        append_value(out, value);
      }
    }
    out += '\n';
    output_.flush_if_full();
  }
}

}  // namespace projsim
