// Checks a run against the `expect` blocks of its scenario.
#pragma once

#include <string>
#include <vector>

#include "cli/external/project.h"
#include "cli/trace/trace.h"
#include "io/log/sinks.h"
#include "io/scenario/load.h"

namespace projsim {

struct ExpectationTracker;

class ExpectationCheck : public Sink {
 public:
  /// With `kOneRun`, the check leaves out the expectations that span seeds.
  enum class Scope : std::uint8_t { kAllSeeds, kOneRun };

  /// `loaded` must outlast the check, but its `scenario` may be moved away.
  explicit ExpectationCheck(const LoadedScenario& loaded, Scope scope = Scope::kAllSeeds);
  ~ExpectationCheck() override;

  /// Sets the engine that runs a game's other seeds. The default is that of the scenario's project.
  void use_engine(const Engine& engine) { engine_ = engine; }

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  /// Takes the place of `on_tick` for an external game.
  void on_trace_tick(const TraceTick& tick);

  /// Returns the expectations that the finished run failed. Each hint shows the event that came
  /// nearest to matching, or else the last one that matched. This first runs the other seeds of
  /// each expectation that spans some, and so may throw `FileError`.
  std::vector<Problem> failures() const;
  /// Whether the run meets every expectation that does not span seeds.
  bool hold_in_this_run() const;

 private:
  /// Runs the seed that is `offset` after the scenario's own, and feeds it to `run`.
  void play_seed(std::uint32_t offset, ExpectationCheck& run) const;

  const LoadedScenario& loaded_;
  std::vector<ExpectationTracker> trackers_;
  std::optional<Scenario> scenario_;  ///< A copy, if there are other seeds to run.
  std::optional<Engine> engine_;
};

/// Formats each failure as "FILE:LINE:COLUMN: expected ...", with its hint indented below.
std::string describe_failures(const std::vector<Problem>& failures);

}  // namespace projsim
