#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::string seeker(const std::string& homing, const std::string& actors,
                   const std::string& me = "aim_target: 'foe'") {
  return "world { actors { name: 'me' " + me + " }" + actors + "}" +
         one_shot("speed: 20 damage { amount: 5 } movement { homing { " + homing + " } }",
                  "owner: 'me'");
}

std::string roller(const std::string& rolling, const std::string& world,
                   const std::string& more = "",
                   const std::string& launcher = "position { y: 3 }") {
  return "world {" + world + "}" +
         one_shot("speed: 10 radius: 0.5 " + more + " movement { rolling { " + rolling + " } }",
                  launcher);
}

/// It rises from the ground at z = 10.
std::string ramp(double degrees) {
  return "solids { name: 'ramp' position { z: 10 } shape { plane { normal " +
         xyz(turned({0, 1, 0}, {-degrees, 0, 0})) + " } } }";
}

TEST_CASE(
    "homing is straight for the steps that end within its delay, and then turns at its rate") {
  const std::string foe = "actors " + ball("foe", 0.5, {400, 0, 0});
  for (const std::string& delay : {std::string("0.25"), std::string("0.26")}) {
    const std::string text =
        seeker("turn_rate: 60 speed: 30 face_travel: true delay: " + delay, foe);
    CHECK(seen_at(text, 15).velocity == Near{{0, 0, 30}});
    CHECK(seen_at(text, 45).velocity == Near{turned({0, 0, 30}, {0, 30, 0}), 1e-6});
    CHECK(seen_at(text, 45).forward == Near{turned({0, 0, 1}, {0, 30, 0}), 1e-6});
  }
}

TEST_CASE("a target dead astern is reached, unless the shot gives up at that angle") {
  for (const Real3 up : {Real3{0, 1, 0}, Real3{0, 0, 1}}) {
    CHECK(Played(
              seeker("turn_rate: 180", "up " + xyz(up) + "actors " + ball("foe", 0.5, {0, 0, -30})))
              .all("hit")
              .size() == 1);
  }
  const Played lost(
      seeker("turn_rate: 180 lose_angle: 100", "actors " + ball("foe", 0.5, {0, 0, -30})));
  CHECK(lost.all("lose_lock").size() == 1);
  CHECK(vector_in(lost.one("end"), "position") == Near{{0, 0, 200}, 1e-6});
}

TEST_CASE("with no target it chases its owner's aim point") {
  CHECK(unit(seen_at(seeker("turn_rate: 1e5", "", "aim_point { x: 30 z: 40 }"), 9).velocity) ==
        Near{{0.6, 0, 0.8}, 1e-6});
}

TEST_CASE(
    "it finds the nearest actor that it may hit within its radius, and another when that dies") {
  const std::string actors = "actors " + ball("mate", 1, {0, 3, 0}, "team: 'a'") + "actors " +
                             ball("near", 1, {6, 0, 20}, "health: 1") + "actors " +
                             ball("far", 1, {-6, 0, 45}) + "actors " + ball("away", 1, {0, 0, -90});
  const std::string search = "turn_rate: 360 target_source: NEAREST_IN_RADIUS search_radius: 80";
  const Played run(
      seeker(search, actors, "team: 'a'") + "launchers { name: 'x' extends: 'gun' }" +
      "timeline { tick: 30 fire { launcher: 'x' modifier { filter { skip_team: true } } } }"
      "timeline { fire { launcher: 'x' modifier { filter { skip_team: true } } } }");
  CHECK(run.one("lock", "gun@0").field("target") == "mate");
  REQUIRE(run.all("lock", "x@30").size() == 2);
  CHECK(run.one("hit", "x@30").field("target") == "far");
}

TEST_CASE("with lead it meets a crossing target on the straight line, and does not orbit") {
  // The 3-4-5 triangle: 40 ahead, crossing at 12, chased at 20, is met after 2.5 s.
  const Played crossing(
      seeker("turn_rate: 1e5 lead: true",
             "actors " + ball("foe", 0.01, {0, 0, 40}, "motion { velocity { x: 12 } }")));
  CHECK(real(crossing.one("hit").time) == near(2.5, 1e-3));
  // Its turning circle has a radius of 20 / (π / 2) = 12.7, and the target is at its centre.
  const std::string inside = "actors " + ball("foe", 0.5, {12.7, 0, 0});
  CHECK(Played(seeker("turn_rate: 90", inside)).all("hit").empty());
  CHECK(Played(seeker("turn_rate: 90 lead: true", inside)).all("hit").size() == 1);
}

TEST_CASE("a roller takes its heading from its owner, its launch or its owner's aim") {
  const std::string world =
      kGround + "actors { name: 'me' rotation { y: 90 } aim_point { x: -3 y: 9 z: 4 } }";
  const auto at_one_second = [&](const std::string& rolling) {
    return seen_at(
               roller(rolling, world, "", "owner: 'me' position { y: 3 } direction { x: 1 y: 1 }"),
               60)
        .position;
  };
  CHECK(at_one_second("") == Near{{10, 0.5, 0}, 1e-5});
  CHECK(at_one_second("direction: LAUNCH_VELOCITY speed: 4 start_offset: 1 height_offset: 0.25") ==
        Near{{0, 0.75, -5}, 1e-5});
  CHECK(at_one_second("direction: AIM_DIRECTION") == Near{{-6, 0.5, 8}, 1e-5});
}

TEST_CASE("its speed is along the slope, and it can align to that") {
  const Seen seen =
      seen_at(roller("align_to_ground: true max_up_slope: 30", kGround + ramp(30)), 120);
  CHECK(seen.position == Near{Real3{0, 0.5, 10} + turned({0, 0, 10}, {-30, 0, 0}), 1e-3});
  CHECK(seen.up == Near{turned({0, 1, 0}, {-30, 0, 0}), 1e-6});
}

TEST_CASE("it follows mesh terrain over a ridge") {
  const std::string hill =
      "solids { name: 'hill' shape { mesh { vertices { x: -9 z: -1 y: -0.75 } vertices { x: 9 z: "
      "-1 y: -0.75 }"
      "vertices { x: -9 y: 3 z: 4 } vertices { x: 9 y: 3 z: 4 } vertices { x: -9 y: -3 z: 12 } "
      "vertices { x: 9 y: -3 z: 12 }"
      "indices: [0,1,2, 1,3,2, 2,3,4, 3,5,4] } } }";
  // 5 up and 5 down. It cuts the ridge by a fraction of one pace.
  CHECK(seen_at(roller("", hill), 60).position == Near{{0, 0.5, 8}, 0.2});
  const Played off(roller("", hill));
  CHECK(off.one("end").field("reason") == "no_ground");
  CHECK(vector_in(off.one("end"), "position") == Near{{0, -2.5, 12}, 1e-3});
}

TEST_CASE("a wall or a ledge stops it, and 0 turns a limit off") {
  const auto end_of = [](const std::string& rolling, const std::string& world) {
    const Played run(roller(rolling, world, "lifetime: 2"));
    return std::pair(std::string(run.one("end").field("reason")),
                     vector_in(run.one("end"), "position"));
  };
  const std::string table = kGround + "solids " + box("table", {9, 2, 10}, {0, 1, 0});
  CHECK(end_of("max_up_slope: 29", kGround + ramp(30)).first == "slope");
  CHECK(end_of("max_up_slope: 29", kGround + ramp(30)).second == Near{{0, 0.5, 10}, 1e-3});
  CHECK(end_of("", kGround + ramp(80)).first == "lifetime");
  CHECK(end_of("max_down_slope: 45", table).first == "slope");
  CHECK(end_of("max_down_slope: 45", table).second == Near{{0, 2.5, 5}, 1e-3});
  CHECK(end_of("", table).second.y == near(0.5));
  CHECK(end_of("", kGround + wall_at(7)).first == "impact");
  CHECK(end_of("", kGround + wall_at(7)).second == Near{{0, 0.5, 6.5}, 1e-3});
  CHECK(end_of("max_up_slope: 10", kGround + "solids " + box("kerb", {9, 0.2, 99}, {0, 0.1, 55}))
            .second.y == near(0.7));
}

TEST_CASE("a roller fits through no slit, under no low beam, and hits nothing through a wall") {
  const auto stops = [](const std::string& solids) {
    return Played(roller("", kGround + solids, "", "position { y: 0.5 }")).all("impact").size() ==
           1;
  };
  CHECK(stops("solids " + box("l", {4, 4, 1}, {-2.01, 2, 5}) + "solids " +
              box("r", {4, 4, 1}, {2.01, 2, 5})));
  CHECK(stops("solids " + box("beam", {9, 1, 1}, {0, 1.3, 5})));
  CHECK_FALSE(stops("solids " + box("beam", {9, 1, 1}, {0, 1.6, 5})));
  const std::string hidden = "solids " + box("fence", {0.1, 9, 99}, {1, 0, 0}) + "actors " +
                             ball("foe", 0.3, {1.5, 0.5, 5});
  CHECK(Played(roller("side_radius: 2", kGround + hidden)).all("hit").empty());
}

TEST_CASE("what it rolls on is never damaged, and only its distance completes its sweep") {
  const std::string raft =
      "actors " + box("raft", {9, 1, 99}, {0, -0.5, 0}, "layer: 'deck' health: 1");
  const std::string more =
      "damage { amount: 1 } callbacks { on: ROLL_END name: 'sweep' } impact { life_after: 1 }";
  const Played spent(roller("ground_layers: 'deck' wait: true", raft, more + "max_distance: 4.9"));
  CHECK(spent.all("hit").empty());
  CHECK(spent.one("callback").field("completed") == "true");
  CHECK(spent.one("end").tick.count == 30 + 60);
  CHECK(vector_in(spent.one("end"), "position") == Near{{0, 0.5, 4.9}, 1e-5});
  const Played aged(roller("ground_layers: 'deck'", raft, more + "lifetime: 1"));
  CHECK(aged.one("callback").field("completed").empty());
  CHECK(aged.one("end").tick.count == 60);
}

TEST_CASE("a side hit does not stop it, and a callback can ask for a tag") {
  const Played run(roller("side_radius: 2",
                          kGround + "actors " + ball("by", 1, {2.5, 0.5, 5}) + "actors " +
                              ball("far", 1, {4, 0.5, 7}) + wall_at(30) + "actors " +
                              ball("crate", 1, {2, 0.5, 15}, "tags: 'wood'"),
                          "callbacks { on: SIDE_HIT name: 'tagged' tag: 'wood' }"));
  REQUIRE(run.all("hit").size() == 2);
  CHECK(vector_in(run.all("hit")[0], "position").z == near(5 - std::sqrt(9 - 2.5 * 2.5), 1e-5));
  CHECK(run.one("callback").field("target") == "crate");
  CHECK(run.one("impact").field("target") == "wall");
}

TEST_CASE("both arcs have the textbook elevations, and a point out of reach gets 45 degrees") {
  const auto fire = [](const std::string& aim) {
    return Played(
        one_shot("speed: 40 movement { flying { gravity { y: -10 } } }", "aim { " + aim + " }"));
  };
  const double low = std::asin(10 * 80.0 / (40 * 40)) / 2;
  CHECK(vector_in(fire("point { z: 80 }").one("fire"), "velocity") ==
        Near{{0, 40 * std::sin(low), 40 * std::cos(low)}, 1e-3});
  CHECK(vector_in(fire("point { z: 80 } high_arc: true").one("fire"), "velocity") ==
        Near{{0, 40 * std::cos(low), 40 * std::sin(low)}, 1e-3});
  CHECK(fire("point { z: 159.9 }").one("fire").field("unreachable").empty());
  const Played beyond = fire("point { z: 160.1 }");
  CHECK(beyond.one("fire").field("unreachable") == "true");
  CHECK(unit(vector_in(beyond.one("fire"), "velocity")) == Near{unit(Real3{0, 1, 1}), 1e-3});
}

TEST_CASE("with frozen poses, an aim leads to where the target stands in the step that meets it") {
  for (int range = 20; range < 60; ++range) {
    CAPTURE(range);
    CHECK(Played("world { actors " +
                 ball("hare", 0.1, {-9, 0, range + 0.3}, "motion { velocity { x: 20 } }") + "}" +
                 one_shot("speed: 100 frozen_poses: true", "aim { actor: 'hare' }"))
              .all("hit")
              .size() == 1);
  }
}

TEST_CASE("an aimed shot passes within 0.0001 of a moving target, whatever its movement") {
  Random random(5);
  for (const char* movement :
       {"flying { gravity { y: -9.8 } }",
        "flying { gravity { y: -9.8 } linear_drag: 0.2 quadratic_drag: 0.002 }",
        "flying { gravity { y: -9.8 } step_order: [MOVE, DRAG, ACCELERATE] keep_per_tick: 0.998 }",
        "flying { gravity { y: -9.8 } gravity_after_distance: 7 }",
        "flying { gravity { y: -9.8 } thrust: 5 burn_time: 1 }",
        "flying { gravity { y: -9.8 } ballistics { table: G1 coefficient: 0.1 } }", "hitscan {}"}) {
    for (int i = 0; i < 6; ++i) {
      const std::string text =
          fmt::format("world {{ air {{ wind {{ x: 4 }} }} actors {} }} {}",
                      ball("fly", 0.0001, random.in_cube(15),
                           "motion { velocity " + xyz(random.in_cube(2)) + " }"),
                      one_shot(fmt::format("speed: 35 movement {{ {} }}", movement),
                               fmt::format("aim {{ actor: 'fly' high_arc: {} }}", i % 2 == 1)));
      CAPTURE(text);
      CHECK(Played(text).all("hit").size() == 1);
    }
  }
}

}  // namespace
}  // namespace projsim::test
