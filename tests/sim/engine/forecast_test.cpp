// Each forecast is held against what the run really does when it is left to go on.
#include <fmt/format.h>

#include "cli/system/threads.h"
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
           {"projectiles", "max_ticks: 4000000000 " + turret("lifetime: 1.6")},
           {"events", kHall + one_shot(kBouncy + "lifetime: 500", "count: 3")},
           {"projectiles", one_shot("lifetime: 0.05") + repeated(21'000)},
           {"projectiles", "max_ticks: 21000 " + turret("lifetime: 0.05", "duration: 1000")},
           {"projectiles",
            bursts +
                "timeline { times: 9000 every: 60 press { launcher: 'gun' action: 'burst' } }"},
           {"projectiles",
            "max_ticks: 5000000 " + turret("lifetime: 0.05", "conditions { chamber { min: 1 } }",
                                           "ammo { chamber: 21000 }")},
           // Some stretches have no burst in them.
           {"projectiles", one_shot("lifetime: 1", "count: 60") + repeated(400, 60)},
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
        // Nothing has ended yet, but a rehearsal shows that it will.
        one_shot("speed: 60 lifetime: 1e9 max_distance: 100", "count: 400"),
        "world {" + kGround + "}" +
            one_shot("speed: 2 lifetime: 1e9 movement { flying { gravity { y: -20 } } }",
                     "count: 1000 position { y: 1 } direction { y: 1 }"),
        "max_ticks: 5000000 " + turret("lifetime: 0.05", "conditions { chamber { min: 1 } }",
                                       "ammo { chamber: 15000 }"),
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

TEST_CASE("each kind of work uses up patience, on any thread") {
  const auto work_in_a_tick = [](const std::string& text) {
    constexpr std::uint64_t kLong = 800'000;
    Scenario scenario = load(text).scenario;
    scenario.budget = {.ticks = 1'000'000, .patience = kLong};
    Simulation simulation(std::move(scenario));
    simulation.use_threads(thread_pool(2, 1));
    while (simulation.status() == Status::kRunning) {
      simulation.step();
    }
    return static_cast<double>(kLong) / static_cast<double>(simulation.next_tick().count);
  };
  const std::string endless = "speed: 1 lifetime: 1e9 ";
  const std::string held =
      "max_ticks: 9000000 timeline { press { launcher: 'gun' action: 'hold' } } launchers { name: "
      "'gun' actions { name: 'hold' ";
  CHECK(work_in_a_tick(one_shot(endless)) == near(20 + 1, 0.1));
  CHECK(work_in_a_tick(one_shot(endless, "count: 80")) == near(20 + 80, 1));
  CHECK(work_in_a_tick(one_shot(endless + "max_distance: 1e6", "count: 10")) ==
        near(20 + 10 * (1 + 8 + 4), 1));
  CHECK(work_in_a_tick(held + "} }") == near(20 + 80 + 12, 1));
  CHECK(work_in_a_tick(held + "processors { on: ON_UPDATE delay: 0.1 signal { name: 's' } } } }") ==
        near(20 + 80 + 12 * (1 + 6) + 30, 1));
}

TEST_CASE("what keeps a run going is named") {
  const auto cause = [](const std::string& text) {
    return run_within_small_budget(text, kPatience).unfinished();
  };
  CHECK(cause(one_shot("lifetime: 1e9")) == "gun@0 is still in flight");
  CHECK(cause(one_shot("lifetime: 1e9", "count: 3") + kMuchLater) ==
        "gun@0 and 2 more are still in flight, and the timeline is not used up");
}

TEST_CASE("a rehearsal changes nothing") {
  // The wall comes to the shots, which is found only if the rehearsal moves it.
  const std::string text = "world {" + wall_at(3, "wall", "motion { velocity { z: -1 } }") + "}" +
                           one_shot("lifetime: 1e9", "count: 1000");
  const Simulation rehearsed = run_within_small_budget(text, 5 * kPatience);
  CHECK(rehearsed.status() == Status::kComplete);
  CHECK(rehearsed.digest() == run_within_small_budget(text, UINT64_MAX).digest());
  CHECK(run_within_small_budget(text, kPatience / 10).overspent());
}

TEST_CASE("a rehearsal stops where its projectile ends") {
  // Each takes 30 steps, and the budget has room for 32.
  Scenario scenario =
      load(one_shot("speed: 60 lifetime: 1e9 max_distance: 30", "count: 1000")).scenario;
  scenario.budget = {.steps = 32'000, .patience = kPatience};
  CHECK(Played(scenario).all("end").size() == 1000);
}

TEST_CASE("a mixed flock is judged by what most of it does") {
  // Each that lasts takes 9,000 steps, so the budget has room for 222. The rest end at tick 60.
  const auto flock = [](int lasting, bool are_first) {
    return run_within_small_budget(
        fmt::format(
            "projectiles {{ name: 'lasting' speed: 1 lifetime: 150 }}"
            "projectiles {{ name: 'brief' speed: 60 lifetime: 1e9 max_distance: 60 }}"
            "launchers {{ name: '{0}' projectile: 'lasting' count: {2} }}"
            "launchers {{ name: '{1}' projectile: 'brief' count: {3} }}"
            "timeline {{ fire {{ launcher: 'a' }} }} timeline {{ fire {{ launcher: 'b' }} }}",
            are_first ? 'a' : 'b', are_first ? 'b' : 'a', lasting, 400 - lasting),
        kPatience);
  };
  for (const bool are_first : {true, false}) {
    CAPTURE(are_first);
    CHECK(flock(160, are_first).status() == Status::kComplete);
    const Simulation stopped = flock(240, are_first);
    CHECK(stopped.overspent());
    CHECK(stopped.next_tick().count < 60);
  }
}

TEST_CASE("a stretch ends only when its share of the patience is passed") {
  const auto stopped_at = [](std::uint64_t share) {
    return run_within_small_budget(one_shot("speed: 1 lifetime: 1e9"), 8 * share).next_tick().count;
  };
  constexpr std::uint64_t kHundredTicks = 2100;
  CHECK(stopped_at(kHundredTicks) == stopped_at(kHundredTicks + 1));
  CHECK(stopped_at(kHundredTicks) > stopped_at(kHundredTicks - 1));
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
