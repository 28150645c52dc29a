// A trace that a game's own engine wrote.
#pragma once

#include <projsim/numbers.h>

#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/file/files.h"

namespace projsim {

using Real3 = Vector<double>;

inline constexpr std::array<const char*, 9> kTraceColumns{"tick", "time", "projectile", "x", "y",
                                                          "z",    "vx",   "vy",         "vz"};

/// How to read one.
struct TraceFormat {
  /// The header of each column that is not named as `projsim trace` names it.
  std::map<std::string, std::string> columns;
  /// For each of the simulator's axes, the trace's axis; and its sign times the scale.
  Vector<Axis> axes{Axis::kX, Axis::kY, Axis::kZ};
  Real3 factors{1, 1, 1};
  std::optional<char> decimal_mark;

  /// "x=PosX", or several with commas between. Each of these throws `std::runtime_error`.
  void map_columns(const std::string& option);
  /// "x,z,-y", or an engine's name.
  void set_axes(const std::string& option, double scale);
};

/// In the simulator's axes and units.
struct Sample {
  std::size_t line = 0;
  double tick = 0;  ///< Not whole for a time between ticks.
  Real3 position;
  std::optional<Real3> velocity;
};

struct TracedProjectile {
  std::string id;               ///< Empty if the trace has no such column.
  std::vector<Sample> samples;  ///< In order of time.
};

/// In the order in which they first appear. Throws `FileError`, for the file `name`.
std::vector<TracedProjectile> read_engine_trace(std::string bytes, const std::string& name,
                                                const TraceFormat& format, double tick_rate);

}  // namespace projsim
