// Reads the CSV of projectile positions that a game's own engine wrote.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/diff/rows.h"

namespace projsim {

/// The headers, axes, units and decimal mark of a trace.
struct TraceFormat {
  /// The header of each column that is not named as `projsim trace` names it.
  std::map<std::string, std::string> columns;
  /// The trace's axis for each of the simulator's, and the signed scale to multiply it by.
  Vector<Axis> axes{Axis::kX, Axis::kY, Axis::kZ};
  Real3 factors{1, 1, 1};
  std::optional<char> decimal_mark;

  /// Takes "x=PosX", or several such with commas between. Throws `std::runtime_error`.
  void map_columns(const std::string& option);
  /// Takes "x,z,-y", or an engine's name. Throws `std::runtime_error`.
  void set_axes(const std::string& option, double scale);
};

/// One row of a trace, converted to the simulator's axes and units.
struct Sample {
  std::size_t line = 0;
  double tick = 0;  ///< Has a fraction for a time between ticks.
  Real3 position;
  std::optional<Real3> velocity;
};

struct TracedProjectile {
  std::string id;               ///< Empty if the trace has no such column.
  std::vector<Sample> samples;  ///< In order of time.
};

/// Returns the projectiles in order of first appearance. Throws `FileError` for the file `name`.
std::vector<TracedProjectile> read_engine_trace(std::string bytes, const std::string& name,
                                                const TraceFormat& format, double tick_rate);

}  // namespace projsim
