#include "tests/support/catch.h"
#include "tests/support/items.h"
#include "tests/support/random.h"

namespace projsim::test {
namespace {

std::vector<Real3> velocities(const std::string& launcher, const std::string& me = {}) {
  const Played run(armed(launcher, me) + at(0, "fire", "launcher: 'gun'"));
  std::vector<Real3> all;
  for (const LoggedEvent& fire : run.all("fire")) {
    all.push_back(vector_in(fire, "velocity") * (1.0 / 60));
  }
  return all;
}

TEST_CASE("a cone is filled evenly by solid angle, at full speed") {
  Real3 mean;
  for (const Real3 v : velocities("count: 3000 spread { cone: 60 } direction { x: 1 }")) {
    REQUIRE(norm(v) == near(1));
    REQUIRE(v.x >= 0.5 - 1e-9);
    mean = mean + v * (1.0 / 3000);
  }
  CHECK(mean == Near{{0.75, 0, 0}, 0.03});
}

TEST_CASE(
    "triangular noise of width w has a variance of w² / 6 on each axis, and is not rescaled") {
  Real3 variance;
  for (const Real3 v : velocities("count: 3000 spread { triangular: 0.6 }")) {
    const Real3 noise = v - Real3{0, 0, 1};
    REQUIRE(std::max({std::abs(noise.x), std::abs(noise.y), std::abs(noise.z)}) <= 0.6);
    variance =
        variance + Real3{noise.x * noise.x, noise.y * noise.y, noise.z * noise.z} * (1.0 / 3000);
  }
  CHECK(variance == Near{{0.06, 0.06, 0.06}, 0.008});
}

TEST_CASE("a fan and a ring are laid out evenly, about a direction that elevation raises") {
  const std::vector<Real3> fan = velocities("count: 3 pattern { fan: 60 } elevation: 20");
  CHECK(fan.at(0) == Near{turned(turned({0, 0, 1}, {0, -30, 0}), {-20, 0, 0})});
  CHECK(fan.at(1) == Near{turned({0, 0, 1}, {-20, 0, 0})});
  CHECK(fan.at(2) == Near{turned(turned({0, 0, 1}, {0, 30, 0}), {-20, 0, 0})});
  CHECK(velocities("count: 4 pattern { fan: 360 }").at(0) == Near{turned({0, 0, 1}, {0, -135, 0})});
  CHECK(velocities("pattern { fan: 60 }").at(0) == Near{{0, 0, 1}});
  const std::vector<Real3> ring = velocities("count: 4 pattern { ring: 30 }");
  CHECK(ring.at(0) == Near{turned({0, 0, 1}, {-30, 0, 0})});
  CHECK(ring.at(1) == Near{turned({0, 0, 1}, {0, 30, 0})});
}

TEST_CASE("a shot inherits its owner's velocity, less the up part on the ground") {
  const std::string walks =
      "motion { keyframes { time: 0 } keyframes { time: 2 position { x: 120 y: 60 } } }";
  CHECK(velocities("inherit_velocity: true", walks).at(0) == Near{{1, 0.5, 1}});
  CHECK(velocities("inherit_velocity: true", walks + "on_ground: true").at(0) == Near{{1, 0, 1}});
  CHECK(velocities("", walks).at(0) == Near{{0, 0, 1}});
}

TEST_CASE("an action's arc allows for its charge and for what it inherits") {
  for (const char* arc : {"false", "true"}) {
    const Played run(
        armed(fmt::format("aim {{ owner: true high_arc: {} }}", arc) +
                  "inherit_velocity: true movement { flying { gravity { y: -300 } } }" +
                  action(step("charge { seconds: 1 }") +
                         step("on: ON_RELEASE fire { uncharged_speed: 20 }")),
              "aim_target: 'fly' motion { velocity { x: 3 } }",
              "actors " + ball("fly", 0.001, {0, 0, 4})) +
        held(0, 45));
    CHECK(norm(vector_in(run.one("fire"), "velocity") - Real3{3, 0, 0}) == near(50, 1e-6));
    CHECK(run.all("hit").size() == 1);
  }
}

TEST_CASE("a charge scales speed and damage, as it was at the release however late the shot") {
  const Played run(
      armed(
          action(
              step("charge { seconds: 1 }") +
              step("on: ON_RELEASE delay: 0.5 fire { uncharged_speed: 20 uncharged_damage: 0.6 }")),
          "", "actors " + ball("foe", 1, {0, 0, 5})) +
      held(0, 15) + held(20, 200));
  CHECK(story(run, "fire", "velocity") == "(0,0,30)@45 (0,0,60)@230");
  CHECK(number_in(run.all("hit").at(0), "damage") == near(7, 1e-6));
  CHECK(number_in(run.all("hit").at(1), "damage") == 10);
}

TEST_CASE("a shot takes one round whatever its count, and none from an empty pool") {
  const Played run("projectiles { name: 'pooled' pool { size: 3 } }" +
                   armed("ammo { chamber: 3 }" +
                         action(step("on: ON_UPDATE fire { projectile: 'pooled' count: 2 }") +
                                signal_on("ON_PREV_INTERRUPTED", "click"))) +
                   held(0, 3) + "timeline { tick: 9 times: 2 fire { launcher: 'gun' } }");
  CHECK(story(run, "fire", "type") == "pooled@1 pooled@1 pooled@2 shot@9");
  CHECK(story(run, "no_fire", "reason") == "pool_empty@2 pool_empty@3");
  CHECK(story(run, "signal") == "click@3");
  CHECK(run.one("dry_fire").details == "launcher=gun");
}

TEST_CASE("pellets are numbered in a run, clear of the numbers that a command asks for") {
  const std::string text = armed("count: 2" + action(step("delay: 0.1 fire {}"))) + held(0, 1) +
                           at(6, "fire", "launcher: 'gun' number: 2");
  std::string ids;
  const Played run(text);
  for (const LoggedEvent& fire : run.all("fire")) {
    ids.append(fire.projectile).append(" ");
  }
  CHECK(ids == "gun@6.4 gun@6.5 gun@6.2 gun@6.3 ");
  CHECK_THAT(errors_of(text + at(6, "fire", "launcher: 'gun' number: 3")),
             has("already has number 3"));
}

/// A blade from 0.5 to 2, which turns about Y from -`half` to `half` degrees in `seconds`.
std::string sword(double half, double seconds, const std::string& more = {}) {
  return action(fmt::format("trigger {{ base {{ z: 0.5 }} tip {{ z: 2 }} radius: 0.001 {} swing {{ "
                            "time: 0 rotation {{ y: {} }} }} "
                            "swing {{ time: {} rotation {{ y: {} }} }} }}",
                            more, -half, seconds, half) +
                step("do_damage { amount: 1 }"));
}

TEST_CASE("a swing that is over within one step misses nothing in its reach, and nothing else") {
  Random random(4);
  for (int i = 0; i < 100; ++i) {
    const double distance = random.between(0.2, 2.3);
    const double bearing = random.between(-179, 179);
    const bool is_reached = 0.498 < distance && distance < 2.002 && std::abs(bearing) < 170;
    const Played run(
        armed(sword(170, 0.01), "",
              "actors " + ball("gnat", 0.001, turned({0, 0, distance}, {0, bearing, 0}))) +
        input(0, "press"));
    CAPTURE(distance, bearing);
    REQUIRE(run.all("hit").size() == (is_reached ? 1U : 0U));
  }
}

TEST_CASE("a blade enters and leaves when the geometry says, at the speed of that point") {
  // At 90 degrees a second, it is within the ball's 30 degrees from 2/3 s to 4/3 s.
  const Played run(armed(sword(90, 2), "", "actors " + ball("foe", 0.49, {0, 0, 1})) +
                   held(0, 150));
  CHECK(run.one("trigger_enter").tick.count == 41);
  CHECK(run.one("trigger_exit").tick.count == 80);
  const Real3 point =
      turned({0, 0, std::sqrt(1 - 0.49 * 0.49)}, {0, -std::asin(0.49) * 180 / std::numbers::pi, 0});
  CHECK(vector_in(run.one("hit"), "position") == Near{point, 0.01});
  CHECK(norm(vector_in(run.one("hit"), "velocity")) ==
        near(norm(point) * std::numbers::pi / 2, 0.02));
}

TEST_CASE("a still blade is met by a fast target, and a fast owner's blade meets a still one") {
  const std::string fast = "motion { velocity { x: 9000 } }";
  CHECK(
      Played(armed(sword(0, 1), "", "actors " + ball("gnat", 0.01, {-70, 0, 1}, fast)) + held(0, 9))
          .all("hit")
          .size() == 1);
  CHECK(Played(armed(sword(0, 1), fast, "actors " + ball("gnat", 0.01, {70, 0, 1})) + held(0, 9))
            .all("hit")
            .size() == 1);
  const std::string spins =
      "motion { keyframes { time: 0 rotation { y: -170 } } keyframes { time: 0.01 rotation { y: "
      "170 } } }";
  CHECK(Played(armed(sword(0, 1), spins, "actors " + ball("gnat", 0.01, {1, 0, 1})) + held(0, 9))
            .all("hit")
            .size() == 1);
}

TEST_CASE("a blade hits in the order of its swing, only while it is open, and not through a wall") {
  const std::string foes =
      "actors " + ball("z", 0.1, {-1, 0, 1}) + "actors " + ball("a", 0.1, {1, 0, 1});
  CHECK(story(Played(armed(sword(90, 0.01), "", foes) + held(0, 9)), "hit", "target") == "z@1 a@1");
  CHECK(Played(armed(sword(90, 1, "until: 0.5"), "", foes) + held(0, 99))
            .one("hit")
            .field("target") == "z");
  CHECK(
      Played(armed(sword(90, 1, "from: 0.5"), "", foes) + held(0, 99)).one("hit").field("target") ==
      "a");
  CHECK(Played(armed(sword(90, 1, "filter { ignore: 'a' }"), "", foes) + held(0, 99))
            .one("hit")
            .field("target") == "z");
  CHECK(Played(armed(sword(90, 1), "", foes + "solids " + box("pane", {9, 9, 0.01}, {0, 0, 0.6})) +
               held(0, 99))
            .all("hit")
            .empty());
}

TEST_CASE("the first blade to land wins a duel, and two that land together both count") {
  const auto kills = [](double mine, double theirs) {
    const std::string body = "shape { sphere { radius: 0.3 } } health: 1";
    return story(Played(armed(sword(90, mine), body,
                              "actors { name: 'foe' position { z: 1.5 } rotation { y: 180 } " +
                                  body + " }") +
                        "launchers { name: 'blade' owner: 'foe' " + sword(90, theirs) + "}" +
                        input(0, "press") + input(0, "press", "use", "blade")),
                 "kill", "target");
  };
  CHECK(kills(0.004, 0.016) == "foe@1");
  CHECK(kills(0.016, 0.004) == "me@1");
  CHECK(kills(0.01, 0.01) == "me@1 foe@1");
}

TEST_CASE("a blade that comes back hits again, unless it enters each body once") {
  const auto hits = [](const std::string& more) {
    return Played(armed(sword(360, 1, more), "", "actors " + ball("foe", 0.1, {1, 0, 0})) +
                  held(0, 70))
        .all("hit")
        .size();
  };
  CHECK(hits("") == 2);
  CHECK(hits("once: true") == 1);
}

TEST_CASE("a processor can ask for a least charge") {
  const std::string bow =
      armed(action(step("charge { seconds: 1 }") +
                   step("on: ON_RELEASE conditions { charge { min: 0.5 } } fire {}")));
  CHECK(story(Played(bow + held(0, 29) + held(100, 130)), "fire", "type") == "shot@130");
}

}  // namespace
}  // namespace projsim::test
