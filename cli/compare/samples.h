// Reads the positions of projectiles, and the events, from the trace of a game's own engine.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cli/diff/rows.h"
#include "cli/trace/plain_file.h"

namespace projsim {

inline constexpr std::array kTraceColumns{"tick",   "time", "projectile", "x",  "y",
                                          "z",      "vx",   "vy",         "vz", "event",
                                          "target", "part", "damage"};

/// The headers, axes, units and decimal mark of a trace.
struct TraceFormat {
  /// The header of each column that is not named as `projsim trace` names it.
  std::map<std::string, std::string> columns;
  /// The trace's axis for each of the simulator's, and the signed scale to multiply it by.
  Vector<Axis> axes{Axis::kX, Axis::kY, Axis::kZ};
  Real3 factors{1, 1, 1};
  std::optional<char> decimal_mark;
  /// Patterns for the entities that are not projectiles.
  std::vector<std::string> ignored;
  std::set<std::string> bodies;  ///< These are not projectiles either.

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

/// The part of an event that `compare` looks at. A text that the event lacks is empty.
struct ComparedEvent {
  std::size_t line = 0;
  Tick tick;
  std::string name;
  std::string id;
  std::string target;
  std::string part;
  std::optional<double> damage;
};

struct EngineTrace {
  /// In order of first appearance. One that only events name has no samples.
  std::vector<TracedProjectile> projectiles;
  std::vector<ComparedEvent> events;
  std::set<std::string> unknown_events;  ///< The names of events that the simulator does not have.
  std::size_t samples = 0;

  /// Both leave out what is not about a projectile.
  void add(const std::string& id, const Sample& sample, const TraceFormat& format);
  void add(ComparedEvent event, const TraceFormat& format);

 private:
  TracedProjectile& projectile(const std::string& id);

  std::map<std::string, std::size_t> indices_;
};

// Each of these throws `FileError`. `name` is what errors call the file.
EngineTrace read_csv_samples(std::string bytes, const std::string& name, const TraceFormat& format,
                             double tick_rate);
EngineTrace read_json_samples(PlainFile file, const TraceFormat& format);
/// Reads either, and refuses a trace with nothing to compare.
EngineTrace read_engine_trace(const Path& path, const TraceFormat& format, double tick_rate);

}  // namespace projsim
