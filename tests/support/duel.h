// A live scenario with a bit of everything, and a seeded stream of inputs for it.
#pragma once

#include <fmt/format.h>
#include <projsim/live.h>

#include <string>
#include <vector>

#include "tests/support/random.h"

namespace projsim::test {

inline const std::string kLiveDuel = R"(
  imports: "builtin:weapons"
  world {
    solids { name: "ground" shape { plane {} } position { y: -1 } }
    actors { name: "blue" extends: "weapons:fighter" health: 5000 aim_target: "red" }
    actors { name: "red" extends: "weapons:fighter" health: 5000 aim_target: "blue" position { z: 12 } }
  }
  projectiles { name: "bolt" speed: 20 lifetime: 2 damage { amount: 5 } }
  projectiles { name: "shell" speed: 9 lifetime: 0.5 spawns { projectile: "bolt" count: 2 cone: 20 on: END } }
  launchers { name: "bow" extends: "weapons:bow" owner: "blue" }
  launchers { name: "rifle" extends: "weapons:rifle" owner: "red" }
  launchers { name: "gun" projectile: "bolt" owner: "blue" spread { cone: 2 } }
  launchers { name: "mortar" projectile: "shell" position { x: 3 } }
  timeline { tick: 5 times: 9 every: 20 fire { launcher: "gun" modifier { radius: 0.1 } } }
)";

/// Each is for another subject, so their order is free.
inline std::vector<std::string> duel_inputs(std::uint64_t seed, std::int64_t tick) {
  Random random(seed * 1000 + static_cast<std::uint64_t>(tick));
  const auto sometimes = [&](std::uint64_t odds) { return random.below(odds) == 0; };
  std::vector<std::string> inputs;
  inputs.push_back(
      fmt::format("pose {{ actor: 'red' position {{ x: {} z: 12 }} rotation {{ y: {} }} }}",
                  random.between(-1, 1), random.between(-180, 180)));
  if (sometimes(4)) {
    inputs.push_back(
        fmt::format("move {{ actor: 'blue' position {{ x: {} }} }}", random.between(-1, 1)));
  }
  if (sometimes(6)) {
    inputs.push_back(fmt::format("fire {{ launcher: 'gun' rewind: {} }}", random.between(0, 0.5)));
  }
  if (sometimes(20)) {
    inputs.emplace_back("fire { launcher: 'mortar' }");
  }
  if (sometimes(8)) {
    inputs.push_back(
        fmt::format("{} {{ launcher: 'bow' action: 'draw' }}", sometimes(2) ? "press" : "release"));
  }
  if (sometimes(25)) {
    inputs.emplace_back("press { launcher: 'rifle' action: 'fire' }");
  }
  return inputs;
}

/// Runs the ticks before `end`.
inline void play_duel(LiveSimulation& game, std::uint64_t seed, std::int64_t end) {
  for (std::int64_t tick = game.simulation().next_tick().count; tick < end; ++tick) {
    for (const std::string& input : duel_inputs(seed, tick)) {
      game.give(input);
    }
    game.step();
  }
}

}  // namespace projsim::test
