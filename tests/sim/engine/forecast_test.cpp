// Each forecast is held against what the run really does when it is left to go on.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

constexpr std::uint64_t kPatience = 20'000;

Simulation run_within_small_budget(const std::string& text, std::uint64_t patience) {
  Scenario scenario = load(text).scenario;
  scenario.budget = {.ticks = 50'000,
                     .projectiles = 20'000,
                     .live_projectiles = 1500,
                     .events = 50'000,
                     .steps = 2'000'000,
                     .patience = patience};
  Simulation simulation(std::move(scenario));
  for (; simulation.status() == Status::kRunning; simulation.skip_idle_ticks()) {
    simulation.step();
  }
  return simulation;
}

std::string repeated(int times, int every = 1) {
  return fmt::format("timeline {{ tick: 1 times: {} every: {} fire {{ launcher: 'gun' }} }}", times,
                     every);
}

/// It fires in each tick, while its trigger is held.
std::string turret(const std::string& shot, const std::string& action = {},
                   const std::string& launcher = {}) {
  return one_shot(shot, "actions { name: 'hold' processors { on: ON_UPDATE fire {} } " + action +
                            "}" + launcher) +
         "timeline { press { launcher: 'gun' action: 'hold' } }";
}

const std::string kHall = "world {" + wall_at(1, "near") + wall_at(-2, "far") + "}";
const std::string kBouncy = "speed: 100 impact { bounce { restitution: 1 } } ";
const std::string kMuchLater = "timeline { tick: 5000000 fire { launcher: 'gun' } }";

TEST_CASE("a run is stopped early for the limit that it would have passed") {
  const std::string bursts =
      one_shot("movement { hitscan {} }",
               "actions { name: 'burst' duration: 0.99 processors { on: ON_UPDATE fire {} } "
               "processors { on: ON_UPDATE signal { name: 'bang' } } }");
  std::string unhurried;
  for (int tick = 20; tick < 3000; tick += 20) {
    unhurried +=
        fmt::format("timeline {{ tick: {} set_active {{ launcher: 'gun' active: true }} }}", tick);
  }
  for (const auto& [limit, text] : std::vector<std::pair<std::string, std::string>>{
           {"ticks", one_shot("speed: 1 lifetime: 1e9")},
           {"ticks", one_shot("speed: 1 lifetime: 900")},
           {"ticks", kHall + one_shot("speed: 9 impact { stick {} life_after: 900 }")},
           {"steps", one_shot("speed: 1 lifetime: 100", "count: 400")},
           {"steps", "max_ticks: 4000000000 " + turret("lifetime: 3")},
           {"events", kHall + one_shot(kBouncy + "lifetime: 500", "count: 3")},
           {"projectiles", one_shot("lifetime: 0.05") + repeated(21'000)},
           {"projectiles", "max_ticks: 21000 " + turret("lifetime: 0.05", "duration: 1000")},
           {"projectiles",
            bursts +
                "timeline { times: 9000 every: 60 press { launcher: 'gun' action: 'burst' } }"},
           {"live_projectiles", one_shot("lifetime: 30") + repeated(1600)},
           // Something new is always about to happen, but the old shots stay.
           {"steps", one_shot("speed: 1 lifetime: 100", "count: 400") + unhurried},
           {"ticks", one_shot("speed: 1 lifetime: 900") + repeated(2, 20'000)}}) {
    CAPTURE(text);
    const Simulation patient = run_within_small_budget(text, UINT64_MAX);
    REQUIRE(patient.overspent());
    CHECK(patient.overspent()->member == limit);
    CHECK_FALSE(patient.overspent()->is_forecast);

    const Simulation hasty = run_within_small_budget(text, kPatience);
    REQUIRE(hasty.overspent());
    CHECK(hasty.overspent()->member == limit);
    CHECK(hasty.overspent()->is_forecast);
    CHECK(hasty.next_tick().count < patient.next_tick().count / 5);
  }
}

TEST_CASE("a run that is busy, but will end within its budget, is left alone") {
  const std::string fragments = "projectiles { name: 'bit' lifetime: 5 }";
  for (const std::string& text :
       {one_shot("speed: 1 lifetime: 833"),
        one_shot("speed: 1 lifetime: 83", "count: 400") +
            "timeline { tick: 9000000 set_active { launcher: 'gun' active: true } }",
        "max_ticks: 4000 " + one_shot("speed: 1 lifetime: 1e9", "count: 400"),
        kHall + one_shot(kBouncy + "lifetime: 300", "count: 3"),
        one_shot("lifetime: 0.05") + repeated(19'000) + kMuchLater,
        one_shot("lifetime: 20") + repeated(1600),
        // A flock, beside a trickle that goes on long after it.
        one_shot("lifetime: 1") + "launchers { name: 'mortar' projectile: 'shot' count: 900 }" +
            "timeline { fire { launcher: 'mortar' modifier { lifetime: 10 } } }" +
            repeated(4000, 10),
        "max_ticks: 5000000 " +
            turret(
                "lifetime: 2",
                "duration: 200 processors { on: ON_UPDATE delay: 0.2 signal { name: 'click' } }"),
        "max_ticks: 5000000 " + turret("lifetime: 0.05", "duration: 300"),
        turret("lifetime: 0.05", "processors { wait { seconds: 300 } }"),
        turret("lifetime: 0.05") +
            "timeline { tick: 19000 release { launcher: 'gun' action: 'hold' } }" + kMuchLater,
        // Their lifetimes are too long, but they are seen to end sooner.
        "world {" + wall_at(50) + "}" + one_shot("lifetime: 1e9 speed: 100") + repeated(5000),
        fragments + one_shot("lifetime: 0.1 spawns { projectile: 'bit' count: 100 }", "count: 5") +
            kMuchLater}) {
    CAPTURE(text);
    const Simulation hasty = run_within_small_budget(text, kPatience);
    CHECK_FALSE(hasty.overspent());
    CHECK(hasty.digest() == run_within_small_budget(text, UINT64_MAX).digest());
  }
}

TEST_CASE("a forecast is exact when nothing changes") {
  const auto is_stopped = [](int last_tick, const std::string& text) {
    return run_within_small_budget(fmt::format("max_ticks: {} {}", last_tick, text), kPatience)
        .overspent()
        .has_value();
  };
  const std::string lone = one_shot("speed: 1 lifetime: 1e9");
  CHECK_FALSE(is_stopped(49'999, lone));
  CHECK(is_stopped(50'000, lone));
  const std::string flock = one_shot("speed: 1 lifetime: 1e9", "count: 1000");
  CHECK_FALSE(is_stopped(2000, flock));
  CHECK(is_stopped(2001, flock));
}

TEST_CASE(
    "patience is used up by ticks, events and steps, and sooner by steps that are not plain") {
  const auto stopped_at = [](const std::string& shot, int count) {
    const Simulation simulation = run_within_small_budget(
        one_shot("speed: 1 lifetime: 1e9 " + shot, fmt::format("count: {}", count)), 800'000);
    CHECK(simulation.unfinished() ==
          (count == 1 ? "gun@0 is still in flight" : "gun@0 and 79 more are still in flight"));
    return static_cast<double>(simulation.next_tick().count);
  };
  CHECK(stopped_at("", 1) == near(800'000.0 / (20 + 1), 12));
  CHECK(stopped_at("", 80) == near((800'000.0 - 80 * 30) / (20 + 80), 12));
  CHECK(stopped_at("max_distance: 9000", 80) == near((800'000.0 - 80 * 30) / (20 + 800), 12));
}

TEST_CASE("a run that is rolled back is judged afresh, and one with no short cuts not at all") {
  Scenario scenario = load(one_shot("speed: 1 lifetime: 1e9")).scenario;
  scenario.budget.patience = kPatience;
  Simulation simulation(scenario);
  const std::vector<std::byte> saved = simulation.save();
  run_through(simulation, 900);
  simulation.restore(saved);
  run_through(simulation, 900);
  CHECK(simulation.status() == Status::kRunning);
  simulation.take_no_shortcuts();
  run_through(simulation, 5000);
  CHECK(simulation.status() == Status::kRunning);
}

}  // namespace
}  // namespace projsim::test
