#include <fmt/format.h>

#include <numeric>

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
  constexpr std::array kBlocks{"stone", "oak_fence", "oak_slab", "scaffolding"};
  std::string text = "solids { name: 'blocks' shape { voxels {";
  for (int i = 0; i < 150; ++i) {
    text += fmt::format(" blocks {{ block: '{}' at {{ x: {} y: {} z: {} }} }}",
                        kBlocks.at(random.below(kBlocks.size())), random.below(20), random.below(4),
                        random.below(20));
  }
  return text + "} } }";
}

/// Many plain shots, each with one thing that a short cut has to allow for, in an open field.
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
  for (std::uint64_t i = 0; i < 300; ++i) {
    text += fmt::format(
        "timeline {{ tick: {} fire {{ launcher: 'gun{}' position {} direction {} rewind: {}"
        " modifier {{ speed: {} }} }} }}",
        random.below(30), i % (1 + seed % 3 * 4) == 0 ? random.below(kTraits.size()) : seed % 2,
        xyz(somewhere(12)),
        xyz({random.between(-1, 1), random.between(-0.3, 0.2), random.between(-1, 1)}),
        i % 4 == 0 ? 0.2 : 0, random.scale(5, 900));
  }
  return text + "timeline { tick: 40 move { actor: 'actor1' position { y: 9 } seconds: 0.3 } }";
}

TEST_CASE("no short cut changes an event, a hash or a saved state") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    CHECK(require_same_without_shortcuts(load(field(seed)).scenario) > 250);
    CHECK(require_same_without_shortcuts(skirmish(seed)) > 30);
  }
}

TEST_CASE("outcomes are ordered as a stable sort would have them") {
  constexpr std::array<std::string_view, 3> kLaunchers{"b", "c", "a"};
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    std::vector<Outcome> outcomes(static_cast<std::size_t>(random.below(200)));
    const std::uint64_t times = std::uint64_t{1} << random.below(40);
    for (Outcome& outcome : outcomes) {
      const auto launcher = static_cast<std::size_t>(random.below(kLaunchers.size()));
      outcome.shot.launcher = static_cast<LauncherId>(launcher);
      outcome.shot.id = {kLaunchers.at(launcher),
                         Tick{random.integer(1)},
                         static_cast<std::uint32_t>(random.below(3)),
                         {static_cast<std::uint16_t>(random.below(2))}};
      outcome.time.raw = static_cast<std::int64_t>(1000 + random.below(times));
      outcome.is_timer = random.below(4) == 0;
    }
    std::vector<std::uint32_t> wanted(outcomes.size());
    std::iota(wanted.begin(), wanted.end(), 0U);
    std::stable_sort(wanted.begin(), wanted.end(), [&](std::uint32_t a, std::uint32_t b) {
      const auto rank = [](const Outcome& one) {
        return std::tuple(one.time.raw, one.is_timer, one.shot.id);
      };
      return rank(outcomes[a]) < rank(outcomes[b]);
    });
    REQUIRE(in_order(outcomes) == wanted);
  }
}

}  // namespace
}  // namespace projsim::test
