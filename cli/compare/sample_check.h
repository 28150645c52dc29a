// Compares an engine's trace with a run of the simulator, and finds what the trace leaves out.
#pragma once

#include <projsim/scenario.h>

#include <map>
#include <string>
#include <vector>

#include "cli/compare/event_check.h"

namespace projsim {

/// A sample that is out of tolerance.
struct SampleFailure {
  const Sample* sample = nullptr;
  RowDifference row;      ///< The trace's value is first.
  std::string absence{};  ///< Why the simulation has no value, if it has none.
};

/// How closely the samples of one projectile follow the simulation.
struct ProjectileFit {
  struct Error {
    double size = 0;
    double tick = 0;
  };

  const TracedProjectile* traced = nullptr;
  std::string name{};  ///< The name in reports, with both ids if the trace has its own.
  std::string shot{};  ///< The simulator's id, or empty if it fires no such shot.
  std::size_t failures = 0;
  std::optional<SampleFailure> first_failure{};
  std::map<std::string, Error> worst{};  ///< For "position" and "velocity", if they were compared.
};

struct TraceCheckOptions {
  bool by_order = false;  ///< Pair the trace's projectiles with the shots in order, and not by id.
  double position_tolerance = 0;
  double velocity_tolerance = 0;
};

struct TraceCheck {
  std::vector<ProjectileFit> fits;   ///< In the order of the trace.
  std::vector<std::string> shots{};  ///< The id of every shot of the run, in order of firing.
  /// A sentence for each part of a shot that the trace's sampling interval should have covered.
  std::vector<std::string> missing{};
  std::size_t too_brief = 0;  ///< The number of shots that start and end between two samples.
  EventCheck events{};
};

/// Runs the scenario, and compares each sample with the simulated path, which is straight between
/// ticks. `name` is what errors call the scenario. The result points into `trace`.
TraceCheck check_trace(Scenario scenario, const std::string& name, const EngineTrace& trace,
                       const TraceCheckOptions& options);

}  // namespace projsim
