// Rates of fire, magazines, recoil, bloom, headshots, stepped falloff and armour.
#include <fmt/format.h>

#include <numbers>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

using Ticks = std::vector<std::int64_t>;

/// A hitscan gun with these fields, whose trigger is held from tick 0 until `release`.
std::string held_gun(const std::string& fields, int release) {
  return fmt::format(
      R"(projectiles {{ name: 'round' movement {{ hitscan {{}} }} damage {{ amount: 10 }} }}
                        launchers {{ name: 'gun' projectile: 'round' {} }}
                        timeline {{ press {{ launcher: 'gun' }} }}
                        timeline {{ tick: {} release {{ launcher: 'gun' }} }})",
      fields, release);
}

Ticks ticks_of(const Played& run, std::string_view event) {
  Ticks ticks;
  for (const LoggedEvent& one : run.all(event)) {
    ticks.push_back(one.tick.count);
  }
  return ticks;
}

double degrees_of_slope(double rise, double run) {
  return std::atan2(rise, run) * 180 / std::numbers::pi;
}

TEST_CASE("round k leaves in the first tick at or after k times 60 over the rounds a minute") {
  const std::int64_t rate = GENERATE(7, 600, 750, 857, 1100, 9000);
  const Ticks fired =
      ticks_of(Played(held_gun(fmt::format("rounds_per_minute: {}", rate), 3600)), "fire");
  Ticks expected;
  for (std::int64_t k = 0; (k * 3600 + rate - 1) / rate < 3600; ++k) {
    expected.push_back((k * 3600 + rate - 1) / rate);
  }
  CHECK(fired == expected);
}

TEST_CASE("the next magazine starts reload_time after the last round's exact time") {
  // Rounds are 4.8 ticks apart and a reload is 60.6, so they are due at 0, 4.8, 9.6, 70.2,
  // 75, 79.8.
  const Played run(held_gun("rounds_per_minute: 750 magazine: 3 reload_time: 1.01", 100));
  CHECK(ticks_of(run, "fire") == Ticks{0, 5, 10, 71, 75, 80});
  CHECK(ticks_of(run, "reload") == Ticks{71, 141});
}

TEST_CASE("a gun with nothing left to load clicks once, and lets go") {
  const Played run(
      held_gun("rounds_per_minute: 600 magazine: 2 reload_time: 1 ammo { reserve: 1 }", 600));
  CHECK(ticks_of(run, "fire") == Ticks{0, 6, 66});
  CHECK(ticks_of(run, "dry_fire") == Ticks{72});
}

TEST_CASE("a burst is finished after the trigger is released, and the next waits for its pause") {
  const Played run(held_gun("rounds_per_minute: 1200 burst: 3 burst_pause: 0.3", 25));
  CHECK(ticks_of(run, "fire") == Ticks{0, 3, 6, 24, 27, 30});
}

TEST_CASE("tapping the trigger cannot beat the rate of fire") {
  const Played run(held_gun("rounds_per_minute: 600", 0) +
                   "timeline { tick: 2 times: 10 every: 2 press { launcher: 'gun' } }"
                   "timeline { tick: 2 times: 10 every: 2 release { launcher: 'gun' } }");
  CHECK(ticks_of(run, "fire") == Ticks{0, 6, 12, 18});
}

TEST_CASE("a fire command that empties the magazine starts the reload too") {
  const Played run(R"(projectiles { name: 'round' movement { hitscan {} } }
                      launchers { name: 'gun' projectile: 'round' magazine: 1 reload_time: 0.5 }
                      timeline { times: 3 every: 15 fire { launcher: 'gun' } })");
  CHECK(ticks_of(run, "fire") == Ticks{0, 30});
  CHECK(ticks_of(run, "dry_fire") == Ticks{15});
}

TEST_CASE("a gun holds its fire while the actor that it aims at is dead") {
  const Played run("world { actors " + ball("foe", 1, {0, 0, 9}, "health: 20") + "}" +
                   held_gun("rounds_per_minute: 600 aim { actor: 'foe' }", 600) +
                   "timeline { tick: 100 respawn { actor: 'foe' } }");
  CHECK(ticks_of(run, "fire") == Ticks{0, 6, 100, 106});
}

TEST_CASE("recoil climbs by its step less its recovery, up to its most, until a reload") {
  // A tenth of a second recovers 0.5 degrees of each round's 2, and the shooter cancels a quarter.
  const Played run(held_gun(R"(rounds_per_minute: 600 magazine: 5 reload_time: 0.1
                               recoil { up: 2 max: 3.2 recovery: 5 } shooter { recoil_control: 0.25 })",
                            33));
  const std::vector<double> expected{0, 1, 2, 2.7, 2.7, 0};
  const std::vector<LoggedEvent> shots = run.all("fire");
  REQUIRE(shots.size() == expected.size());
  for (std::size_t i = 0; i < shots.size(); ++i) {
    const Real3 way = vector_in(shots[i], "velocity");
    CHECK(degrees_of_slope(way.y, way.z) == near(expected[i], 1e-5));
  }
}

TEST_CASE("sideways recoil is even over its range, and bloom widens the cone up to its most") {
  const auto angles = [](const std::string& fields) {
    std::vector<double> all;
    const Played run(held_gun(fields, 2000));
    for (const LoggedEvent& shot : run.all("fire")) {
      const Real3 way = vector_in(shot, "velocity");
      all.push_back(degrees_of_slope(std::hypot(way.x, way.y), way.z));
    }
    return all;
  };
  const auto mean_of = [](const std::vector<double>& all) {
    return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
  };
  // Each second round follows one step of up to 2 degrees, whose mean size is 1.
  CHECK(mean_of(angles("rounds_per_minute: 3600 magazine: 2 reload_time: 0 recoil { side: 2 }")) ==
        near(0.5, 0.03));
  // The mean angle in a narrow cone is two thirds of its half-angle, which here is 1 + 3.
  const std::vector<double> bloomed =
      angles("rounds_per_minute: 3600 spread { cone: 1 } bloom { per_shot: 1 max: 3 }");
  CHECK(bloomed[0] <= 1);
  CHECK(bloomed[1] <= 2);
  CHECK(*std::max_element(bloomed.begin(), bloomed.end()) == near(4, 0.01));
  CHECK(mean_of(bloomed) == near(8.0 / 3, 0.07));
}

TEST_CASE("a gun in mid burst, reload and recoil resumes from saved state") {
  const std::string text = held_gun(R"(rounds_per_minute: 857 magazine: 5 reload_time: 0.21 burst: 2
      burst_pause: 0.11 recoil { up: 1 side: 1 recovery: 2 } bloom { per_shot: 1 recovery: 3 })",
                                    90);
  CHECK(digest_when_resumed_at_each_tick(load(text).scenario) == Played(text).digest());
}

/// The soldier's chest is at the origin's height, and his head is 1 above it.
std::string soldier_at(double distance, const std::string& more = {}) {
  return fmt::format(R"(world {{ actors {{ name: 'foe' position {{ z: {} }} {}
      hitboxes {{ name: 'chest' shape {{ sphere {{ radius: 0.5 }} }} damage_multiplier: 1.25 }}
      hitboxes {{ name: 'rig:Head' position {{ y: 1 }} shape {{ sphere {{ radius: 0.1 }} }}
                  damage_multiplier: 4 }} }} }})",
                     distance, more);
}

TEST_CASE("a weapon's own multiplier replaces that of the hitbox that it is aimed at") {
  const auto damage = [](const std::string& rule, const std::string& part) {
    const Played run(
        soldier_at(40, "motion { velocity { x: 5 } }") +
        one_shot("speed: 50 movement { flying { gravity { y: -9.8 } } } damage { amount: 20 " +
                     rule + " }",
                 "aim { actor: 'foe' part: '" + part + "' }"));
    return number_in(run.one("hit"), "damage");
  };
  CHECK(damage("", "rig:Head") == 80);
  CHECK(damage("headshot_multiplier: 1.5", "rig:Head") == 30);
  CHECK(damage("headshot_multiplier: 1.5", "chest") == 25);
  CHECK(damage("part_multipliers { key: 'chest' value: 0.5 }", "chest") == 10);
}

TEST_CASE("each step of falloff holds from its own distance on") {
  const auto [path, expected] =
      GENERATE(table<double, double>({{19.99, 40}, {20, 30}, {49.99, 30}, {50, 10}, {500, 10}}));
  const std::string movement = GENERATE("speed: 333", "movement { hitscan { range: 999 } }");
  const Played run("world { actors " + ball("foe", 1, {0, 0, path + 1}) + "}" +
                   one_shot(movement + R"( damage { amount: 40 falloff {
                       steps { from: 20 amount: 30 } steps { from: 50 share: 0.25 } } })"));
  CHECK(number_in(run.one("hit"), "damage") == expected);
}

TEST_CASE("damage falls evenly to a least_amount, whatever the full damage is") {
  const auto [amount, path, expected] = GENERATE(
      table<double, double, double>({{40, 20, 27.5}, {40, 99, 15}, {80, 99, 15}, {10, 99, 10}}));
  const Played run(
      "world { actors " + ball("foe", 1, {0, 0, path + 1}) + "}" +
      one_shot(fmt::format(
          "speed: 333 damage {{ amount: {} falloff {{ start: 10 end: 30 least_amount: 15 }} }}",
          amount)));
  CHECK(number_in(run.one("hit"), "damage") == near(expected, 1e-6));
}

TEST_CASE("armour takes its share of each hit until it runs out, and a respawn refills it") {
  // Of each 40, a quarter passes, and the armour takes half of the rest: 15, 15, and its last 5.
  const Played run("world { actors " +
                   ball("foe", 1, {0, 0, 9}, "health: 200 armour: 35 armour_share: 0.5") + R"(}
      projectiles { name: 'round' movement { hitscan {} } damage { amount: 40 armour_penetration: 0.25 } }
      launchers { name: 'gun' projectile: 'round' }
      timeline { times: 5 every: 10 fire { launcher: 'gun' } }
      timeline { tick: 35 respawn { actor: 'foe' } })");
  std::vector<double> health;
  for (const LoggedEvent& hit : run.all("hit")) {
    health.push_back(number_in(hit, "health"));
  }
  CHECK(health == std::vector<double>{175, 150, 115, 75, 175});
  CHECK(ticks_of(run, "armour") == Ticks{0, 10, 20, 40});
}

TEST_CASE("a gun that is written wrongly is an error that says what to do") {
  const std::string gun =
      "projectiles { name: 'round' speed: 9 } launchers { name: 'gun' projectile: 'round' ";
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {gun + "rounds_per_minute: 60 } timeline { press { launcher: 'gun' } }",
            "add a release, or give the scenario a max_ticks"},
           {gun + "rounds_per_minute: 60 } timeline { press { launcher: 'gun' action: 'fire' } }",
            "leave out the action"},
           {gun + "} timeline { press { launcher: 'gun' } }", "give it rounds_per_minute"},
           {gun + "magazine: 3 ammo { chamber: 2 } }", "both give the magazine's size"},
           {soldier_at(9) + one_shot("speed: 9", "aim { actor: 'foe' part: 'chets' }"),
            R"(did you mean "chest")"},
           {one_shot(
                "damage { falloff { steps { from: 9 share: 1 } steps { from: 3 share: 1 } } }"),
            "farther away than the step before"},
           {one_shot("damage { falloff { steps { from: 9 } } }"), "needs an amount or a share"}}) {
    CHECK_THAT(errors_of(text), has(message));
  }
}

}  // namespace
}  // namespace projsim::test
