#include "tests/bench/growth.h"

#include <fmt/format.h>
#include <projsim/math/algebra.h>

#include "tests/bench/simulator.h"
#include "tests/support/real.h"

namespace projsim::bench {
namespace {

using test::vec;

/// Returns a scenario with one launcher of `type`, and no bodies or commands yet.
Scenario firing(ProjectileType type) {
  return {.tick_rate = Fixed::whole(60),
          .projectile_types = {std::move(type)},
          .launchers = {{.name = "gun"}}};
}

/// Returns the place of number `index` on a grid whose rows have 100 places, 10 apart.
Vec3 place_of(int index) {
  const int row = index / 100;
  return vec(10.0 * (index % 100), 0, 10.0 * row);
}

BodyId add_actor(Scenario& scenario, const Vec3& position) {
  scenario.bodies.push_back({.name = fmt::format("a{}", scenario.bodies.size()),
                             .parts = {{.shape = Sphere{test::fixed(0.4)}}},
                             .position = position,
                             .actor = Actor{}});
  return static_cast<BodyId>(scenario.bodies.size() - 1);
}

void add_shot(Scenario& scenario, const Vec3& position, const Vec3& velocity,
              LauncherId launcher = {}) {
  scenario.timeline.push_back({.action = FireCommand{.launcher = launcher,
                                                     .speed = length(velocity),
                                                     .position = position,
                                                     .direction = normalize(velocity)}});
}

Scenario removals(int size) {
  Scenario scenario = firing({.name = "arrow", .lifetime = {5}, .impact = {impacts::Stick{}}});
  for (int i = 0; i < size; ++i) {
    add_shot(scenario, place_of(i) + vec(0, 1, 0), vec(0, -60, 0));
    scenario.timeline.push_back(
        {.tick = {3}, .action = RemoveCommand{add_actor(scenario, place_of(i))}});
  }
  return scenario;
}

Scenario strikes(int size) {
  Scenario scenario =
      firing({.name = "ball", .lifetime = {3}, .size = kOne, .when_struck = WhenStruck{}});
  for (int i = 0; i < size; ++i) {
    add_shot(scenario, place_of(i) + vec(2, 0, 0), vec(0, 1, 0));
    scenario.timeline.push_back(
        {.tick = {1}, .action = StrikeCommand{add_actor(scenario, place_of(i))}});
  }
  return scenario;
}

Scenario interceptions(int size) {
  Scenario scenario =
      firing({.name = "shell", .lifetime = {2}, .filter = {.hit_projectiles = true}});
  scenario.projectile_types.push_back({.name = "target",
                                       .lifetime = {2},
                                       .size = kOne,
                                       .when_struck = WhenStruck{.is_destroyed = true}});
  scenario.launchers.front().owner = add_actor(scenario, vec(0, -100, 0));
  scenario.launchers.push_back({.name = "other"});
  for (int i = 0; i < size; ++i) {
    add_shot(scenario, place_of(i) + vec(0, 2, 0), vec(0, -120, 0));
    add_shot(scenario, place_of(i), vec(1, 0, 0), LauncherId{1});
    std::get<FireCommand>(scenario.timeline.back().action).type = ProjectileTypeId{1};
  }
  return scenario;
}

constexpr int kBeams = 200;

Scenario piercing(int size) {
  Scenario scenario = firing({.name = "beam", .movement = Hitscan{}, .pierce = true});
  for (int i = 0; i < size; ++i) {
    add_actor(scenario, vec(0, 0, i + 1));
  }
  for (int i = 0; i < kBeams; ++i) {
    add_shot(scenario, {}, vec(0, 0, 1));
    scenario.timeline.back().tick = {i};
  }
  return scenario;
}

struct Job {
  std::string_view name;
  Scenario (*make)(int size);
  int size;
  std::string_view event;  ///< The job must give `events_each` of these for each of its size.
  int events_each = 1;
};

}  // namespace

bool growth(int runs) {
  fmt::print("\ngrowth: the time of the steps at one size, and at ten times that\n");
  bool passed = true;
  for (const Job& job :
       {Job{"actors removed, each with an arrow", removals, 1000, "release"},
        Job{"strikes in one tick", strikes, 1000, "deflect"},
        Job{"interceptions in one tick", interceptions, 1000, "intercept"},
        Job{"actors that each of 200 beams pierces", piercing, 25, "hit", kBeams}}) {
    const auto trial = [&](int size) {
      return [&, size, scenario = job.make(size)] {
        Simulation simulation(scenario);
        Run run;
        int events = 0;
        while (simulation.status() == Status::kRunning) {
          const Stopwatch watch;
          const TickReport report = simulation.step();
          run.steps += watch.seconds();
          for (const Event& event : report.events) {
            events += event.name() == job.event ? 1 : 0;
          }
        }
        passed = passed && events == size * job.events_each;
        return run;
      };
    };
    const auto results = alternate({trial(job.size), trial(10 * job.size)}, runs);
    const double small = figure_of(results[0], &Run::steps).median;
    const double large = figure_of(results[1], &Run::steps).median;
    fmt::print("  {:>5} {:<40}{:>8.2f} ms{:>9.2f} ms  x{:.1f}\n", job.size, job.name, small * 1e3,
               large * 1e3, large / small);
  }
  if (!passed) {
    fmt::print("  FAIL a job did not give the events that it should\n");
  }
  return passed;
}

void sleepers(int runs) {
  constexpr int kCount = 100'000;
  fmt::print("\nsleepers: a tick with {} projectiles on still ground\n", kCount);
  for (const bool has_mover : {false, true}) {
    for (const bool sticks : {true, false}) {
      Scenario scenario =
          firing({.name = "shot",
                  .lifetime = {100'000},
                  .movement = Flying{.gravity = vec(0, -10, 0)},
                  .impact = sticks ? Impact{impacts::Stick{}}
                                   : Impact{impacts::Bounce{.sliding_friction = kOne}}});
      scenario.bodies.push_back(
          {.name = "ground", .parts = {{.shape = Plane{{.y = Unit::one()}}}}});
      add_actor(scenario, vec(5, 1, 0));
      scenario.bodies.back().velocity = has_mover ? vec(0, 0, 1) : Vec3{};
      for (int i = 0; i < kCount; ++i) {
        add_shot(scenario, place_of(i) + vec(0, 0.1, 0), vec(0, -10, 0));
      }
      Simulation simulation(std::move(scenario));
      const auto time_ticks = [&] {
        Run run;
        for (int tick = 0; tick < 20; ++tick) {
          time_step(simulation, run);
        }
        return run;
      };
      time_ticks();
      fmt::print("  {:<8}{:<26}{:>8.3f} ns each\n", sticks ? "stuck" : "resting",
                 has_mover ? "with an actor that moves" : "",
                 figure_of(alternate({time_ticks}, runs).front(), &Run::nanoseconds).median);
    }
  }
}

}  // namespace projsim::bench
