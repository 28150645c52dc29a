#pragma once

#include <span>
#include <string>

#include "cli/divergence/playback.h"
#include "io/file/output.h"
#include "io/scenario/load.h"

namespace projsim {

/// A run in this program.
class LocalRun : public Playback {
 public:
  /// `name` is that of the scenario's file, for the error if the run cannot end.
  LocalRun(const LoadedScenario& loaded, std::string name);

  const LogHeader& header() const override { return header_; }
  std::optional<Tick> next_tick() override;
  TickHashes advance() override;
  Snapshot snapshot(Tick tick) override;
  std::optional<RunEnd> end() const override;

  /// Goes on through every tick up to `tick`. False if the run ends sooner.
  bool run_through(Tick tick);
  /// For the same ticks as `snapshot`.
  TickHashes hashes(Tick tick) const;

  /// Goes on through `tick`, and prints it. Throws `FileError` if the run ends sooner.
  void write_state_at(Tick tick, Output& output);

  /// Restoring or replacing it ends the life of the latest events, so call `forget_events` too.
  Simulation& simulation() { return simulation_; }
  void forget_events() { latest_.events = {}; }

 private:
  std::span<const Event> events_at(Tick tick) const;

  std::string name_;
  LogHeader header_;
  Simulation simulation_;
  Tick first_tick_;
  TickReport latest_{};
};

}  // namespace projsim
