// What each game system documents, as its preset does it.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

Played with(const std::string& preset, const std::string& world, const std::string& projectile,
            const std::string& launcher = {}) {
  return Played("imports: 'builtin:" + preset + "' world {" + world + "}" +
                one_shot(projectile, launcher));
}

std::string callbacks_of(const Played& run) {
  std::string names;
  for (const LoggedEvent& event : run.all("callback")) {
    names.append(event.field("name")).append(event.field("completed").empty() ? " " : "! ");
  }
  return names;
}

TEST_CASE(
    "a rewound shot meets a turning rig as it was, within the history and not before time 0") {
  const auto part_hit = [](int tick, double rewind, const std::string& world = "") {
    const Played run(
        "imports: 'builtin:hindsight' world { " + world +
        " actors { name: 'a' extends: 'hindsight:R6' position { z: 9 }"
        "motion { keyframes { time: 0 } keyframes { time: 2 } keyframes { time: 2.5 rotation { y: "
        "180 } } } } }"
        "launchers { name: 'gun' projectile: 'hindsight:hitscan' position { x: 1.5 } }" +
        fmt::format("timeline {{ tick: {} fire {{ launcher: 'gun' rewind: {} }} }}", tick, rewind));
    CHECK(run.all("end").empty());
    return std::string(run.one("hit").field("part"));
  };
  CHECK(part_hit(180, 0) == R"("Left Arm")");
  CHECK(part_hit(180, 1) == R"("Right Arm")");
  CHECK(part_hit(240, 9) == R"("Left Arm")");
  CHECK(part_hit(240, 9, "history: 5") == R"("Right Arm")");
}

TEST_CASE(
    "Hindsight's bullet takes anything unnamed for concrete, and a client sees only geometry") {
  const auto shoot = [](const std::string& projectile) {
    return Played("imports: 'builtin:hindsight' world {" + wall_at(2) +
                  "actors { name: 'a' extends: 'hindsight:R15' position { z: 9 } } }" +
                  one_shot("speed: 300 penetration { power: 15 } extends: '" + projectile + "'"));
  };
  const Played server = shoot("hindsight:bullet");
  CHECK(number_in(server.one("penetrate"), "power") == near(5, 1e-6));
  CHECK(server.one("hit").field("part") == "UpperTorso");
  CHECK(server.all("callback").back().field("name") == "destroyed");
  CHECK(shoot("hindsight:client").all("hit").empty());
}

TEST_CASE(
    "Range's projectile hits up to 0.1 early, and with Destroy on Hit off pulses in each frame") {
  const auto shoot = [](const std::string& projectile) {
    return Played("imports: 'builtin:range' world { actors " +
                  box("crate", {1, 1, 1}, {0, 1.55, 0}) + "}" +
                  one_shot("speed: 6 extends: '" + projectile + "'", "direction { y: 1 }"));
  };
  // The face is at 1.05, and each frame is 0.1 long.
  const Played plain = shoot("range:projectile");
  CHECK(plain.one("hit").tick.count == 10);
  CHECK(number_in(plain.one("hit"), "damage") == 25);
  CHECK(vector_in(plain.one("hit"), "position") == Near{{0, 1.05, 0}});
  const Played pulsing = shoot("range:pulsing");
  CHECK(pulsing.all("hit").size() == 12);  // Ticks 10 to 21.
  CHECK(vector_in(pulsing.one("end"), "position") == Near{{0, 18, 0}, 1e-6});
  CHECK(shoot("range:pooled").all("park").size() == 1);
}

TEST_CASE("with frozen poses a fast target slips through") {
  const std::string crossing =
      "world { actors " + ball("bird", 1, {-5, 0, 0.5}, "motion { velocity { x: 600 } }") + "}";
  CHECK(Played(crossing + one_shot("speed: 1")).all("hit").size() == 1);
  CHECK(Played(crossing + one_shot("speed: 1 frozen_poses: true")).all("hit").empty());
}

TEST_CASE("Malbers' events come in its order") {
  const auto shoot = [](const std::string& damage) {
    return callbacks_of(with("malbers", "actors " + ball("dummy", 1, {0, 0, 9}, "interactable {}"),
                             "extends: 'malbers:projectile' speed: 50 interactor: 0 " + damage));
  };
  CHECK(shoot("damage { critical_chance: 1 }") ==
        "fire ray_cast_hit hit hit_position critical hit_interactable ");
  CHECK(shoot("damage { miss_chance: 1 }") == "fire ray_cast_hit attack_missed ");
}

TEST_CASE("a launcher replaces the movement of what it fires, even with Keep Values") {
  const Played run = with("malbers", "", "extends: 'malbers:arrow' lifetime: 1 keep_values: true",
                          "movement { flying {} }");
  CHECK(vector_in(run.one("end"), "position") == Near{{0, 0, 40}});
}

TEST_CASE("a sweep ends as true only when its distance ran out") {
  const auto ends_true = [](const std::string& world, const std::string& more = "") {
    const std::string names = callbacks_of(
        with("malbers", world, "extends: 'malbers:ground_wave' " + more, "position { y: 1 }"));
    REQUIRE_THAT(names, has("sweep_end"));
    return names.ends_with("sweep_end! ");
  };
  CHECK(ends_true(kGround));
  CHECK_FALSE(ends_true(kGround, "lifetime: 1"));
  CHECK_FALSE(ends_true(kGround + wall_at(5)));
  CHECK_FALSE(ends_true(kGround + "actors " + ball("foe", 1, {0, 1, 5}), "pierce: false"));
  CHECK_FALSE(ends_true("solids " + box("ledge", {9, 1, 9}, {0, -0.5, 0})));
  CHECK_FALSE(ends_true(""));
}

TEST_CASE("a piercing roller damages each target once, and goes on") {
  const Played run = with("malbers",
                          kGround + "actors " + box("a", {2, 2, 6}, {0, 1, 5}, "health: 9") +
                              "actors " + box("b", {2, 2, 2}, {0, 1, 12}, "health: 9"),
                          "extends: 'malbers:ground_wave' damage { amount: 2 }");
  REQUIRE(run.all("hit").size() == 2);
  CHECK(number_in(run.all("hit")[1], "health") == 7);
  CHECK(vector_in(run.one("end"), "position") == Near{{0, 0.5, 20}, 1e-5});
}

TEST_CASE("a roller whose life is over may wait out its second, and it can spin as a flier does") {
  const std::string text =
      "world {" + kGround + "}" +
      one_shot(
          "speed: 10 lifetime: 1 impact { life_after: 2 } movement { rolling { wait: true "
          "rotation { spin { axis { x: 1 } rate: 360 } } } }");
  CHECK(seen_at(text, 15).forward == Near{{0, -1, 0}, 1e-6});
  CHECK(Played(text).one("end").tick.count == 180);
  CHECK(vector_in(Played(text).one("end"), "position") == Near{{0, 0, 10}, 1e-5});
}

TEST_CASE("a spin of more degrees than a number holds is still right") {
  // 3,000,000,000 degrees is 120 more than a whole number of turns.
  const std::string text = "tick_rate: 1 " + one_shot(
                                                 "lifetime: 40 movement { flying { rotation { spin "
                                                 "{ axis { y: 1 } rate: 100000000 } } } }");
  CHECK(seen_at(text, 30).forward == Near{{std::sqrt(3.0) / 2, 0, -0.5}, 1e-6});
}

TEST_CASE("Range's projectile lives 3 s, and its gravity comes off Z before each move") {
  const auto end_of = [](const std::string& projectile) {
    const Played run =
        with("range", "", "speed: 2 extends: '" + projectile + "'", "direction { y: 1 }");
    CHECK(run.one("end").tick.count == 180);
    CHECK(run.all("park").empty());
    return vector_in(run.one("end"), "position");
  };
  CHECK(end_of("range:projectile") == Near{{0, 6, 0}, 1e-6});
  CHECK(end_of("range:falling") == Near{{0, 6, -9.8 * (180.0 * 181 / 2) / 3600}, 1e-5});
}

TEST_CASE("Range's pulse has the object, position and normal, and needs the property") {
  const Played run = with("range", wall_at(2, "plain") + wall_at(5, "marked", "tags: 'enemy'"),
                          "extends: 'range:projectile' speed: 9 filter { required_tag: 'enemy' }");
  REQUIRE(callbacks_of(run) == "pulse damage_message ");
  CHECK(run.all("callback")[0].details ==
        "name=pulse target=marked damage=25 position=(0,0,5) normal=(0,0,-1)");
  CHECK(run.all("callback")[1].field("target") == "marked");
}

TEST_CASE("Hindsight ricochets from concrete and not from wood, but a grenade does from both") {
  const auto ricochets = [](const std::string& projectile, const std::string& material) {
    return with("hindsight", "solids { name: 'g' shape { plane {} } material: '" + material + "' }",
                "speed: 99 lifetime: 0.1 " + projectile,
                "position { y: 1 } direction { y: -1 z: 4 }")
        .all("ricochet")
        .size();
  };
  CHECK(ricochets("extends: 'hindsight:bullet' ricochet { max_angle: 20 }", "concrete") == 1);
  CHECK(ricochets("extends: 'hindsight:bullet' ricochet { max_angle: 20 }", "wood") == 0);
  CHECK(ricochets("extends: 'hindsight:bullet'", "concrete") == 0);
  CHECK(ricochets("extends: 'hindsight:grenade'", "wood") == 1);
}

TEST_CASE("Hindsight's hitscan reaches 1024 along its whole path, at once, and is not destroyed") {
  const auto shoot = [](double behind) {
    return with("hindsight", wall_at(24) + "actors " + box("foe", {2, 2, 2}, {0, 0, -behind - 1}),
                "extends: 'hindsight:hitscan' speed: 1 lifetime: 0.01 ricochet { max_angle: 90 }");
  };
  CHECK(shoot(975.9).one("hit").tick.count == 0);
  CHECK(callbacks_of(shoot(975.9)) == "intersection ");
  CHECK(shoot(976.1).all("hit").empty());
}

TEST_CASE("a cast passes its caster, team mates and ignore list, and its extra reaches callbacks") {
  const Played run(
      "imports: 'builtin:hindsight' world { actors " + ball("me", 1, {}, "team: 'a'") + "actors " +
      ball("mate", 1, {0, 0, 3}, "team: 'a'") + "actors " + ball("ghost", 1, {0, 0, 6}) +
      wall_at(9) + "}" + one_shot("extends: 'hindsight:bullet' speed: 60", "owner: 'me'") +
      "timeline { fire { launcher: 'gun' modifier { speed: 120 filter { ignore: 'ghost' } "
      "extra { key: 'id' value: 'x7' } } } } timeline { fire { launcher: 'gun' } }");
  CHECK(real(run.one("impact", "gun@0.2").time) == near(9.0 / 120));
  for (const LoggedEvent& event : run.all("callback", "gun@0.2")) {
    CHECK_THAT(std::string(event.details), has("x7"));
  }
  CHECK(run.all("callback", "gun@0.2").size() == 2);
  // The modifier left the definition as it was.
  CHECK(real(run.one("hit", "gun@0.3").time) == near(5.0 / 60));
}

TEST_CASE("a rewound bullet meets poses at its timestamp plus its age") {
  // It is at z = 30 at 1.5 s, and sees the runner as at 1.25 s, when that is at x = 12.5.
  const auto hits = [](double x) {
    return Played("world { actors " +
                  ball("runner", 0.01, {0, 0, 30}, "motion { velocity { x: 10 } }") +
                  "} projectiles { name: 'p' speed: 60 } launchers { name: 'gun' projectile: 'p' }"
                  "timeline { tick: 60 fire { launcher: 'gun' rewind: 0.25 position " +
                  xyz({x, 0, 0}) + " } }")
        .all("hit")
        .size();
  };
  CHECK(hits(12.5) == 1);
  CHECK(hits(7.5) == 0);
  CHECK(hits(15) == 0);
}

}  // namespace
}  // namespace projsim::test
