#include "tests/support/skirmish.h"

#include <fmt/format.h>

#include "tests/support/reference_shapes.h"

namespace projsim::test {

Scenario skirmish(std::uint64_t seed) {
  Random random(seed);
  Scenario scenario;
  const auto ramp =
      std::make_shared<Mesh>(Mesh{{vec(-9, 0, 9), vec(7, 1, 8), vec(1, 9, 12)}, {{0, 1, 2}}});
  scenario.bodies.push_back(
      {.name = "ground", .parts = {{.shape = Plane{}}}, .position = vec(0, -12, 0)});
  scenario.bodies.push_back({.name = "ramp", .parts = {{.shape = ramp}}});
  for (int i = 0; i < 30; ++i) {
    Body body{.name = fmt::format("body{}", i),
              .parts = {{"part", random_solid_shape(random, 2), fixed(random.in_cube(1)),
                         euler(random.in_cube(180))}},
              .position = fixed(random.in_cube(10)),
              .rotation = euler(random.in_cube(180))};
    if (i % 2 == 0) {
      body.actor = Actor{.health = fixed(25)};
    }
    if (i % 3 == 0) {
      body.velocity = fixed(random.in_cube(4));
    } else if (i % 5 == 0) {
      body.keyframes = {{fixed(0.1), body.position, body.rotation},
                        {fixed(2.3), fixed(random.in_cube(10)), euler(random.in_cube(180))}};
    }
    scenario.bodies.push_back(body);
  }
  scenario.projectile_types = {{.name = "bullet",
                                .lifetime = {50},
                                .movement = Flying{vec(0, -9.8, 0)},
                                .damage = fixed(10)},
                               {.name = "ball",
                                .lifetime = {70},
                                .max_distance = fixed(15),
                                .radius = fixed(0.3),
                                .movement = Flying{vec(0, -5, 0),
                                                   {Stage::kAccelerate, Stage::kDrag, Stage::kMove},
                                                   Unit{Unit::one().raw / 100 * 99}},
                                .damage = fixed(7)}};
  scenario.launchers = {{.name = "free"},
                        {.name = "held", .owner = BodyId{2}, .position = vec(1, 2, 3)}};
  for (int i = 0; i < 60; ++i) {
    FireCommand fire{static_cast<LauncherId>(i % 2), static_cast<ProjectileTypeId>(random.below(2)),
                     fixed(random.between(5, 60))};
    if (i % 2 == 0) {
      fire.position = fixed(random.in_cube(10));
      fire.direction = normalize(fixed(random.direction()));
    }
    scenario.timeline.push_back(
        {Tick{static_cast<std::int64_t>(random.below(100)) + (i == 0 ? 500 : 0)}, 3, Tick{11},
         fire});
  }
  return scenario;
}

}  // namespace projsim::test
