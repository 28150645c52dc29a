// Shots along slopes, through layered walls and into water.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

TEST_CASE("a shot that slides along a slope makes no contact, however it is stepped") {
  // Each slope is square to (0, 4, -3), and the shot goes along (0, 3, 4).
  const std::string slope =
      GENERATE("shape { plane { normal { y: 4 z: -3 } } }",
               "shape { box { size { x: 2 y: 2 z: 9000 } } } position { y: -0.8 z: 0.6 } "
               "rotation { x: -36.86989764584402 }");
  const double radius = GENERATE(0.0, 0.5);
  const double speed = GENERATE(7, 13, 17, 29);
  const auto [flying, distance] = GENERATE_COPY(table<std::string, double>(
      {{"step_order: [MOVE]", speed * 30},
       {"step_order: [MOVE] top_speed: 99", speed * 30},
       // The sum of 1,800 steps, each 1/3600 longer than the last.
       {"step_order: [MOVE, ACCELERATE] gravity { y: 0.6 z: 0.8 }", speed * 30 + 449.75}}));
  const Real3 start = Real3{0, 0.8, -0.6} * radius;
  const Played run("world { solids { name: 'slope' " + slope + " } }" +
                   one_shot(fmt::format("speed: {} radius: {} lifetime: 30 movement {{ flying {{ "
                                        "{} }} }}",
                                        speed, radius, flying),
                            "direction { y: 3 z: 4 } position " + xyz(start)));
  CAPTURE(slope, radius, speed, flying);
  CHECK(run.all("impact").empty());
  CHECK(vector_in(run.one("end"), "position") ==
        Near{start + Real3{0, 0.6, 0.8} * distance, 0.001});
}

TEST_CASE("a shot that comes down on a slope at a millionth of a radian still hits it") {
  const Played run("world {" + kGround + "}" +
                   one_shot("speed: 10 movement { flying { step_order: [MOVE] } }",
                            "position { y: 0.00005 } direction { y: -0.000001 z: 1 }"));
  CHECK(vector_in(run.one("impact"), "position").z == Approx(50).margin(0.1));
}

struct Layer {
  double from, to, hardness;
};

double cost_of(const std::vector<Layer>& layers, const std::string& shot = {}) {
  std::string materials;
  std::string solids;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const auto& [from, to, hardness] = layers[i];
    materials += fmt::format("materials {{ name: 'm{}' hardness: {} }} ", i, hardness);
    solids += "solids " + box(fmt::format("s{}", i), {1, 1, to - from}, {0, 0, (from + to) / 2},
                              fmt::format("material: 'm{}'", i));
  }
  const Played run("imports: 'builtin:hindsight' " + materials + "world {" + solids + "}" +
                   one_shot("speed: 300 penetration { power: 100 } " + shot));
  return 100 - number_in(run.one("penetrate"), "power");
}

TEST_CASE("each layer of a wall costs its own thickness times its own hardness") {
  CHECK(cost_of({{4.999, 5, 0.1}, {5, 6, 10}}) == Approx(10.0001));
  CHECK(cost_of({{5, 6, 10}, {6, 6.001, 0.1}}) == Approx(10.0001));
  CHECK(cost_of({{5, 5.5, 2}, {5.55, 6, 10}}) == Approx(1 + 4.5));
}

TEST_CASE("where layers overlap the hardest counts, so a soft one adds nothing and saves nothing") {
  CHECK(cost_of({{5, 6, 10}, {5.2, 5.8, 1}}) == Approx(10));
  CHECK(cost_of({{5, 6, 1}, {5.2, 5.8, 10}}) == Approx(0.4 + 6));
  CHECK(cost_of({{5, 6, 3}, {5, 6, 3}}) == Approx(3));
}

TEST_CASE("Hindsight's presets pay the mean hardness, across the gaps too") {
  CHECK(cost_of({{5, 5.5, 2}, {5.55, 6, 10}}, "extends: 'hindsight:bullet'") == Approx(6));
}

TEST_CASE("a large shot enters water that its cube touches and its position passes by") {
  // The pond fills x from 0 to 1. The cube reaches size / 2 to each side, and size upward.
  const std::string flight = GENERATE("", "movement { flying { in_water {} } }");
  const auto enters = [&](Real3 start) {
    return Played(R"(world { solids { name: 'pond' shape { voxels {
                       blocks { block: 'water' at { z: 10 } to { z: 20 } } } } } })" +
                  one_shot("speed: 20 lifetime: 1 size: 8 " + flight, "position " + xyz(start)))
               .all("enter")
               .size() == 1;
  };
  CHECK(enters({4.9, 0, 0}));
  CHECK_FALSE(enters({5.1, 0, 0}));
  CHECK(enters({0, -7.9, 0}));
  CHECK_FALSE(enters({0, -8.1, 0}));
}

TEST_CASE("a fast shot is slowed by just the blocks of water that it crosses") {
  const std::string pond = R"(world { solids { name: 'pond' shape { voxels {
      blocks { block: 'water' at { x: -1 z: 10 } to { z: 12 } } } } } })";
  const auto shot = [&](const std::string& more) {
    return Played(pond + one_shot("speed: 2000 lifetime: 0.1 movement { flying { "
                                  "quadratic_drag: 0.0001 " +
                                      more + " } }",
                                  "position { y: 0.5 }"));
  };
  const Played run = shot("");
  CHECK(vector_in(run.one("enter"), "position").z == Approx(10));
  CHECK(vector_in(run.one("exit"), "position").z == Approx(13));
  // Under quadratic drag k, the speed falls by exp(-k x). Water is 1000 / 1.225 times as dense.
  CHECK(vector_in(run.one("exit"), "velocity").z / vector_in(run.one("enter"), "velocity").z ==
        Approx(std::exp(-0.0001 * 1000 / 1.225 * 3)).margin(0.001));
  CHECK(shot("in_water {}").all("enter").empty());
}

TEST_CASE("blocks of water that move are swept") {
  const Played run(R"(world { solids { name: 'wave' motion { velocity { z: -100 } }
      shape { voxels { blocks { block: 'water' at { z: 10 } } } } } })" +
                   one_shot("speed: 100 lifetime: 0.2", "position { x: 0.5 y: 0.5 }"));
  CHECK(vector_in(run.one("enter"), "position").z == Approx(5));
  CHECK(vector_in(run.one("exit"), "position").z == Approx(5.5));
}

TEST_CASE("a hitscan shot that reaches the contact limit ends there") {
  // It meets the two mirrors in turn, so its 256th contact is with the near one.
  const Played run("world {" + wall_at(0.5, "far") + wall_at(-1.5, "near") + "}" +
                   one_shot("movement { hitscan { range: 1000 } } ricochet { max_angle: 90 }"));
  CHECK(run.all("ricochet").size() == 256);
  CHECK(run.one("end").field("reason") == "contact_limit");
  CHECK(vector_in(run.one("end"), "position") == Near{{0, 0, -0.5}, 0.0001});
}

}  // namespace
}  // namespace projsim::test
