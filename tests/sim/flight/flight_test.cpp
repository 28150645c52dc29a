#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

ProjectileState state_at(const std::string& text, std::int64_t tick) {
  Simulation simulation(load(text).scenario);
  run_through(simulation, tick);
  ProjectileState state = simulation.projectiles().at(0);
  state.id = {};  // It points into the simulation.
  return state;
}

TEST_CASE("true motion is on the parabola at any tick rate") {
  for (const double rate : {0.5, 7.0, 60.0, 1000.0}) {
    const auto state =
        state_at(fmt::format("tick_rate: {}\n", rate) +
                     one_shot("speed: 50 movement { flying { gravity { y: -9.8 } } }",
                              "direction { x: 3 y: 4 }"),
                 std::llround(8 * rate));
    CHECK(real(state.position) == Near{{30 * 8, 40 * 8 - 9.8 * 8 * 8 / 2, 0}, 1e-8});
    CHECK(real(state.velocity) == Near{{30, 40 - 9.8 * 8, 0}, 1e-8});
  }
}

TEST_CASE("no rounding builds up over a long flight") {
  CHECK(state_at(one_shot("speed: 100 lifetime: 2000"), 60'000).position == vec(0, 0, 100'000));
}

TEST_CASE("each order of the stages follows the same loop in doubles") {
  std::array<std::string, 3> order{"ACCELERATE", "DRAG", "MOVE"};
  do {
    Real3 position;
    Real3 velocity{0, 0, 30};
    for (int tick = 0; tick < 150; ++tick) {
      for (const std::string& stage : order) {
        position = stage == "MOVE" ? position + velocity * 0.05 : position;
        velocity = stage == "DRAG"         ? velocity * 0.99
                   : stage == "ACCELERATE" ? velocity + Real3{0, -12 * 0.05, 0}
                                           : velocity;
      }
    }
    const auto state =
        state_at("tick_rate: 20\n" +
                     one_shot(fmt::format("speed: 30 movement {{ flying {{ gravity {{ y: -12 }} "
                                          "keep_per_tick: 0.99 step_order: [{}, {}, {}] }} }}",
                                          order[0], order[1], order[2])),
                 150);
    CHECK(real(state.position) == Near{position});
    CHECK(real(state.velocity) == Near{velocity});
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST_CASE("a contact is at distance over speed, in the tick that ends its step") {
  const Played run("world {" + wall_at(10.5) + "}" + one_shot("speed: 100"));
  CHECK(run.one("impact").tick.count == 7);
  CHECK(real(run.one("impact").time) == near(0.105, 1e-9));
  CHECK(run.one("impact").details ==
        "target=wall position=(0,0,10.5) normal=(0,0,-1) velocity=(0,0,100)");
  CHECK(run.one("end").details == "reason=impact position=(0,0,10.5)");
}

TEST_CASE("a contact that falls on a tick is in that tick, and beats a lifetime that ends there") {
  for (const double start : {0.0, 0.1, 0.3, 0.7}) {
    const Played run(
        "world {" + wall_at(10 + start) + "}" +
        one_shot("speed: 100 lifetime: 0.1", fmt::format("position {{ z: {} }}", start)));
    CHECK(run.one("impact").tick.count == 6);
    CHECK(run.one("end").field("reason") == "impact");
  }
}

TEST_CASE("a contact is interpolated along the straight segment between two ticks") {
  // At 1 tick a second it is at height 5 after one second, and -10 after two.
  const Played run(
      "tick_rate: 1 world { solids { name: 'ground' shape { plane {} } } }" +
      one_shot("speed: 3 movement { flying { gravity { y: -10 } } }", "position { y: 10 }"));
  CHECK(real(run.one("impact").time) == near(1 + 5.0 / 15));
  CHECK(vector_in(run.one("impact"), "position") == Near{{0, 0, 4}});
  CHECK(vector_in(run.one("impact"), "velocity") == Near{{0, -10 - 10.0 / 3, 3}});
}

TEST_CASE("a shot that starts inside a wall hits it at once, against its own direction") {
  const Played run("world {" + wall_at(-0.5) + "}" +
                   one_shot("speed: 5", "direction { x: 3 z: 4 }"));
  CHECK(run.one("impact").time == Fixed{});
  CHECK(run.one("impact").field("normal") == "(-0.6,0,-0.8)");
}

TEST_CASE("a ray that slides along a sloping mesh never meets it") {
  for (const int speed : {3, 7, 9}) {
    const Played run(
        R"(world { solids { name: 'slope' shape { mesh { indices: [0, 1, 2]
        vertices: [{ x: -10 y: -5 z: -10 }, { x: 10 y: -5 z: -10 }, { y: 5 z: 10 }] } } } })" +
        one_shot(fmt::format("speed: {} lifetime: 1", speed), "direction { y: 1 z: 2 }"));
    CHECK(run.one("end").field("reason") == "lifetime");
  }
}

TEST_CASE("the thinnest wall stops the fastest shot") {
  const Played run(
      "world { solids { name: 'foil' shape { box { size { x: 1 y: 1 z: 0.000001 } } } "
      "position { z: 5000 } } }" +
      one_shot("speed: 100000"));
  CHECK(vector_in(run.one("impact"), "position") == Near{{0, 0, 5000 - 5e-7}, 1e-9});
}

TEST_CASE("a lifetime ends on a whole tick, ten seconds by default") {
  CHECK(Played(one_shot("speed: 60 lifetime: 0.1")).one("end").details ==
        "reason=lifetime position=(0,0,6)");
  CHECK(Played(one_shot("lifetime: 0.105")).one("end").tick.count == 7);
  CHECK(Played(one_shot("")).one("end").tick.count == 600);
  CHECK(Played("tick_rate: 100000 " + one_shot("lifetime: 0.1")).one("end").tick.count == 10000);
}

TEST_CASE("a distance is measured along the path, and ends in the middle of a step") {
  // Up for 5 units, and then 2 back down.
  const Played run(one_shot("speed: 10 max_distance: 7 movement { flying { gravity { y: -10 } } }",
                            "direction { y: 1 }"));
  CHECK(run.one("end").field("reason") == "distance");
  CHECK(vector_in(run.one("end"), "position") == Near{{0, 3, 0}});
  CHECK(Played(one_shot("speed: 100 max_distance: 10", "direction { x: 1 y: 2 z: 3 }"))
            .one("end")
            .tick.count == 6);
}

TEST_CASE("a wall is met at a shot's full distance, and not beyond it") {
  const auto reason = [](double wall) {
    const Played run("world {" + wall_at(wall) + "}" + one_shot("speed: 1000 max_distance: 12.3"));
    return std::string(run.one("end").field("reason"));
  };
  CHECK(reason(12.3) == "impact");
  CHECK(reason(12.301) == "distance");
}

TEST_CASE("a shot that leaves the range ends at its edge") {
  const Played run(one_shot("speed: 90000 lifetime: 100", "direction { x: -1 }"));
  CHECK(run.one("end").details == "reason=bounds position=(-1000000,0,0)");
  CHECK(real(run.one("end").time) == near(1e6 / 9e4));
  // One step here would go five times the range; the wall in the last stretch still counts.
  CHECK(Played("tick_rate: 0.1 world {" + wall_at(999'000) + "}" +
               one_shot("lifetime: 100 movement { flying { gravity { z: 1000000 } } }"))
            .one("impact")
            .field("position") == "(0,0,999000)");
}

TEST_CASE("a shot that passes the highest speed ends, and one launched at it does not") {
  // 99,990 + 60 t passes 100,000 just after tick 10.
  const Played run(one_shot("speed: 99990 movement { flying { gravity { z: 60 } } }"));
  CHECK(run.one("end").field("reason") == "bounds");
  CHECK(run.one("end").tick.count == 11);
  CHECK(Played(one_shot("speed: 100000 lifetime: 1", "direction { x: 1 y: 1 z: 1 }"))
            .one("end")
            .field("reason") == "lifetime");
}

TEST_CASE("a fast target that crosses the path between two ticks is hit") {
  const Played run(R"(world { actors { name: 'dart' shape { sphere { radius: 0.5 } }
                              position { x: -1000.5 } motion { velocity { x: 80000 } } } })" +
                   one_shot(""));
  CHECK(real(run.one("hit").time) == near(1000.0 / 80000));
  CHECK(run.one("hit").field("normal") == "(1,0,0)");
}

TEST_CASE("a target that darts out and back within one step is hit") {
  const Played run(
      R"(tick_rate: 1 world { actors { name: 'dart' shape { sphere { radius: 1 } } motion {
      keyframes { time: 0.2 position { x: 9 } } keyframes { time: 0.4 position { x: -1 } }
      keyframes { time: 0.6 position { x: 9 } } } } })" +
      one_shot(""));
  CHECK(real(run.one("hit").time) == near(0.2 + 0.2 * 8 / 10));
}

TEST_CASE("a blade that spins many times in a step strikes a shot on its first pass") {
  // The blade starts along +Z and turns toward +X. Its face, 0.05 from its middle, reaches the
  // point 3 along +X when 3 cos(angle) = 0.05.
  const Played run(
      R"(tick_rate: 1 world { solids { name: 'fan' shape { box { size { x: 0.1 y: 1 z: 8 } } }
      motion { keyframes { time: 0 } keyframes { time: 1 rotation { y: 1800 } } } } })" +
      one_shot("", "position { x: 3 }"));
  const double angle = std::acos(0.05 / 3);
  CHECK(real(run.one("impact").time) == near(angle / (10 * std::numbers::pi), 1e-6));
  CHECK(vector_in(run.one("impact"), "normal") ==
        Near{{std::cos(angle), 0, -std::sin(angle)}, 1e-5});
}

TEST_CASE("a body that drifts out of range does not wrap round") {
  const Played run(R"(world { actors { name: 'comet' shape { sphere { radius: 9 } }
                              position { x: 50 } motion { velocity { x: 65536 } } } }
      projectiles { name: 'mine' lifetime: 1 } launchers { name: 'gun' projectile: 'mine' }
      launchers { name: 'aboard' projectile: 'mine' owner: 'comet' }
      timeline { tick: 3932130 fire { launcher: 'gun' } }
      timeline { tick: 3932130 fire { launcher: 'aboard' } })");  // 2^32 units on.
  CHECK(run.all("hit").empty());
  CHECK(run.one("end", "aboard@3932130").field("reason") == "bounds");
}

}  // namespace
}  // namespace projsim::test
