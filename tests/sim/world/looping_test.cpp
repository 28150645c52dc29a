// Bodies whose keyframes loop, and bodies that strafe at random.
#include <fmt/format.h>

#include <set>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// Keyframes between x = 0 and x = 4, with a turn each 0.375 s, which is between two ticks.
std::string zigzag(int legs) {
  std::string keys;
  for (int leg = 0; leg <= legs; ++leg) {
    keys += fmt::format("keyframes {{ time: {} position {{ x: {} z: 10 }} }} ", 0.375 * leg,
                        leg % 2 * 4);
  }
  return keys;
}

std::string range_with(const std::string& motion, const std::string& more = {}) {
  return "world { actors " + ball("foe", 0.5, {0, 0, 10}, "motion { " + motion + "}") + R"(}
      projectiles { name: 'ball' speed: 7 lifetime: 2 }
      launchers { name: 'gun' projectile: 'ball' position { x: 0.3 } }
      timeline { times: 80 every: 7 fire { launcher: 'gun' rewind: 0.1 } })" +
         more;
}

std::vector<double> places_of_foe(Scenario scenario, int ticks) {
  scenario.is_live = true;
  Simulation simulation(std::move(scenario));
  std::vector<double> places;
  for (int tick = 0; tick < ticks; ++tick) {
    simulation.step();
    places.push_back(real(simulation.body(BodyId{0}).position).x);
  }
  return places;
}

TEST_CASE("a loop is hit exactly as its keyframes are when they are written out") {
  const std::string more = GENERATE("", "timeline { tick: 100 respawn { actor: 'foe' } }",
                                    "timeline { tick: 100 times: 3 every: 70 move { actor: 'foe' "
                                    "rotation { y: 90 } seconds: 0.9 } }");
  const Played looped(range_with("loop: true " + zigzag(2), more));
  const Played written(range_with(zigzag(40), more));
  const std::vector<LoggedEvent> hits = looped.all("hit");
  const std::vector<LoggedEvent> expected = written.all("hit");
  REQUIRE(hits.size() == expected.size());
  REQUIRE(hits.size() > 20);
  for (std::size_t i = 0; i < hits.size(); ++i) {
    CHECK(hits[i].tick == expected[i].tick);
    CHECK(vector_in(hits[i], "position").z == near(vector_in(expected[i], "position").z, 1e-4));
  }
  CHECK(digest_when_resumed_at_each_tick(
            load(range_with("loop: true " + zigzag(2), more)).scenario) == looped.digest());
}

TEST_CASE("a move to a position ends a loop") {
  const std::vector<double> places =
      places_of_foe(load(range_with("loop: true " + zigzag(2),
                                    "timeline { tick: 9 move { actor: 'foe' position { x: 7 } } }"))
                        .scenario,
                    200);
  CHECK(std::set(places.begin() + 9, places.end()) == std::set{7.0});
}

TEST_CASE("a strafing body keeps its speed, its bounds and its times between turns, for ever") {
  const auto places_for = [](const std::string& seed) {
    return places_of_foe(
        load(range_with("strafe { speed: 6 distance: 2 min_time: 0.2 max_time: 0.5 }", seed))
            .scenario,
        20'000);
  };
  const std::vector<double> places = places_for("");
  int turns = 0;
  int full_steps = 0;
  for (std::size_t i = 2; i < places.size(); ++i) {
    const double step = places[i] - places[i - 1];
    REQUIRE(std::abs(step) <= 0.1 + 1e-6);
    REQUIRE(std::abs(places[i]) <= 2 + 1e-6);
    full_steps += std::abs(step) > 0.1 - 1e-6 ? 1 : 0;
    turns += step * (places[i - 1] - places[i - 2]) < 0 ? 1 : 0;
  }
  // The 333 s hold from 333 / 0.5 to 333 / 0.2 runs, and only a step with a turn in it is short.
  CHECK((667 < turns && turns < 1667));
  CHECK(full_steps + turns >= 19'990);
  CHECK(places == places_for(""));
  CHECK(places != places_for("seed: 1"));
}

TEST_CASE("a loop must end where it starts") {
  CHECK_THAT(errors_of(range_with("loop: true " + zigzag(3))), has("add a last keyframe"));
  CHECK_THAT(errors_of(range_with("strafe { speed: 1 min_time: 2 }")), has("above max_time"));
}

}  // namespace
}  // namespace projsim::test
