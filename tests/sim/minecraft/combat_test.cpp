// Critical arrows, immunity, knock-back, shields and enchantments. The expected values are from the
// sources that docs/reference/systems/minecraft.md names.
#include <fmt/format.h>

#include <set>

#include "tests/support/catch.h"
#include "tests/support/minecraft.h"

namespace projsim::test {
namespace {

/// A weapon without spread that a player holds at the origin. Its shots fly level, at a steady
/// speed.
std::string weapon(const std::string& preset, const std::string& targets,
                   const std::string& fields = {}) {
  return "imports: 'builtin:minecraft' " + in_world(kGround + mob("player", {}) + targets) +
         fmt::format(
             "launchers {{ name: 'gun' extends: 'minecraft:{}' owner: 'player' spread {{ "
             "triangular: 0 }} "
             "position {{ y: 0.3 }} {} }}",
             preset, fields);
}

std::string shot_at(int tick, const std::string& fields = {}) {
  return fmt::format("timeline {{ tick: {} fire {{ launcher: 'gun' {} }} }}", tick, fields);
}

std::string held(const std::string& launcher, const std::string& action, int ticks) {
  return fmt::format(
      "timeline {{ press {{ launcher: '{0}' action: '{1}' }} }}"
      "timeline {{ tick: {2} release {{ launcher: '{0}' action: '{1}' }} }}",
      launcher, action, ticks);
}

std::vector<double> damages_in(const Played& run, std::string_view event = "hit") {
  std::vector<double> all;
  for (const LoggedEvent& one : run.all(event)) {
    all.push_back(number_in(one, "damage"));
  }
  return all;
}

using Damages = std::vector<double>;
const std::string kNoCritical = " damage { critical_chance: 0 } ";
const std::string kDummy = "actors " + box("dummy", {9, 9, 1}, {0, 0, 2});

/// Returns where an actor is at each tick of a run.
std::vector<Real3> path_of(const std::string& text, const std::string& actor) {
  const std::string probe = fmt::format(
      "projectiles {{ name: 'probe' lifetime: 0.05 filter {{ skip_actors: true skip_solids: true "
      "}} }}"
      "launchers {{ name: 'probe' projectile: 'probe' owner: '{}' }}"
      "timeline {{ every: 1 times: 60 fire {{ launcher: 'probe' }} }}",
      actor);
  const Played run(text + probe);
  std::vector<Real3> path;
  for (const LoggedEvent& event : run.all("fire")) {
    if (event.field("type") == "probe") {
      path.push_back(vector_in(event, "position"));
    }
  }
  return path;
}

double peak_of(const std::vector<Real3>& path) {
  return std::max_element(path.begin(), path.end(), [](Real3 a, Real3 b) { return a.y < b.y; })->y;
}

TEST_CASE("a full bow deals 6 to 10, and a crossbow 7 to 11, evenly") {
  for (const auto& [preset, least] : {std::pair("bow", 6), {"crossbow", 7}}) {
    const Damages all = damages_in(Played(weapon(preset, kDummy, "count: 2000") + shot_at(0)));
    CHECK(std::set(all.begin(), all.end()).size() == 5);
    for (int damage = least; damage < least + 5; ++damage) {
      CHECK(static_cast<double>(std::count(all.begin(), all.end(), damage)) ==
            near(400, 3.3 * std::sqrt(2000 * 0.16)));
    }
  }
}

TEST_CASE("only a bow that is drawn for 20 ticks is critical, and a dispenser never is") {
  const auto is_critical = [](const std::string& text) {
    return Played(text).one("hit").field("critical") == "true";
  };
  CHECK(is_critical(weapon("bow", kDummy) + held("gun", "draw", 20)));
  CHECK_FALSE(is_critical(weapon("bow", kDummy) + held("gun", "draw", 19)));
  CHECK_FALSE(is_critical(weapon("dispenser", kDummy) + shot_at(0)));
}

TEST_CASE("an arrow that has been in a block is no longer critical") {
  const Played run(
      weapon("bow", "solids " + box("roof", {1, 1, 1}, {5, 9, 0}) + mob("pig", {5, 0, 0})) +
      shot_at(0, "position { x: 5 y: 7 } direction { y: 1 }") +
      "timeline { tick: 5 set_active { name: 'roof' active: false } }");
  CHECK(run.one("hit").field("critical") != "true");
}

TEST_CASE("Power gives the wiki's damages for a full draw") {
  const std::array least{9, 11, 12, 14, 15};
  for (std::size_t level = 1; level <= 5; ++level) {
    const Damages all = damages_in(Played(
        weapon("bow", kDummy, fmt::format("count: 400 mixins: 'minecraft:power_{}'", level)) +
        shot_at(0)));
    CHECK(*std::min_element(all.begin(), all.end()) == least.at(level - 1));
    CHECK(*std::max_element(all.begin(), all.end()) ==
          std::array{14, 17, 19, 22, 23}.at(level - 1));
  }
}

TEST_CASE(
    "for ten ticks a mob takes only what exceeds its last hit, and a refused arrow rebounds") {
  const auto run = [](int tick, double speed) {
    return Played(weapon("bow", mob("iron_golem", {0, 0, 1.5}), kNoCritical) + shot_at(0) +
                  shot_at(tick, fmt::format("modifier {{ speed: {} }}", speed)));
  };
  const Played refused = run(9, 60);
  CHECK(damages_in(refused) == Damages{6, 0});
  CHECK(vector_in(refused.one("bounce"), "velocity") ==
        Near{vector_in(refused.one("hit", "gun@9"), "velocity") * -0.1});
  CHECK(refused.one("impact").field("target") == "ground");
  CHECK(damages_in(run(10, 60)) == Damages{6, 6});
  CHECK(run(10, 60).all("bounce").empty());
  CHECK(damages_in(run(5, 100)) == Damages{6, 4});
  CHECK(run(0, 60).all("bounce").size() == 1);
}

TEST_CASE("a larger hit does not restart the immunity") {
  const Played run(weapon("bow", mob("iron_golem", {0, 0, 1.5}), kNoCritical) + shot_at(0) +
                   shot_at(9, "modifier { speed: 100 }") + shot_at(10));
  CHECK(damages_in(run) == Damages{6, 4, 6});
}

TEST_CASE("a hit knocks back by 0.4, and lifts only what is on the ground") {
  const auto push = [](const std::string& target, const std::string& fields = {}) {
    const Played run(weapon("bow", target, kNoCritical + fields) + shot_at(0));
    return run.all("push").empty() ? Real3{} : vector_in(run.one("push"), "velocity") * 0.05;
  };
  CHECK(push(mob("zombie", {0, 0, 2})) == Near{{0, 0.4, 0.4}});
  CHECK(push(mob("blaze", {0, 0, 2}), "projectile: 'minecraft:small_fireball'") == Near{{}});
  CHECK(push(mob("zombie", {0, 0.2, 2})) == Near{{0, 0, 0.4}});
  CHECK(push(mob("zombie", {0, 0, 2}, "knockback_resistance: 0.25")) == Near{{0, 0.3, 0.3}});
  CHECK(push(mob("iron_golem", {0, 0, 2}), "mixins: 'minecraft:punch_2'") == Near{{}});
  CHECK(push(mob("zombie", {0, 0, 2}), "mixins: 'minecraft:punch_1'") == Near{{0, 0.5, 1}});
  CHECK(push(mob("zombie", {0, 0, 2}), "mixins: 'minecraft:punch_2'") == Near{{0, 0.5, 1.6}});
  CHECK(push(mob("zombie", {0, 0, 2}), "projectile: 'minecraft:snowball'") == Near{{0, 0.4, 0.4}});
  CHECK(push("actors { name: 'alex' extends: 'minecraft:player' position { z: 2 } }",
             "projectile: 'minecraft:snowball'") == Near{{}});
}

TEST_CASE("a second knock-back halves the speed that is left") {
  const Played run(
      weapon("bow", mob("zombie", {0, 0.2, 2}, "immunity: 0 gravity: 0"), kNoCritical) +
      shot_at(0) + shot_at(1));
  CHECK(vector_in(run.all("push").at(1), "velocity") == Near{{0, 0, 8 - 8 * 0.91 / 2}});
}

TEST_CASE("a mob that is thrown up at 0.42 rises by the game's jump of 1.2522") {
  const std::string text =
      weapon("bow", mob("zombie", {0, 0, 2}), "modifier { knockback { speed: 8.4 max_lift: 9 } }") +
      shot_at(0);
  const std::vector<Real3> path = path_of(text, "zombie");
  CHECK(peak_of(path) == near(1.2522, 1e-4));
  // One tick on the ground, 11 more in the air, and then a slide until it is below 0.003 a tick.
  double distance = 0;
  double speed = 0.42;
  for (int tick = 0; speed >= 0.003; ++tick) {
    distance += speed;
    speed *= tick == 0 || tick > 11 ? 0.546 : 0.91;
  }
  CHECK(path.back() == Near{{0, 0, 2 + distance}, 1e-4});
}

TEST_CASE("a wind charge at the feet lifts a player on the ground by 1.093 a tick") {
  const std::string text =
      in_world(kGround + mob("player", {}, "on_ground: true")) +
      game_shot("wind_charge", "", "owner: 'player' position { y: 1.52 } direction { y: -1 }");
  CHECK(vector_in(Played(text).one("push"), "velocity") == Near{{0, 20 * 1.093, 0}, 0.01});
  double height = 0;
  double speed = 1.22 * (1 - 0.25 / 2.4);
  while (speed > 0) {
    height += speed;
    speed = (speed - 0.08) * 0.98;
  }
  CHECK(peak_of(path_of(text, "player")) == near(height, 1e-4));
}

TEST_CASE("a shield blocks from in front after five ticks, but not a piercing arrow") {
  const auto run = [](double yaw, int tick, const std::string& fields = {}) {
    return Played(weapon("crossbow",
                         fmt::format("actors {{ name: 'alex' extends: 'minecraft:player' position "
                                     "{{ z: 2 }} rotation {{ y: {} }} }}",
                                     yaw),
                         kNoCritical + fields) +
                  "launchers { name: 'shield' extends: 'minecraft:shield' owner: 'alex' }" +
                  held("shield", "block", 20) + shot_at(tick));
  };
  const Played blocked = run(180, 5);
  CHECK(damages_in(blocked) == Damages{0});
  CHECK(blocked.all("push").empty());
  CHECK(blocked.all("bounce").size() == 1);
  CHECK(
      damages_in(
          run(180, 5, "projectile: 'minecraft:splash_potion' modifier { explosion { damage: 6 } }"),
          "splash")
          .front() == 6);
  CHECK(damages_in(run(95, 5)) == Damages{0});
  CHECK(damages_in(run(85, 5)) == Damages{7});
  CHECK(damages_in(run(180, 3)) == Damages{7});
  CHECK(damages_in(run(180, 21)) == Damages{7});
  CHECK(damages_in(run(180, 5, "mixins: 'minecraft:piercing_1'")) == Damages{7});
}

TEST_CASE(
    "Flame burns for the wiki's 4 more damage, unless water or the mob's nature prevents it") {
  const auto burns = [](const std::string& targets) {
    return damages_in(
        Played(weapon("bow", targets, "mixins: 'minecraft:flame'" + kNoCritical) + shot_at(0)),
        "damage");
  };
  CHECK(burns(mob("iron_golem", {0, 0, 5})) == Damages{0, 1, 1, 1, 1});
  CHECK(burns(mob("blaze", {0, 0, 5})).empty());
  CHECK(burns(mob("iron_golem", {0, 0, 8}) + filled("water", {-1, 0, 2}, {0, 0, 3})).empty());
  CHECK(burns(mob("iron_golem", {0, 0, 2}) + filled("water", {-1, 0, 2}, {0, 0, 3})).empty());
}

TEST_CASE("Piercing hurts one more than its level, and ends on the next") {
  std::string row;
  for (int i = 0; i < 6; ++i) {
    row += "actors " + box(fmt::format("a{}", i), {9, 9, 0.1}, {0, 0, 1 + 0.4 * i});
  }
  for (std::size_t level = 1; level <= 4; ++level) {
    const Played run(weapon("crossbow", row,
                            fmt::format("mixins: 'minecraft:piercing_{}'", level) + kNoCritical) +
                     shot_at(0));
    CHECK(damages_in(run) == Damages(level + 1, 7));
    CHECK(vector_in(run.one("end"), "position").z ==
          near(0.95 + 0.4 * static_cast<double>(level + 1)));
  }
}

TEST_CASE(
    "Multishot fires three at 0 and ±10° for one round, and only the middle one is picked up") {
  const Played run(weapon("crossbow", wall_at(2), "mixins: 'minecraft:multishot'") + shot_at(0) +
                   "timeline { tick: 2 move { actor: 'player' position { z: 1.5 } } }");
  const std::vector<LoggedEvent> fired = run.all("fire");
  REQUIRE(fired.size() == 3);
  for (std::size_t i = 0; i < 3; ++i) {
    CHECK(vector_in(fired[i], "velocity") ==
          Near{turned_about({0, 0, 63}, {0, 1, 0}, 10.0 * static_cast<double>(i) - 10)});
  }
  CHECK(run.one("pickup").field("projectile") == fired[1].field("projectile"));
  CHECK(run.one("pickup").tick.count - run.all("impact").front().tick.count == 7);
}

TEST_CASE("picking up an arrow does not load a crossbow") {
  const Played run(weapon("crossbow", wall_at(1)) + shot_at(0) + shot_at(20));
  CHECK(run.all("pickup").size() == 1);
  CHECK(run.one("dry_fire").tick.count == 20);
}

TEST_CASE("Quick Charge takes five ticks off for each level") {
  for (int level = 1; level <= 3; ++level) {
    const Played run(
        weapon("crossbow", "", fmt::format("mixins: 'minecraft:quick_charge_{}'", level)) +
        shot_at(0) + held("gun", "load", 30));
    CHECK(run.one("reload").tick.count == 25 - 5 * level);
  }
}

TEST_CASE("Impaling adds 2.5 a level against aquatic mobs alone") {
  const auto damage = [](const std::string& id) {
    return damages_in(Played(
        weapon("trident", mob(id, {0, 0, 2}), "mixins: 'minecraft:impaling_3'") + shot_at(0)));
  };
  CHECK(damage("guardian") == Damages{15.5});
  CHECK(damage("zombie") == Damages{8});
}

TEST_CASE("Projectile Protection takes 8% a level off a hit, and nothing off a blast") {
  const std::string target =
      mob("zombie", {0, 0, 2}, "mixins: 'minecraft:projectile_protection_4' immunity: 0");
  CHECK(damages_in(Played(weapon("bow", target, kNoCritical) + shot_at(0))).at(0) ==
        near(6 * 0.68));
  const auto blast = [](const std::string& victim) {
    return damages_in(
        Played(weapon("throw", victim, "projectile: 'minecraft:fireball'") + shot_at(0)), "splash");
  };
  CHECK(blast(target) == blast(mob("zombie", {0, 0, 2}, "immunity: 0")));
}

TEST_CASE("a trident rebounds by (-0.01, -0.1, -0.01) of its velocity") {
  const std::string text =
      in_world(mob("iron_golem", {0, -1, 2})) +
      game_shot("trident", "movement { flying { gravity {} keep_per_tick: 1 } }",
                "direction { y: 3 z: 4 }");
  CHECK(seen_at(text, 1).velocity == Near{{0, -3, -0.4}});
}

TEST_CASE("Loyalty brings a trident back through blocks by the game's rule") {
  for (int level = 1; level <= 3; ++level) {
    const std::string text =
        weapon("trident",
               wall_at(9) + "solids " + box("screen", {9, 9, 1}, {0, 0, 5}, "active: false"),
               fmt::format("mixins: 'minecraft:loyalty_{}'", level)) +
        shot_at(0, "position { y: 4 }") +
        "timeline { tick: 6 set_active { name: 'screen' active: true } }" + shot_at(99);
    const Played run(text + "max_ticks: 99");
    const std::int64_t start = run.one("recall").tick.count;
    CHECK(start - run.one("impact").tick.count == 6);
    Real3 place = vector_in(run.one("impact"), "position");
    Real3 velocity{};
    for (int tick = 0; tick < 8; ++tick) {
      const Real3 gap = Real3{0, 1.62, 0} - place;
      velocity = velocity * 0.95 + unit(gap) * (0.05 * level);
      place = place + Real3{0, gap.y * 0.015 * level, 0} + velocity;
      velocity = velocity * 0.99;
    }
    CHECK(seen_at(text, start + 7).position == Near{place, 1e-5});
    CHECK(run.one("pickup").field("target") == "player");
    CHECK(run.all("fire").size() == 2);
  }
}

TEST_CASE("Riptide throws a wet player along their look, and no trident") {
  const auto run = [](int level, const std::string& water, int ticks) {
    return Played(
        weapon("trident", water,
               fmt::format("mixins: 'minecraft:riptide_{}' facing {{ pitch: -30 }}", level)) +
        held("gun", "draw", ticks));
  };
  const std::string pool = filled("water", {-1, 0, -1}, {});
  for (int level = 1; level <= 3; ++level) {
    const Played wet = run(level, pool, 10);
    CHECK(vector_in(wet.one("push"), "velocity") ==
          Near{Real3{0, 0.5, std::sqrt(0.75)} * (15.0 + 15 * level)});
    CHECK(wet.one("mode_end").tick.count == 30);
    CHECK(wet.all("fire").empty());
  }
  CHECK(run(1, pool, 9).all("push").empty());
  CHECK(run(1, "", 10).all("push").empty());
}

}  // namespace
}  // namespace projsim::test
