// The shapes that a game may give to a body that it creates.
#include "tests/support/match.h"

namespace projsim::test {
namespace {

const std::string kLaserOnly = R"(
  projectiles { name: "beam" movement { hitscan { range: 100 } } }
  launchers { name: "laser" projectile: "beam" }
)";

TEST_CASE("a game's cylinder, from a call or from text, is in its saved state and its recording") {
  auto game = LiveSimulation::from_bytes(kLaserOnly);
  game.record();
  if (GENERATE(true, false)) {
    game.create({.position = {{0, 0, 10}},
                 .shapes = {{.kind = LiveShape::Kind::kCylinder, .radius = 5, .height = 2}}});
  } else {
    game.give(
        "create { name: 'drum' position { z: 10 } shape { cylinder { radius: 5 height: 2 } } }");
  }
  game.step();
  auto resumed = LiveSimulation::from_bytes(kLaserOnly);
  resumed.restore(game.simulation().save());
  for (LiveSimulation* one : {&game, &resumed}) {
    one->fire("laser", {.position = {{3, 0.99, 0}}});
    one->fire("laser", {.position = {{3, 1.01, 0}}});
    const auto impacts = events_in<events::Impact>(*one, 1);
    REQUIRE(impacts.size() == 1);
    CHECK(real(impacts[0].second.position) == Near{{3, 0.99, 6}});
  }
  check_recording(game);
}

TEST_CASE("a game is told to copy a hull or a height field, since it cannot create one") {
  auto game = LiveSimulation::from_bytes(kLaserOnly);
  const std::string shape = GENERATE("convex_hull { vertices [{}, { x: 1 }, { y: 1 }, { z: 1 }] }",
                                     "height_field { size { x: 1 z: 1 } heights: [0, 0, 0, 0] }");
  CHECK_THROWS_WITH(game.give("create { name: 'rock' shape { " + shape + " } }"),
                    has("set like to a body that has that shape"));
}

}  // namespace
}  // namespace projsim::test
