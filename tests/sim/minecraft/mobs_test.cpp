// How mobs shoot. The expected values are from the sources that docs/reference/systems/minecraft.md
// names.
#include <fmt/format.h>

#include <set>

#include "tests/support/catch.h"
#include "tests/support/minecraft.h"

namespace projsim::test {
namespace {

/// The mob stands at the origin, and aims at a player 16 blocks off and 2 up.
std::string mob_with(const std::string& id, const std::string& preset, const std::string& fields,
                     const std::string& bodies = {}) {
  return "imports: 'builtin:minecraft' " +
         in_world(mob(id, {}, "aim_target: 'player'") + mob("player", {0, 2, 16}, "health: 1000") +
                  bodies) +
         fmt::format("launchers {{ name: 'gun' extends: 'minecraft:{}' owner: '{}' {} }}", preset,
                     id, fields);
}

const std::string kFireOnce = "max_ticks: 0 timeline { fire { launcher: 'gun' } }";

TEST_CASE("each mob points at its own spot on the target, raised for the distance") {
  struct Shooter {
    std::string id;
    std::string preset;
    Real3 start;
    Real3 line;
    double speed;
  };
  for (const auto& [id, preset, start, line, speed] : std::vector<Shooter>{
           {"skeleton", "skeleton_bow", {0, 1.64, 0}, {0, 2.6 - 1.64 + 3.2, 16}, 1.6},
           {"pillager", "pillager_crossbow", {0, 1.5575, 0}, {0, 2.6 - 1.5575 + 3.2, 16}, 1.6},
           {"witch", "witch_throw", {0, 1.52, 0}, {0, 3.62 - 1.1 + 3.2, 16}, 0.75},
           {"llama", "llama_spit", {0, 1.6765, 0}, {0, 2.6 - 1.6765 + 3.2, 16}, 1.5},
           {"blaze", "blaze_volley", {0, 1.4, 0}, {0, 2.9 - 0.9, 16}, 0.1},
           {"ghast", "ghast_fireball", {0, 2.5, 4}, {0, 2.9 - 2.5, 12}, 0.1},
           {"breeze", "breeze_charge", {0, 1.185, 0}, {0, 2.54 - 1.185, 16}, 0.7}}) {
    CAPTURE(id);
    const Played run(mob_with(id, preset, "spread { triangular: 0 }") + kFireOnce);
    CHECK(vector_in(run.one("fire"), "position") == Near{start});
    CHECK(vector_in(run.one("fire"), "velocity") == Near{unit(line) * (20 * speed)});
  }
}

TEST_CASE("each mob's shots scatter by its own inaccuracy") {
  // A triangle from -1 to 1 has a variance of a sixth.
  const auto half_width = [](const std::string& id, const std::string& preset,
                             const auto& sideways) {
    const Played run(mob_with(id, preset, "count: 4000") + kFireOnce);
    double sum = 0;
    for (const LoggedEvent& event : run.all("fire")) {
      sum += std::pow(sideways(vector_in(event, "velocity")), 2);
    }
    return std::sqrt(6 * sum / 4000);
  };
  for (const auto& [id, preset, spread] : std::vector<std::tuple<std::string, std::string, double>>{
           {"skeleton", "skeleton_bow", 6 * 1.6},
           {"pillager", "pillager_crossbow", 6 * 1.6},
           {"witch", "witch_throw", 8 * 0.75},
           {"llama", "llama_spit", 10 * 1.5},
           {"breeze", "breeze_charge", 3 * 0.7}}) {
    CHECK(half_width(id, preset, [](Real3 v) { return v.x / 20 / 0.0172275; }) ==
          near(spread, spread * 0.04));
  }
  const double distance = std::hypot(16, 2);
  CHECK(half_width("blaze", "blaze_volley", [](Real3 v) { return 2 * v.x / v.y; }) ==
        near(2.297 * std::sqrt(distance) / 2, 0.2));
}

TEST_CASE("a mob that keeps attacking shoots at the game's pace") {
  using Ticks = std::vector<std::int64_t>;
  const auto ticks = [](const std::string& id, const std::string& preset, int last) {
    const Played run(
        mob_with(id, preset, "") +
        fmt::format("max_ticks: {} timeline {{ press {{ launcher: 'gun' action: 'attack' }} }}",
                    last));
    Ticks all;
    for (const LoggedEvent& event : run.all("fire")) {
      all.push_back(event.tick.count);
    }
    return all;
  };
  CHECK(ticks("skeleton", "skeleton_bow", 130) == Ticks{0, 60, 120});
  CHECK(ticks("witch", "witch_throw", 70) == Ticks{0, 60});
  CHECK(ticks("llama", "llama_spit", 70) == Ticks{0, 40});
  CHECK(ticks("ghast", "ghast_fireball", 90) == Ticks{20, 80});
  CHECK(ticks("blaze", "blaze_volley", 240) == Ticks{60, 66, 72, 238});
  CHECK(ticks("breeze", "breeze_charge", 90) == Ticks{15});
}

TEST_CASE("a skeleton's arrow deals the wiki's 3 to 5") {
  const Played run(mob_with("skeleton", "skeleton_bow", "count: 500",
                            "actors " + box("screen", {9, 9, 1}, {0, 0, 1.5})) +
                   "timeline { fire { launcher: 'gun' } }");
  std::set<double> damages;
  for (const LoggedEvent& event : run.all("hit")) {
    damages.insert(number_in(event, "damage"));
  }
  CHECK(damages == std::set<double>{3, 4, 5});
}

}  // namespace
}  // namespace projsim::test
