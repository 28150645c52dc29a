// No shot's result depends on which other kinds of projectile the scenario has.
#include <fmt/format.h>

#include <sstream>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// The floor is switched off in mid-run. No actor can be moved or killed, so no shot changes what
/// another meets.
const std::string kRange =
    "materials { name: 'wood' hardness: 1 } projectiles { name: 'bit' speed: 3 lifetime: 0.2 } "
    "world {" +
    kGround + wall_at(6, "wall", "material: 'wood'") + "solids " +
    box("lift", {1, 0.2, 1}, {0, 0.1, 4}, "motion { velocity { y: 0.1 } }") + "volumes " +
    box("pool", {2, 2, 1}, {0, 0, 2}, "water {}") + "volumes " +
    box("gate", {2, 2, 0.2}, {0, 1, 3}, "portal { exit { x: 3 y: 2 } }") + "actors " +
    ball("dummy", 0.4, {0.3, 0.6, 5}) + "actors { name: 'thrower' position { y: 1 } } }" +
    "timeline { tick: 150 set_active { name: 'ground' active: false } }";

const std::string kFalls = "movement { flying { gravity { y: -10 } } } ";

const std::vector<std::string> kKinds{
    "",
    kFalls,
    kFalls + "radius: 0.1 ricochet { max_angle: 90 speed_loss: 3 }",
    kFalls + "radius: 0.1 impact { bounce { friction: 0.6 } }",
    kFalls + "impact { stick { depth: 0.01 } }",
    kFalls + "impact { stop {} } cloud { radius: 9 height: 1 }",
    kFalls + "impact { stop {} } pickup { reach: 9 }",
    "impact { drop {} }",
    "impact { pulse {} }",
    "impact { disable {} } pool {}",
    "pierce: true penetration { power: 9 }",
    "explosion { radius: 9 } spawns { projectile: 'bit' count: 2 cone: 20 }",
    "proximity { radius: 1 } trail: 'smoke' effects { effect: 'dust' duration: 0.5 }",
    "size: 2 max_distance: 4 lifetime_dice: 0.5 tether: 3",
    "frozen_poses: true actor_margin: 0.3 filter { use_portals: true hit_owner_later: true }",
    "damage { amount: 1 miss_chance: 0.5 critical_chance: 0.5 } callbacks { on: END name: 'bye' }",
    "movement { flying { linear_drag: 1 thrust: 3 in_water { fate: FLOATS } } }",
    "movement { flying { step_order: [MOVE] look_ahead: 0.1 rotation { follow {} } } }",
    "movement { rolling { wait: true side_radius: 1 } } impact { stop {} life_after: 3 }",
    "movement { homing { turn_rate: 90 target_source: NEAREST_IN_RADIUS search_radius: 9 } }",
    "movement { hitscan {} } ricochet { max_angle: 90 }",
    "movement { zigzag {} }",
    "movement { gliding { reach: 3 rise: 1 seconds: 1 } }"};

std::string gun_for(std::size_t kind) {
  return fmt::format(
      "projectiles {{ name: 'p{0}' speed: 6 lifetime: 4 {1} }} "
      "launchers {{ name: 'g{0}' projectile: 'p{0}' owner: 'thrower' rewind: {2} }} "
      "timeline {{ fire {{ launcher: 'g{0}' direction {{ y: -0.1 z: 1 }} }} }}",
      kind, kKinds[kind], kind % 4 == 3 ? 0.3 : 0);
}

std::string events_of(const Played& run, std::size_t kind) {
  std::istringstream lines(run.text());
  std::string own;
  for (std::string line; std::getline(lines, line);) {
    own += line.find(fmt::format(" g{}@", kind)) != std::string::npos ? line + '\n' : "";
  }
  return own;
}

TEST_CASE("each kind of shot does the same alone as beside any other kind") {
  for (std::size_t kind = 0; kind < kKinds.size(); ++kind) {
    const std::string alone = events_of(Played(kRange + gun_for(kind)), kind);
    REQUIRE_THAT(alone, has("fire"));
    for (std::size_t other = 0; other < kKinds.size(); ++other) {
      CAPTURE(kKinds[kind], kKinds[other]);
      if (other != kind) {
        CHECK(events_of(Played(kRange + gun_for(kind) + gun_for(other)), kind) == alone);
      }
    }
  }
}

}  // namespace
}  // namespace projsim::test
