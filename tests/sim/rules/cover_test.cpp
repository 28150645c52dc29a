// What solids hide from a blast, a fuse, a cloud, a pickup and a strike.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// Its near face is at z = 3, from y = 0 to 2.
const std::string kMan = "actors " + box("man", {1, 2, 1}, {0, 1, 3.5});

/// Whether a blast at `place` splashes anyone.
bool is_splashed(const std::string& world, Real3 place) {
  return !Played("world {" + world + "}" +
                 one_shot("lifetime: 0.01 explosion { radius: 9 damage: 90 }",
                          "position " + xyz(place)))
              .all("splash")
              .empty();
}

TEST_CASE("a wall is cover only if it hides the whole of an actor") {
  // From the floor, the line to the top of the man passes the wall's near face, z = 1.5, at y = 1.
  const bool is_mesh = GENERATE(false, true);
  const auto behind_wall = [&](double height) {
    return kMan + "solids " +
           (is_mesh ? mesh_box : box)("wall", {9, 2, 0.2}, {0, height - 1, 1.6}, "");
  };
  CHECK(is_splashed(behind_wall(0.1), {}));
  CHECK(is_splashed(behind_wall(0.999), {}));
  CHECK_FALSE(is_splashed(behind_wall(1.001), {}));
}

TEST_CASE("an actor that shows over a kerb takes the damage of its nearest point") {
  const Played run("world {" + kMan + "solids " + box("kerb", {9, 0.4, 0.2}, {0, 0, 1}) + "}" +
                   one_shot("lifetime: 0.01 explosion { radius: 9 damage: 90 }"));
  CHECK(number_in(run.one("splash"), "damage") == Approx(90 * (1 - 3.0 / 9)));
}

TEST_CASE("a blast reaches through a slit, but not through the joint of two boxes") {
  const auto two_walls = [](double slit) {
    return kMan + "solids " + box("low", {9, 4, 0.01}, {0, 1.3 - 2, 2.5}) + "solids " +
           box("high", {9, 4, 0.01}, {0, 1.3 + slit + 2, 2.5});
  };
  CHECK(is_splashed(two_walls(0.04), {0, 0.5, 0}));
  CHECK_FALSE(is_splashed(two_walls(0), {0, 0.5, 0}));
}

TEST_CASE("a blast that lies on the floor does not reach under a wall") {
  const std::string floor = GENERATE(as<std::string>(), kGround,
                                     "solids " + mesh_box("floor", {20, 1, 20}, {0, -0.5, 0}));
  CHECK(is_splashed(floor + kMan, {}));
  for (const auto wall : {&box, &mesh_box}) {
    CHECK_FALSE(
        is_splashed(floor + kMan + "solids " + wall("wall", {9, 4, 0.2}, {0, 2, 1}, ""), {}));
  }
}

TEST_CASE("a ball is in sight when its outline is, and not its bounding box") {
  Random random(7);
  for (int trial = 0; trial < 60; ++trial) {
    // A tall screen at z = 2 hides all that is left of its edge, as seen from the origin.
    const double bearing = random.between(-0.5, 0.5);
    const double outline = std::tan(bearing + std::asin(1.0 / 5));
    const double slack = trial % 2 == 0 ? 0.01 : -0.01;
    const std::string world =
        "actors " + ball("head", 1, {5 * std::sin(bearing), 0, 5 * std::cos(bearing)}) + "solids " +
        box("screen", {20, 20, 0.0001}, {2 * outline + slack - 10, 0, 2});
    CAPTURE(bearing, slack);
    CHECK(is_splashed(world, {}) == (slack < 0));
  }
}

TEST_CASE("a fuse goes off when an actor in range comes into sight") {
  // The wall ends at (1, 1). The line past that end meets the man's far corner, (0.5, 4), when the
  // shell is at x = 1 + 0.5 / 3. He has been in range since x = -3.1.
  const std::string world =
      "world {" + kMan + "solids " + box("wall", {20, 9, 0.0001}, {-9, 0, 1}) + "}";
  const std::string flight = GENERATE("speed: 5", "speed: 2000");
  const Played run(world + one_shot(flight + " proximity { radius: 4 }",
                                    "position { x: -8 y: 1 } direction { x: 1 }"));
  CHECK(run.one("end").field("reason") == "proximity");
  CHECK(vector_in(run.one("end"), "position") == Near{{1 + 0.5 / 3, 1, 0}, 0.001});
}

TEST_CASE("a mine that is sunk in a wall senses its own side only") {
  const auto reason_with_man_at = [](double z) {
    const std::string man =
        "actors " + box("man", {1, 2, 1}, {-20, 0, z}, "motion { velocity { x: 10 } }");
    const Played run("world {" + man + "solids " + box("wall", {99, 9, 0.5}, {0, 0, 1.25}) + "}" +
                     one_shot("speed: 60 lifetime: 4 proximity { radius: 3 } "
                              "impact { stick { depth: 0.1 } }"));
    return std::string(run.one("end").field("reason"));
  };
  CHECK(reason_with_man_at(-1) == "proximity");
  CHECK(reason_with_man_at(3) == "lifetime");
}

TEST_CASE("a cloud and a pickup stop at a wall, unless they have Minecraft's rule") {
  const auto count = [](const std::string& event, const std::string& feature, double wall) {
    return Played("world {" + kGround + kMan + wall_at(wall) + "}" +
                  one_shot("speed: 60 lifetime: 0.5 impact { stop {} } " + feature,
                           "position { y: 1 } direction { y: -1 }"))
        .all(event)
        .size();
  };
  CHECK(count("splash", "cloud { radius: 5 height: 1 }", 7) == 1);
  CHECK(count("splash", "cloud { radius: 5 height: 1 }", 1) == 0);
  CHECK(count("splash", "cloud { radius: 5 height: 1 through_solids: true }", 1) == 1);
  CHECK(count("pickup", "pickup { reach: 5 }", 7) == 1);
  CHECK(count("pickup", "pickup { reach: 5 }", 1) == 0);
  CHECK(count("pickup", "pickup { reach: 5 through_solids: true }", 1) == 1);
}

TEST_CASE("a strike does not reach through a wall") {
  const auto is_struck = [](double wall) {
    const Played run("world {" + kMan + wall_at(wall) + "}" +
                     one_shot("lifetime: 1 size: 0.5 when_struck { destroy {} }") +
                     "timeline { tick: 1 strike { actor: 'man' reach: 5 } }");
    return run.one("end").field("reason") == "struck";
  };
  CHECK(is_struck(7));
  CHECK_FALSE(is_struck(1));
}

}  // namespace
}  // namespace projsim::test
