#include <projsim/encoding.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

TEST_CASE("with Z up, a roll goes the way that its owner faces") {
  const Played run("world { up { z: 1 } " + kGround +
                   "actors { name: 'mage' rotation { z: -90 } } }" +
                   one_shot("speed: 2 lifetime: 0.1 movement { rolling {} }",
                            "owner: 'mage' position { z: 0.1 }"));
  CHECK(vector_in(run.one("fire"), "velocity") == Near{{2, 0, 0}, 1e-7});
}

TEST_CASE("a run does not skip on to a time that a number cannot hold") {
  Simulation simulation(load(R"(tick_rate: 1 max_ticks: 4000000000
      launchers { name: "clock" actions { name: "run" processors { wait { seconds: 1e9 } }
          processors { on: ON_PREV_COMPLETED delay: 1e9 wait { seconds: 1e9 } } } }
      timeline { press { launcher: "clock" action: "run" } })")
                            .scenario);
  for (; simulation.status() == Status::kRunning; simulation.skip_idle_ticks()) {
    CHECK(simulation.step().tick <= Tick{1'000'000'000});
  }
  CHECK(simulation.status() == Status::kOverran);
}

TEST_CASE("a saved state with a sound checksum is still refused if a number is out of range") {
  Simulation simulation(load(one_shot("speed: 77")).scenario);
  run_through(simulation, 3);
  const auto with_speed = [saved = simulation.save()](Fixed speed) {
    Encoder old;
    old.add(Fixed::whole(77));
    std::vector<std::byte> bytes = saved;
    const auto place =
        std::search(bytes.begin(), bytes.end(), old.bytes().begin(), old.bytes().end());
    store_number(&*place, static_cast<std::uint64_t>(speed.raw));
    const std::size_t body = bytes.size() - kNumberSize;
    store_number(&bytes[body], hash_bytes(std::span(bytes).first(body)));
    return bytes;
  };
  CHECK_NOTHROW(simulation.restore(with_speed(Fixed::whole(78))));
  CHECK_THROWS_WITH(simulation.restore(with_speed({INT64_MAX})), has("damaged"));
}

TEST_CASE("a run that is over its budget goes on from a restore") {
  Scenario scenario =
      load(one_shot("", "count: 2") + "timeline { tick: 5 fire { launcher: 'gun' } }").scenario;
  scenario.budget.live_projectiles = 3;
  Simulation simulation(scenario);
  run_through(simulation, 4);
  const std::vector<std::byte> saved = simulation.save();
  CHECK(simulation.step().events.empty());
  CHECK(simulation.status() == Status::kOverBudget);
  CHECK(simulation.overspent().value().member == "live_projectiles");
  CHECK_THROWS_AS(simulation.step(), std::logic_error);
  simulation.restore(saved);
  CHECK(simulation.status() == Status::kRunning);
  CHECK(simulation.save() == saved);
}

TEST_CASE("a restore gives back exactly what the undone ticks used of the budget") {
  // A shot is fired in each tick and lasts for one step. So ticks 0 to n use n + 1 ticks and
  // projectiles, n steps, and 2n + 1 events. Each of these budgets is passed at tick 50.
  for (const Budget& budget : {Budget{.ticks = 50}, Budget{.projectiles = 50}, Budget{.steps = 49},
                               Budget{.events = 99}}) {
    Scenario scenario =
        load(one_shot("lifetime: 0.01") + "timeline { tick: 1 times: 99 fire { launcher: 'gun' } }")
            .scenario;
    scenario.budget = budget;
    Simulation simulation(scenario);
    run_through(simulation, 9);
    const std::vector<std::byte> early = simulation.save();
    run_through(simulation, 39);
    const std::vector<std::byte> late = simulation.save();
    for (const auto* saved : {&early, &late, &late, &early}) {
      simulation.restore(*saved);
      run_through(simulation, 49);
      CHECK(simulation.status() == Status::kRunning);
      simulation.step();
      CHECK(simulation.status() == Status::kOverBudget);
    }
  }
}

TEST_CASE("idle ticks use none of the budget, even if they are run") {
  // Each shot takes the tick of its launch and one more.
  Scenario scenario =
      load(one_shot("lifetime: 0.01") + "timeline { tick: 500 fire { launcher: 'gun' } }").scenario;
  scenario.budget.ticks = 4;
  Simulation simulation(scenario);
  run_through(simulation, 501);
  CHECK(simulation.status() == Status::kComplete);
}

}  // namespace
}  // namespace projsim::test
