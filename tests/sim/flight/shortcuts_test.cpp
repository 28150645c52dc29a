#include <fmt/format.h>

#include "sim/flight/step_outcomes.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"
#include "tests/support/skirmish.h"

namespace projsim::test {
namespace {

/// Returns how many times something was met.
int require_same_without_shortcuts(const Scenario& scenario) {
  Simulation quick(scenario);
  Simulation thorough(scenario);
  thorough.take_no_shortcuts();
  int contacts = 0;
  while (quick.status() == Status::kRunning) {
    const TickReport report = quick.step();
    thorough.step();
    CAPTURE(report.tick.count);
    REQUIRE(quick.digest() == thorough.digest());
    for (const Event& event : report.events) {
      contacts += event.name() == "impact" || event.name() == "hit" ? 1 : 0;
    }
    if (report.tick.count % 16 == 0) {
      REQUIRE(quick.save() == thorough.save());
    }
  }
  REQUIRE(thorough.status() == quick.status());
  return contacts;
}

std::string hills(Random& random) {
  constexpr int kSide = 24;
  std::string text = "solids { name: 'hills' shape { mesh {";
  for (int i = 0; i < kSide * kSide; ++i) {
    const int row = i / kSide;
    text += " vertices " + xyz({1.0 * (i % kSide), random.between(0, 2), 1.0 * row});
    if (i % kSide > 0 && i > kSide) {
      text += fmt::format(" indices: [{0}, {1}, {2}, {1}, {3}, {2}]", i, i - 1, i - kSide,
                          i - kSide - 1);
    }
  }
  return text + "} } position { x: -30 z: -25 } rotation { y: 17 } }";
}

std::string blocks(Random& random) {
  constexpr std::array kBlocks{"stone",       "oak_fence", "oak_slab",
                               "scaffolding", "water",     "end_portal"};
  std::string text = "solids { name: 'blocks' shape { voxels {";
  for (int i = 0; i < 150; ++i) {
    text += fmt::format(" blocks {{ block: '{}' at {{ x: {} y: {} z: {} }} }}",
                        kBlocks.at(random.below(kBlocks.size())), random.below(20), random.below(4),
                        random.below(20));
  }
  return text + "} } }";
}

/// Many shots, each with one thing that a short cut has to allow for, in an open field.
std::string field(std::uint64_t seed) {
  constexpr std::array kTraits{
      "",
      "radius: 0.3",
      "actor_margin: 0.3",
      "frozen_poses: true",
      "filter { layers: 'odd' }",
      "filter { skip_solids: true }",
      "filter { hit_triggers: true }",
      "filter { ignore: 'hills' }",
      "pierce: true",
      "pool { size: 20 }",
      "explosion { radius: 3 damage: 5 }",
      "damage { miss_chance: 0.5 }",
      "damage { per_speed: 0.1 } movement { flying { step_order: [MOVE, ACCELERATE] } }",
      "movement { flying { step_order: [DRAG, MOVE, ACCELERATE] keep_per_tick: 0.99 } }",
      "impact { stick {} }",
      "impact { bounce { sliding_friction: 2 restitution: 0.1 } } radius: 0.1",
      "impact { bounce { drag: 0.5 } } frozen_poses: true",
      "ricochet { max_angle: 40 }",
      "penetration { power: 3 default_hardness: 1 }",
      "movement { flying { quadratic_drag: 0.004 linear_drag: 0.1 } }",
      "movement { flying { ballistics { table: G7 coefficient: 0.2 } } } max_distance: 25",
      "movement { flying { thrust: 30 burn_time: 0.3 gravity_after_distance: 5 } }",
      "movement { flying { in_water { fate: FLOATS } } } size: 0.5",
      "movement { hitscan { range: 90 } } pierce: true radius: 9 filter { skip_solids: true }",
      "max_distance: 12",
      "lifetime_dice: 0.5",
      "filter { hit_owner_later: true use_portals: true }",
      "effects { effect: 'dust' duration: 0.2 } callbacks { on: END name: 'over' }"};
  Random random(seed);
  const auto somewhere = [&](double height) {
    return Real3{random.between(-30, 30), random.between(0, height), random.between(-30, 30)};
  };
  std::string text = fmt::format("world {{ up {{ {}: 1 }}", seed % 3 == 2 ? "z" : "y") + kGround +
                     hills(random) + blocks(random);
  for (int i = 0; i < 60; ++i) {
    text += fmt::format(
        "solids {}",
        box(fmt::format("crate{}", i), Real3{2, 2, 2} + random.in_cube(1.5), somewhere(3),
            fmt::format("layer: '{}' rotation {}", i % 2 == 0 ? "even" : "odd",
                        xyz(random.in_cube(i % 3 == 0 ? 0 : 180)))));
  }
  for (int i = 0; i < 24; ++i) {
    text += fmt::format(
        "actors {}",
        ball(fmt::format("actor{}", i), 1.5, somewhere(3),
             "health: 30 " +
                 (seed % 2 == 0 ? "" : "motion { velocity " + xyz(random.in_cube(6)) + "}")));
  }
  text += "volumes " +
          box("zone", {9, 9, 9}, somewhere(0), seed % 4 == 3 ? "water {}" : "trigger {}") + "}";
  text +=
      "projectiles { name: 'base' lifetime: 1 damage { amount: 10 } movement { flying { gravity { "
      "y: -9 } } } }";
  for (std::size_t i = 0; i < kTraits.size(); ++i) {
    text += fmt::format(
        "projectiles {{ name: 'p{0}' extends: 'base' {1} }}"
        "launchers {{ name: 'gun{0}' projectile: 'p{0}' owner: '{2}' count: 2 spread {{ cone: 9 }} "
        "}}",
        i, kTraits.at(i), i % 3 == 0 ? "actor0" : "");
  }
  // With some seeds nearly all are of one type, so that neighbours share their step constants.
  for (std::uint64_t i = 0; i < 600; ++i) {
    text += fmt::format(
        "timeline {{ tick: {} fire {{ launcher: 'gun{}' position {} direction {} rewind: {}"
        " modifier {{ speed: {} }} }} }}",
        random.below(30), i % (1 + seed % 3 * 4) == 0 ? random.below(kTraits.size()) : seed % 2,
        xyz(somewhere(12)),
        xyz({random.between(-1, 1), random.between(-0.3, 0.2), random.between(-1, 1)}),
        i % 4 == 0 ? 0.2 : 0, random.scale(5, 900));
  }
  for (int i = 1; i < 12; ++i) {
    text +=
        fmt::format("timeline {{ tick: {} move {{ actor: 'actor{}' position {} seconds: 0.3 }} }}",
                    40 + i, i, xyz(somewhere(1)));
    text += fmt::format("timeline {{ tick: {} remove {{ actor: 'actor{}' }} }}", 35 + i, 12 + i);
  }
  return text;
}

TEST_CASE("no short cut changes an event, a hash or a saved state") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    CHECK(require_same_without_shortcuts(load(field(seed)).scenario) > 250);
    CHECK(require_same_without_shortcuts(skirmish(seed)) > 30);
  }
}

TEST_CASE("a new run of a scenario takes nothing from the run that it was made from") {
  const Scenario scenario = load(field(1)).scenario;
  Simulation first(scenario);
  run_through(first, 45);
  Simulation second = first.new_run();
  CHECK(second.next_tick() == Tick{});
  first = Simulation(skirmish(0));  // The second outlives the first.
  while (second.status() == Status::kRunning) {
    second.step();
  }
  CHECK(second.digest() == Played(scenario).digest());
}

TEST_CASE("a beam pierces a long row of actors in order, each at its near side") {
  std::string world = "world {";
  for (int i = 0; i < 60; ++i) {
    // Pairs stand in one place, where the tie goes by name. The list is in neither order.
    const int number = i * 7 % 60;
    const int place = number / 2;
    world += "actors " + ball(fmt::format("a{:02}", number), 0.25, {0, 0, 1.0 + place});
  }
  const Played run(world + wall_at(25.5) + "}" + one_shot("movement { hitscan {} } pierce: true"));
  const std::vector<LoggedEvent> hits = run.all("hit");
  REQUIRE(hits.size() == 50);
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const std::size_t place = i / 2;
    CHECK(hits[i].field("target") == fmt::format("a{:02}", i));
    CHECK(std::abs(vector_in(hits[i], "position").z - (0.75 + static_cast<double>(place))) < 1e-6);
  }
  CHECK(std::abs(vector_in(run.one("impact"), "position").z - 25.5) < 1e-6);
}

TEST_CASE("each strike of a tick finds the nearest projectile that is left") {
  Random random(3);
  std::string text =
      "projectiles { name: 'ball' speed: 0 size: 0.5 lifetime: 0.1 when_struck { destroy {} } } "
      "launchers { name: 'gun' projectile: 'ball' }";
  std::string world = "world {";
  std::vector<Real3> centres;
  std::vector<double> wanted;
  for (int i = 0; i < 200; ++i) {
    // Most shots come before the first strike, and the rest between the strikes.
    const Real3 place = random.in_cube(20);
    text += "timeline { fire { launcher: 'gun' position " + xyz(place) + "} }";
    centres.push_back(place + Real3{0, 0.25, 0});
    if (i < 120) {
      continue;
    }
    const Real3 eyes = random.in_cube(20);
    world += "actors " + ball(fmt::format("a{}", i), 0.1, eyes, "eye_height: 0");
    text += fmt::format("timeline {{ strike {{ actor: 'a{}' reach: 5 }} }}", i);
    const auto distance_to = [&](Real3 centre) {
      const auto gap = [](double offset) { return std::max(std::abs(offset) - 0.25, 0.0); };
      return norm(Real3{gap(centre.x - eyes.x), gap(centre.y - eyes.y), gap(centre.z - eyes.z)});
    };
    const auto nearest = std::min_element(centres.begin(), centres.end(), [&](Real3 a, Real3 b) {
      return distance_to(a) < distance_to(b);
    });
    wanted.push_back(distance_to(*nearest));
    if (wanted.back() <= 5) {
      centres.erase(nearest);
    }
  }
  const Played run(world + "}" + text);
  const std::vector<LoggedEvent> strikes = run.all("strike");
  REQUIRE(strikes.size() == wanted.size());
  CHECK(centres.size() < 180);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    CHECK(std::abs(number_in(strikes[i], "distance") - wanted[i]) < 1e-5);
  }
}

TEST_CASE("outcomes are ordered as a stable sort would have them") {
  constexpr std::array<std::string_view, 3> kLaunchers{"b", "c", "a"};
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    std::vector<Projectile> projectiles(1 + static_cast<std::size_t>(random.below(100)));
    for (Projectile& projectile : projectiles) {
      const auto launcher = static_cast<std::size_t>(random.below(kLaunchers.size()));
      projectile.shot.launcher = static_cast<LauncherId>(launcher);
      projectile.shot.id = {kLaunchers.at(launcher),
                            Tick{random.integer(1)},
                            static_cast<std::uint32_t>(random.below(3)),
                            {static_cast<std::uint16_t>(random.below(2))}};
    }
    std::vector<Outcome> outcomes(static_cast<std::size_t>(random.below(200)));
    const std::uint64_t times = std::uint64_t{1} << random.below(40);
    std::vector<Outcome*> sorted;
    for (Outcome& outcome : outcomes) {
      outcome.projectile = &projectiles[static_cast<std::size_t>(random.below(projectiles.size()))];
      outcome.time.raw = static_cast<std::int64_t>(1000 + random.below(times));
      outcome.is_timer = random.below(4) == 0;
      if (!sorted.empty() && random.below(3) == 0) {
        outcome = *sorted.back();
      }
      sorted.push_back(&outcome);
    }
    std::vector<Outcome*> wanted = sorted;
    std::stable_sort(wanted.begin(), wanted.end(), [](const Outcome* a, const Outcome* b) {
      const auto rank = [](const Outcome* one) {
        return std::tuple(one->time.raw, one->is_timer, one->shot().id);
      };
      return rank(a) < rank(b);
    });
    sort_outcomes(sorted);
    REQUIRE(sorted == wanted);
  }
}

}  // namespace
}  // namespace projsim::test
