// Checks a run against the `expect` blocks of its scenario.
#pragma once

#include <string>
#include <vector>

#include "cli/trace/trace.h"
#include "io/log/sinks.h"
#include "io/scenario/load.h"

namespace projsim {

class ExpectationCheck : public Sink {
 public:
  /// `loaded` must outlast the check, but its `scenario` may be moved away.
  explicit ExpectationCheck(const LoadedScenario& loaded);
  ~ExpectationCheck() override;

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  /// Takes the place of `on_tick` for an external game.
  void on_trace_tick(const TraceTick& tick);

  /// Returns the expectations that the finished run failed. Each hint shows the event that came
  /// nearest to matching, or else the last one that matched.
  std::vector<Problem> failures() const;
  bool all_hold() const;

 private:
  struct Tracker;

  const LoadedScenario& loaded_;
  std::vector<Tracker> trackers_;
};

/// Formats each failure as "FILE:LINE:COLUMN: expected ...", with its hint indented below.
std::string describe_failures(const std::vector<Problem>& failures);

}  // namespace projsim
