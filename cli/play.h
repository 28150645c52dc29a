// Runs a scenario to its end, feeding each tick to sinks and making an exceeded limit an error.
// `name` is always what error messages call the scenario's file.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "cli/console.h"
#include "cli/run_profile.h"
#include "io/file/files.h"
#include "io/log/sinks.h"

namespace projsim {

struct RunSummary {
  Tick last_tick;
  Fixed time;
  std::size_t shots = 0;
  std::size_t hits = 0;
  std::size_t kills = 0;
  std::size_t in_flight = 0;
  bool has_attacks = false;  ///< Whether there was any projectile, hit or melee contact.
  bool stopped = false;      ///< Whether `max_ticks` ended the run.
  Hash digest = 0;
};

/// Skips idle ticks, and returns whether there is a tick to run. Throws `FileError` if the run has
/// exceeded one of the limits that stop a run that would never end.
bool has_next_tick(Simulation& simulation, const std::string& name);

/// Runs the next tick. Throws `FileError` if the tick exceeds a limit, because it is then only
/// half done and must not be written or compared.
TickReport step_or_throw(Simulation& simulation, const std::string& name);

/// Runs a scenario to its end. `threads` is passed to `thread_pool`. Null sinks are ignored. It
/// fills in `profile`, if there is one, even if the run is stopped by a limit.
RunSummary play(Scenario scenario, const std::string& name, std::vector<Sink*> sinks,
                std::size_t threads = 1, RunProfile* profile = nullptr);

/// Shows the tick of a long run on the terminal, four times a second.
class RunProgress : public Sink {
 public:
  /// Nothing is shown if the run's own `output` is going to the terminal.
  explicit RunProgress(const Path& output);

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& /*simulation*/) override { line_.erase(); }

 private:
  bool enabled_;
  Progress line_;
  std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
};

}  // namespace projsim
