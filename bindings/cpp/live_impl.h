// The state of a `LiveSimulation`.
#pragma once

#include <projsim/baked.h>
#include <projsim/live.h>

#include <unordered_map>

#include "bindings/cpp/recorder.h"

namespace projsim {

struct LiveSimulation::Impl {
  Impl(BakedScenario baked, bool scripted, std::string load_warnings);
  Impl(const Impl&) = delete;
  Impl& operator=(const Impl&) = delete;
  ~Impl();

  void require_live() const {
    if (is_scripted) {
      throw std::logic_error(
          "the simulation was loaded as scripted, so it takes no commands and makes no recording");
    }
  }

  bool is_scripted;
  std::string warnings;
  RecordedScenario recorded_scenario;
  Simulation simulation;
  Clock clock{simulation.scenario().tick_rate};
  /// Each command that waits in `simulation`, as the message that a recording holds.
  std::vector<std::string> messages{};
  /// For `hitboxes_of`. An entry is dropped whenever another created body may take its place.
  std::unordered_map<BodyId, std::vector<std::size_t>> hitbox_orders{};
  std::unique_ptr<Recorder> recorder{};
  /// The projectiles before the last step, once a game has asked for places between ticks.
  std::optional<std::unordered_map<Handle, ProjectileState>> earlier_projectiles{};
};

}  // namespace projsim
