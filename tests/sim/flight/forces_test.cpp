#include <fmt/format.h>

#include "sim/flight/integrator.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::string flying(const std::string& fields, const std::string& more = "speed: 20") {
  return one_shot(more + " movement { flying { " + fields + " } }");
}

TEST_CASE("a drag coefficient between two rows of its table is correctly rounded") {
  // G7 has 0.1793 at Mach 4.4, and 0.173 at Mach 4.6.
  constexpr double kStart = 4.4 * 0x1p32;
  double worst = 0;
  for (int i = 1; i <= 2000; ++i) {
    const Fixed mach{static_cast<std::int64_t>(kStart) + i};
    const double steps =
        0.1793 * 0x1p32 + (0.173 - 0.1793) / 0.2 * (static_cast<double>(mach.raw) - kStart);
    const Fixed found = drag_coefficient(Ballistics::Table::kG7, mach);
    worst = std::max(worst, std::abs(static_cast<double>(found.raw) - steps));
  }
  CHECK(worst <= 0.50001);
}

TEST_CASE("linear drag decays the speed through the air exponentially") {
  const Seen seen = seen_at(
      "world { air { wind { x: 3 } } }" + flying("linear_drag: 0.5 gravity { y: -10 }"), 120);
  const double kept = std::exp(-1);
  const Real3 terminal{3, -20, 0};
  const Real3 excess = Real3{0, 0, 20} - terminal;
  CHECK(seen.velocity == Near{terminal + excess * kept, 5e-4});
  CHECK(seen.position == Near{terminal * 2 + excess * ((1 - kept) / 0.5), 1e-3});
}

TEST_CASE("quadratic drag gives v = v0 / (1 + k v0 t), and a terminal speed of sqrt(g / k)") {
  const Seen seen = seen_at(flying("quadratic_drag: 0.05"), 60);
  CHECK(seen.velocity.z == near(10, 1e-3));
  CHECK(seen.position.z == near(std::log(2) / 0.05, 2e-3));
  CHECK(seen_at(flying("quadratic_drag: 0.1 gravity { y: -10 }", ""), 590).velocity.y ==
        near(-10, 1e-5));
}

TEST_CASE("no drag is too strong to be stable") {
  CHECK(seen_at(flying("linear_drag: 1e6 gravity { y: -1e6 }"), 5).velocity ==
        Near{{0, -1, 0}, 1e-5});
}

TEST_CASE("thrust acts along the travel, even from rest, until it burns out or reaches top speed") {
  CHECK(seen_at(flying("thrust: 6 burn_time: 1", ""), 120).position == Near{{0, 0, 3 + 6}, 1e-6});
  CHECK(seen_at(flying("thrust: 600 top_speed: 50"), 60).velocity == Near{{0, 0, 50}, 1e-6});
  // In stages: v = 6 k / 60 at tick k, and the sum of those is 60 × 61 / 2.
  CHECK(seen_at(flying("thrust: 6 step_order: [ACCELERATE, MOVE]", ""), 60).position.z ==
        near(0.1 * 1830 / 60, 1e-6));
}

TEST_CASE("G1 drag at Mach 2 is the table's 0.5934, in the standard formula") {
  const double speed = 2 * 340.294;
  const double lost =
      speed - seen_at("tick_rate: 100000 " +
                          flying("ballistics { table: G1 coefficient: 0.5 }", "speed: 680.588"),
                      1)
                  .velocity.z;
  CHECK(lost * 100000 ==
        near(std::numbers::pi / 8 * 1.225 * 0.5934 * speed * speed / (0.5 * 703.07), 0.01));
}

TEST_CASE("a G7 bullet at 60 ticks a second is within millimetres of a far finer run at 900 m") {
  const auto drop = [](const std::string& rate) {
    return vector_in(Played(rate + "world {" + wall_at(900) + "}" +
                            flying("gravity { y: -9.8 } ballistics { table: G7 coefficient: 0.25 }",
                                   "speed: 850"))
                         .one("impact"),
                     "position")
        .y;
  };
  CHECK(drop("") == near(drop("tick_rate: 6000 "), 0.003));
}

TEST_CASE("gravity starts at its distance, in mid-step") {
  // Level for 5.1 / 20 s, and then a parabola.
  CHECK(seen_at(flying("gravity { y: -10 } gravity_after_distance: 5.1"), 60).position ==
        Near{{0, -5 * 0.745 * 0.745, 20}, 1e-6});
}

TEST_CASE("water slows a shot from where it enters to where it leaves") {
  // Under linear drag k, the speed falls by k for each unit of distance.
  const Played run("world { volumes " + box("pond", {9, 9, 4}, {0, 0, 7.1}, "water { drag: 2 }") +
                   "}" + flying(""));
  CHECK(vector_in(run.one("enter"), "position") == Near{{0, 0, 5.1}});
  CHECK(vector_in(run.one("exit"), "position") == Near{{0, 0, 9.1}});
  CHECK(vector_in(run.one("exit"), "velocity").z == near(20 - 2 * 4, 5e-3));
}

TEST_CASE(
    "water scales quadratic drag by its density, and a wind volume carries only what has drag") {
  const std::string sea =
      "world { volumes " + box("sea", {99, 99, 99}, {}, "water { density: 12.25 }") + "}";
  CHECK(seen_at(sea + flying("quadratic_drag: 0.005"), 60).velocity.z == near(10, 1e-3));
  const std::string gale =
      "world { volumes " + box("gale", {99, 99, 99}, {}, "wind { velocity { x: 8 } }") + "}";
  CHECK(seen_at(gale + flying("linear_drag: 1"), 60).velocity.x ==
        near(8 * (1 - std::exp(-1)), 1e-3));
  CHECK(seen_at(gale + flying(""), 60).velocity.x == 0);
}

TEST_CASE("each rotation mode points the projectile as it says") {
  const auto after_a_quarter = [](const std::string& mode, const std::string& more = "") {
    return seen_at(flying("gravity { y: -80 } rotation { " + mode + " }", "speed: 20 " + more), 15);
  };
  const Real3 travel = unit(Real3{0, -1, 1});
  CHECK(after_a_quarter("none {}").forward == Near{{0, 0, 1}});
  CHECK(after_a_quarter("follow {}").forward == Near{travel});
  CHECK(after_a_quarter("follow {}").up == Near{unit(Real3{0, 1, 1})});
  CHECK(after_a_quarter("follow { roll_rate: 360 }").up == Near{{-1, 0, 0}});
  // A shuriken turns about its own Y; an axe tumbles about its X, on top of its path.
  CHECK(after_a_quarter("spin { axis { y: 1 } rate: 360 }").forward == Near{{1, 0, 0}});
  CHECK(after_a_quarter("spin { rate: 360 follow: true }").up == Near{travel});
  CHECK(after_a_quarter("none {}", "rotation_offset { y: 90 }").forward == Near{{1, 0, 0}});

  // A turn of 90 degrees about any axis has a trace of 1.
  const Seen random = after_a_quarter("random_spin { rate: 360 }");
  CHECK(random.forward.z + random.up.y + cross(random.up, random.forward).x == near(1));
  CHECK(Played(flying("rotation { none {} }")).digest() != Played(flying("")).digest());
}

TEST_CASE("an offset is in the launcher's frame") {
  const Played run(one_shot("position_offset { x: 1 y: 2 z: 3 }", "direction { x: 1 }"));
  CHECK(vector_in(run.one("fire"), "position") == Near{{3, 2, -1}});
}

TEST_CASE("a fast shot leaves a thin sheet of water at the speed that the closed form gives") {
  const Played run("world { volumes " +
                   box("pane", {9, 9, 1}, {0, 0, 5}, "water { density: 1225 }") + "}" +
                   flying("quadratic_drag: 0.001", "speed: 800"));
  CHECK(vector_in(run.one("exit"), "velocity").z ==
        near(vector_in(run.one("enter"), "velocity").z / std::numbers::e, 3));
}

}  // namespace
}  // namespace projsim::test
