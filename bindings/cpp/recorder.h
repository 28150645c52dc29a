#pragma once

#include <projsim/v1/scenario.pb.h>

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "io/log/recording.h"

namespace projsim {

/// Keeps the ticks of a live run. Its file is an ordinary recording, whose scenario has the game's
/// commands in its timeline, so nothing that reads one needs to know more.
class Recorder {
 public:
  /// With `keep`, older ticks are let go.
  explicit Recorder(std::optional<Tick> keep) : keep_(keep) {}

  /// Runs the next tick. `commands` are those that `simulation` has been given for it, in order.
  TickReport step(Simulation& simulation, const std::vector<v1::Command>& commands);

  /// After `simulation` has been restored.
  void follow_restore(const Simulation& simulation);

  bool is_empty() const { return frames_.empty(); }

  /// `scenario` is the one that `simulation` was loaded from, inlined.
  void write(Output& output, const std::string& scenario, const Simulation& simulation) const;

 private:
  struct Frame {
    Tick tick;
    Hash digest_after = 0;
    std::vector<std::byte> state_before{};  ///< Only if the recording may start here.
    std::string commands{};                 ///< A binary scenario, with only a timeline.
    Records records{};
  };

  bool may_start_at(Tick tick) const;
  void let_go_of_old_ticks();
  std::string with_commands(const std::string& scenario) const;

  std::optional<Tick> keep_;
  std::deque<Frame> frames_;  ///< One for each tick. The first has its state.
  TickHashes latest_;
};

}  // namespace projsim
