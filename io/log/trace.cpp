#include "io/log/trace.h"

#include <algorithm>

#include "io/log/decimal.h"

namespace projsim {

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
      append_decimal(out, value);
    }
    for (const Fixed value : {forward.x, forward.y, forward.z, up.x, up.y, up.z}) {
      out += has_orientation_ ? "," : "";
      if (forward != Vec3{}) {
        append_decimal(out, value);
      }
    }
    out += '\n';
    output_.flush_if_full();
  }
}

std::string to_csv_cell(std::string_view text) {
  std::string cell(text.find_first_of("=+-@\t\r") == 0 ? "'" : "");
  if (text.find_first_of(",;\t\"\r\n") == std::string_view::npos) {
    return cell.append(text);
  }
  for (const char c : text) {
    cell.append(c == '"' ? 2 : 1, c);
  }
  return '"' + cell + '"';
}

}  // namespace projsim
