#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::string dummy(const std::string& more = "", double z = 11) {
  return "world { actors " + ball("dummy", 1, {0, 0, z}, more) + "}";
}

double damage_of(const std::string& text) { return number_in(Played(text).one("hit"), "damage"); }

TEST_CASE("damage falls off with distance, grows with speed, and passes through a profile") {
  CHECK(damage_of(
            dummy() +
            one_shot("speed: 50 damage { amount: 80 falloff { start: 5 end: 25 least: 0.2 } }")) ==
        near(80 * (1 - 0.8 / 4), 1e-6));
  CHECK(damage_of(dummy() + one_shot("speed: 50 damage { amount: 1 per_speed: 2 }")) == near(101));
  const std::string profiles = dummy(
      "profiles { name: 'open' multiplier: 0.5 elements { key: 'fire' value: 3 } } profiles { "
      "name: 'shield' multiplier: 0 }");
  CHECK(damage_of(profiles + one_shot("speed: 50 damage { amount: 10 element: 'fire' }")) == 15);
  CHECK(damage_of(profiles + one_shot("speed: 50 damage { amount: 10 element: 'ice' }")) == 5);
  const Played blocked(profiles + one_shot("speed: 50 damage { amount: 10 }") +
                       "timeline { tick: 3 set_profile { actor: 'dummy' profile: 'shield' } }");
  CHECK(blocked.one("profile").field("name") == "shield");
  CHECK(number_in(blocked.one("hit"), "damage") == 0);
}

TEST_CASE("criticals and misses come at their rates, and no other shot moves a shot's roll") {
  const std::string gun =
      dummy() +
      "projectiles { name: 'p' movement { hitscan {} } damage { amount: 1 critical_chance: 0.25 "
      "critical_multiplier: 3 miss_chance: 0.1 } }"
      "launchers { name: 'gun' projectile: 'p' } launchers { name: 'a' projectile: 'p' }"
      "timeline { times: 4000 fire { launcher: 'gun' } }";
  const auto rolls = [](const Played& run) {
    std::string text;
    for (const LoggedEvent& hit : run.all("hit")) {
      text += hit.projectile.starts_with("gun") ? hit.field("damage") : "";
    }
    return text;
  };
  const std::string plain = rolls(Played(gun));
  // Each within four standard deviations.
  CHECK(std::abs(std::count(plain.begin(), plain.end(), '0') - 400) < 76);
  CHECK(std::abs(std::count(plain.begin(), plain.end(), '3') - 900) < 106);
  CHECK((rolls(Played(gun + "timeline { times: 99 fire { launcher: 'a' } }")) == plain));
  CHECK((rolls(Played(gun + "seed: 1")) != plain));
}

TEST_CASE("a piercing shot hits each actor once, and a miss stops it") {
  const std::string row =
      "world { actors " + ball("b", 1, {0, 0, 4}) + "actors " + ball("a", 1, {0, 0, 5}) + "}";
  const Played slow(row + one_shot("speed: 1 pierce: true max_distance: 7"));
  REQUIRE(slow.all("hit").size() == 2);
  CHECK(slow.all("hit")[0].field("target") == "b");
  CHECK(vector_in(slow.one("end"), "position") == Near{{0, 0, 7}, 1e-6});
  CHECK(Played(row + one_shot("speed: 900 pierce: true damage { miss_chance: 1 }"))
            .one("hit")
            .field("missed") == "true");
}

TEST_CASE("each force mode gives the change of velocity that Unity's does") {
  for (const auto& [mode, speed] : {std::pair("IMPULSE", 30.0),
                                    {"VELOCITY_CHANGE", 120},
                                    {"FORCE", 0.5},
                                    {"ACCELERATION", 2}}) {
    const Played run(dummy("mass: 4") +
                     one_shot(fmt::format(
                         "speed: 50 push {{ force {{ min: 60 }} multiplier: 2 mode: {} }}", mode)));
    CHECK(vector_in(run.one("push"), "velocity") == Near{{0, 0, speed}});
  }
  const double drawn =
      vector_in(Played(dummy("mass: 1") + one_shot("speed: 50 push { force { min: 5 max: 6 } }"))
                    .one("push"),
                "velocity")
          .z;
  CHECK((5 < drawn && drawn < 6));
  CHECK(Played(dummy() + one_shot("speed: 50 push { force { min: 5 } }")).all("push").empty());
}

TEST_CASE("a pushed actor really moves, by v² / 2a, and a rewound shot meets it on its way") {
  const std::string text =
      dummy("mass: 1 friction: 4") + one_shot("movement { hitscan {} } push { force { min: 8 } }") +
      "timeline { tick: 150 fire { launcher: 'gun' modifier { clear: 'push' } } }"
      "timeline { tick: 90 fire { launcher: 'gun' rewind: 0.5 modifier { clear: 'push' } } }";
  const Played run(text);
  CHECK(vector_in(run.one("hit", "gun@150"), "position").z == near(10 + 8, 1e-6));
  CHECK(vector_in(run.one("hit", "gun@90"), "position").z == near(10 + 8 - 2, 1e-6));
}

TEST_CASE("a hit brings a reaction, an interaction and a hit stop") {
  const auto hit = [](const std::string& shot) {
    return Played("world { actors { name: 'me' } actors " +
                  ball("dummy", 1, {0, 0, 5}, "reaction: 'flinch' interactable { interactor: 7 }") +
                  "}" + one_shot("speed: 50 " + shot, "owner: 'me'"));
  };
  CHECK(hit("").one("reaction").field("name") == "flinch");
  CHECK(hit("reaction: 'fall'").one("reaction").field("name") == "fall");
  CHECK(hit("interactor: 7").one("interact").field("interactor") == "7");
  CHECK(hit("interactor: 8").all("interact").empty());
  CHECK(hit("hit_stop { time: 0.5 speed: 0.25 }").one("hit_stop").details ==
        "target=me seconds=0.5 speed=0.25");
  CHECK(hit("interactor: 7 damage { miss_chance: 1 }").all("reaction").empty());
}

TEST_CASE("a trigger counts only if the launcher says so, unless the projectile keeps its values") {
  const auto impacts = [](const std::string& shot, const std::string& launcher) {
    return Played("world { volumes " + ball("zone", 1, {0, 0, 5}, "trigger {}") + "}" +
                  one_shot("speed: 50 " + shot, launcher))
        .all("impact")
        .size();
  };
  CHECK(impacts("", "") == 0);
  CHECK(impacts("", "hit_triggers: true") == 1);
  CHECK(impacts("keep_values: true", "hit_triggers: true") == 0);
}

TEST_CASE("a surface has its own effect or else the first, which is released after its duration") {
  const auto shoot = [](const std::string& material) {
    return Played("materials { name: 'ice' } materials { name: 'mud' } world {" +
                  wall_at(1, "wall", "material: '" + material + "'") + "}" +
                  one_shot("speed: 60 effects { effect: 'dust' } effects { material: 'ice' effect: "
                           "'chips' duration: 2 sound: 'crack' pitch { min: 2 max: 3 } }"));
  };
  const Played mud = shoot("mud");
  CHECK(mud.one("effect").field("name") == "dust");
  CHECK(mud.all("effect_end").empty());
  const Played ice = shoot("ice");
  CHECK(ice.one("effect_end").tick.count == 1 + 120);
  CHECK(number_in(ice.one("sound"), "volume") == 1);
  CHECK(number_in(ice.one("sound"), "pitch") == near(2.5, 0.5));
}

TEST_CASE("a splash falls off to the nearest point of each shape") {
  const std::string pole =
      "actors { name: 'c' shape { capsule { radius: 1 height: 9 } } position { x: -3 y: 2 } }";
  const Played run("world { actors " + box("a", {2, 2, 2}, {4, 5, 0}) + "actors " +
                   mesh_box("b", {2, 2, 2}, {0.3, -2, 0}) + pole + "actors " +
                   ball("d", 1, {0, 0, 11.001}) + "}" +
                   one_shot("lifetime: 0.1 explosion { radius: 10 damage: 100 }"));
  REQUIRE(run.all("splash").size() == 3);
  CHECK(number_in(run.all("splash")[0], "damage") == near(50, 1e-6));
  CHECK(number_in(run.all("splash")[1], "damage") == near(90, 1e-6));
  CHECK(number_in(run.all("splash")[2], "damage") == near(80, 1e-6));
}

TEST_CASE("a floor of tiles does not shield, and neither a joint nor a mesh floor leaks") {
  const std::string rocket = one_shot("speed: 40 explosion { radius: 9 damage: 1 }",
                                      "position { y: 3 } direction { y: -1 }");
  const std::string tiles = "solids " + box("t1", {4, 1, 4}, {0, -0.5, 0}) + "solids " +
                            box("t2", {4, 1, 4}, {0, -0.5, 4});
  const std::string soldier = "actors " + box("soldier", {1, 2, 1}, {0, 1, 5});
  CHECK(Played("world {" + tiles + soldier + "}" + rocket).all("splash").size() == 1);
  const std::string gate =
      "solids " + box("l", {2, 9, 1}, {-1, 0, 3}) + "solids " + box("r", {2, 9, 1}, {1, 0, 3});
  CHECK(Played("world {" + tiles + soldier + gate + "}" + rocket).all("splash").empty());
  CHECK(Played("world { solids " + mesh_box("cellar", {9, 4, 9}, {0, -2, 0}) + "actors " +
               ball("rat", 1, {1, -2, 0}) + "}" + rocket)
            .all("splash")
            .empty());
}

TEST_CASE("a rocket hurts its owner by a share, and throws them by its impulse") {
  const Played run(
      "world {" + kGround + "actors " + ball("me", 1, {0, 2, 0}, "mass: 50") + "}" +
      one_shot("speed: 40 explosion { radius: 4 damage: 100 owner_multiplier: 0.5 knockback: 400 }",
               "owner: 'me' direction { y: -1 }"));
  CHECK(number_in(run.one("splash"), "damage") == near(37.5, 1e-6));
  CHECK(vector_in(run.one("push"), "velocity") == Near{{0, 6, 0}, 1e-6});
}

TEST_CASE("a proximity fuse goes off at its radius, once it is armed, in flight or stuck") {
  const std::string passer = "world { actors " + ball("foe", 1, {3, 0, 10}) + "}";
  const Played shell(passer + one_shot("speed: 500 proximity { radius: 4 }"));
  CHECK(shell.one("end").field("reason") == "proximity");
  CHECK(vector_in(shell.one("end"), "position") == Near{{0, 0, 6}, 1e-6});
  CHECK(Played(passer + one_shot("speed: 500 proximity { radius: 4 arm_time: 0.1 }"))
            .one("end")
            .field("reason") == "lifetime");
  const Played mine("world {" + wall_at(1) + "actors " +
                    ball("foe", 1, {-10, 0, 1}, "motion { velocity { x: 2 } }") + "}" +
                    one_shot("speed: 60 impact { stick {} } proximity { radius: 2 }"));
  CHECK(real(mine.one("end").time) == near(3.5, 1e-6));
}

TEST_CASE("children are numbered under their parent, and fill their cone evenly") {
  const Played run(
      "projectiles { name: 'bit' speed: 1 lifetime: 0.02 } projectiles { name: 'bomb' lifetime: "
      "0.1 spawns { projectile: 'bit' count: 2000 cone: 60 toward: UP } }"
      "world {" +
      wall_at(1) + "}" +
      one_shot("speed: 10 impact { stop {} life_after: 1 } spawns { projectile: 'bit' } spawns { "
               "projectile: 'bomb' on: IMPACT toward: NORMAL speed: 3 inherit_velocity: 0.1 }"));
  CHECK(run.one("fire", "gun@0/2").tick.count == 6);
  CHECK(vector_in(run.one("fire", "gun@0/2"), "velocity") == Near{{0, 0, -2}});
  CHECK(run.one("fire", "gun@0/1").tick.count == 66);
  Real3 sum;
  for (const LoggedEvent& fire : run.all("fire")) {
    if (fire.projectile.starts_with("gun@0/2/")) {
      REQUIRE(vector_in(fire, "velocity").y >= 0.5 - 1e-9);
      sum = sum + vector_in(fire, "velocity");
    }
  }
  CHECK(sum * (1.0 / 2000) == Near{{0, 0.75, 0}, 0.04});
}

TEST_CASE("a child that is larger than its parent starts clear of the surface") {
  const Played run("projectiles { name: 'ball' radius: 0.5 speed: 1 } world {" + wall_at(1) + "}" +
                   one_shot("speed: 10 spawns { projectile: 'ball' toward: NORMAL }"));
  CHECK(run.all("impact", "gun@0/1").empty());
}

TEST_CASE("a bomb that sticks with rewind then bursts in the present") {
  const Played run(
      dummy("motion { velocity { x: 10 } }") +
      "projectiles { name: 'p' speed: 600 impact { stick {} life_after: 1 } explosion { radius: 1 "
      "damage: 10 } } launchers { name: 'gun' projectile: 'p' }"
      "timeline { tick: 60 fire { launcher: 'gun' position { x: 5.1 } rewind: 0.5 } }");
  CHECK(number_in(run.one("splash"), "damage") == near(10, 1e-5));
}

}  // namespace
}  // namespace projsim::test
