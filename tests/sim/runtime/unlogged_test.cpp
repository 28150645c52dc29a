// Rules of the simulator that no scenario's log can show.
#include <projsim/schedule.h>

#include <latch>
#include <thread>

#include "sim/weapons/actions/processor.h"
#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// Runs a shot with these fields, which may spawn a "spark", with room for one projectile.
Simulation run_alone(const std::string& fields) {
  Scenario scenario =
      load("projectiles { name: 'spark' lifetime: 0.1 }" + one_shot(fields)).scenario;
  scenario.budget.live_projectiles = 1;
  Simulation simulation(std::move(scenario));
  while (simulation.status() == Status::kRunning) {
    simulation.step();
  }
  return simulation;
}

TEST_CASE("a run that passes its budget has used up the tick in which it did") {
  const Simulation simulation = run_alone("lifetime: 0.1 spawns { projectile: 'spark' count: 5 }");
  CHECK(simulation.status() == Status::kOverBudget);
  CHECK(simulation.next_tick().count == 6 + 1);
}

TEST_CASE("children that may never come do not count against the budget") {
  const std::string never = "spawns { projectile: 'spark' chance: 0 } ";
  CHECK(run_alone("lifetime: 0.1 " + never + never).status() == Status::kComplete);
  // What leaves the range spawns nothing.
  CHECK(run_alone("speed: 100000 lifetime: 20 spawns { projectile: 'spark' count: 5 }").status() ==
        Status::kComplete);
}

TEST_CASE("a single bounce counts against the budget of contacts") {
  const auto status_within = [](std::uint64_t contacts) {
    Scenario scenario = load("world {" + wall_at(1.5) + "}" +
                             one_shot("speed: 60 lifetime: 0.1 impact { bounce {} }", "count: 3"))
                            .scenario;
    scenario.budget.contacts_in_a_tick = contacts;
    Simulation simulation(std::move(scenario));
    while (simulation.status() == Status::kRunning) {
      simulation.step();
    }
    return simulation.status();
  };
  CHECK(status_within(3) == Status::kComplete);
  CHECK(status_within(2) == Status::kOverBudget);
}

TEST_CASE("an aim past max_distance misses by the difference") {
  Simulation simulation(
      load(one_shot("speed: 10 max_distance: 7", "aim { point { z: 10 } }")).scenario);
  simulation.step();
  CHECK(real(simulation.arcs().at(0).low.miss) == near(10 - 7, 0.00001));
}

TEST_CASE("of a game's commands, those for a launcher that is being equipped run last") {
  const Scenario scenario{.launchers = {{.name = "axe"}, {.name = "bow"}}};
  const std::vector<Command::Action> given{EquipCommand{LauncherId{0}}, FireCommand{LauncherId{1}}};
  CHECK(running_order(given, scenario) == std::vector<std::size_t>{1, 0});
}

TEST_CASE("of a game's commands, those for a body run first, whatever its name") {
  const Scenario scenario{.bodies = {{.name = "yak"}}, .launchers = {{.name = "axe"}}};
  const std::vector<Command::Action> given{FireCommand{LauncherId{0}}, RemoveCommand{BodyId{0}}};
  CHECK(running_order(given, scenario) == std::vector<std::size_t>{1, 0});
}

/// A scenario whose "gun" is carried by a solid, which only a game's structs can ask for.
Scenario carried_by_a_solid(const std::string& shot, const std::string& launcher) {
  Scenario scenario = load("world { actors { name: 'cart' }" + wall_at(3) + "}" +
                           one_shot(shot, "owner: 'cart' " + launcher))
                          .scenario;
  for (Body& body : scenario.bodies) {
    body.actor.reset();
  }
  return scenario;
}

TEST_CASE("a solid that carries a launcher is not teleported, and is no owner for a processor") {
  const Played played(carried_by_a_solid("speed: 60 teleport {}", ""));
  CHECK(played.all("impact").size() == 1);
  CHECK(played.all("teleport").empty());
  CHECK_THROWS_WITH(
      Simulation(carried_by_a_solid("", "actions { name: 'use' processors { strafe {} } }")),
      has("owner"));
}

TEST_CASE("a saved action does not bring back a profile that the actor no longer has") {
  Scenario scenario = load(R"(
      world { actors { name: 'knight' profiles [{ name: 'a' }, { name: 'b' }, { name: 'c' }] } }
      launchers {
        name: 'shield' owner: 'knight'
        actions { name: 'brace' duration: 0.1 processors { damageable { profile: 'b' } } }
      }
      timeline { set_profile { actor: 'knight' profile: 'c' } }
      timeline { tick: 1 press { launcher: 'shield' action: 'brace' } })")
                          .scenario;
  Simulation before(scenario);
  run_through(before, 2);
  const auto changes_of_profile = [&] {
    Simulation resumed(scenario);
    resumed.restore(before.save());
    int count = 0;
    while (resumed.status() == Status::kRunning) {
      for (const Event& event : resumed.step().events) {
        count += std::holds_alternative<events::Profile>(event.details) ? 1 : 0;
      }
    }
    return count;
  };
  CHECK(changes_of_profile() == 1);
  scenario.timeline.erase(scenario.timeline.begin());
  scenario.bodies.at(0).actor.value().profiles.pop_back();
  CHECK(changes_of_profile() == 0);
}

TEST_CASE("threads that finish their shares at the same time lose no outcome") {
  const Scenario scenario =
      load("world {" + wall_at(0.5) + "}" +
           one_shot("speed: 60 lifetime: 0.05 impact { bounce {} }", "count: 4000"))
          .scenario;
  const Hash alone = Played(scenario).digest();
  for (int round = 0; round < 8; ++round) {
    Simulation simulation(scenario);
    simulation.use_threads([](std::size_t count, const RangeTask& task) {
      std::latch ready(2);
      std::thread other([&] {
        ready.arrive_and_wait();
        task(count / 2, count);
      });
      ready.arrive_and_wait();
      for (std::size_t item = 0; item < count / 2; ++item) {
        task(item, item + 1);
      }
      other.join();
    });
    while (simulation.status() == Status::kRunning) {
      simulation.step();
    }
    REQUIRE(simulation.digest() == alone);
  }
}

TEST_CASE("the state by name has each actor that has health, in order of name") {
  const Actor mortal{.health = Fixed::whole(1)};
  const Simulation simulation(
      Scenario{.bodies = {{.name = "yak", .actor = mortal}, {.name = "ox", .actor = mortal}}});
  REQUIRE(simulation.entities().size() == 2);
  CHECK(simulation.entities()[0].name == "ox");
  CHECK(simulation.entities()[1].name == "yak");
}

TEST_CASE("the state by name has the projectiles first, and each keyframe of an actor's move") {
  Simulation simulation(load("world { actors " + ball("a", 1, {9, 0, 0}) + "}" +
                             one_shot("speed: 1") +
                             "timeline { move { actor: 'a' position { y: 3 } seconds: 2 } }")
                            .scenario);
  simulation.step();
  const std::vector<EntityState> entities = simulation.entities();
  REQUIRE(entities.size() == 2);
  CHECK(entities[0].name == "gun@0");
  const std::vector<StateField>& fields = entities[1].fields;
  const auto goal = std::find_if(fields.begin(), fields.end(), [](const StateField& field) {
    return field.name == "track[1].position";
  });
  REQUIRE(goal != fields.end());
  CHECK(std::get<Vec3>(goal->value) == Vec3{.y = Fixed::whole(3)});
}

TEST_CASE("a number in a description keeps the zeros after its point") {
  const Clock clock(Fixed::whole(60));
  SummaryLine summary{clock};
  summary << Fixed{Fixed::whole(33).raw / 16};
  CHECK(summary.text == "2.0625");
}

}  // namespace
}  // namespace projsim::test
