// What follows a hit: teleports, explosions, splashes, clouds, blows and picking up.
#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/minecraft.h"

namespace projsim::test {
namespace {

/// It meets the ground at the origin.
std::string dropped(const std::string& id, const std::string& fields = {}) {
  return game_shot(id, fields + " filter { skip_actors: true }",
                   "position { y: 1 } direction { y: -1 }");
}

TEST_CASE("a pearl moves its thrower to where its last tick started, for 5 damage") {
  const auto text = [](const std::string& player, const std::string& more = {}) {
    return in_world(kGround + mob("player", {}, player)) + more +
           game_shot("ender_pearl", "", "owner: 'player' position { y: 1.52 }") +
           "timeline { tick: 40 fire { launcher: 'gun' } }";
  };
  const auto run = [&](const std::string& player, const std::string& more = {}) {
    return Played(text(player, more));
  };
  const Played twice = run("");
  const Real3 landing = seen_at(text(""), twice.one("impact", "gun@0").tick.count - 1).position;
  CHECK(vector_in(twice.one("teleport", "gun@0"), "position") == Near{landing});
  CHECK(vector_in(twice.one("fire", "gun@40"), "position") == Near{landing + Real3{0, 1.52, 0}});
  CHECK(number_in(twice.one("splash", "gun@40"), "health") == 10);
  CHECK(run("health: 5").one("kill").field("target") == "player");
  CHECK(run("", "timeline { tick: 2 remove { actor: 'player' } }").all("teleport").empty());
}

TEST_CASE("what meets nothing neither teleports nor bursts") {
  for (const char* id : {"ender_pearl", "splash_potion", "fireball", "wind_charge"}) {
    const Played run(in_world(mob("player", {})) +
                     game_shot(id, "speed: 0 lifetime: 0.1", "owner: 'player' position { y: 1 }"));
    CHECK(run.log().events.size() == 2);
  }
}

TEST_CASE("an explosion of power 1 deals 7 × (i² + i) + 1, and pushes by i toward the eyes") {
  for (const double distance : {0.0, 0.5, 1.25, 1.99}) {
    const Played run(in_world(kGround + mob("player", {distance, 0, 0})) + dropped("fireball"));
    const double impact = 1 - distance / 2;
    CHECK(number_in(run.one("splash"), "damage") == near(7 * (impact * impact + impact) + 1));
    CHECK(vector_in(run.one("push"), "velocity") ==
          Near{unit(Real3{distance, 1.62, 0}) * (20 * impact)});
  }
  CHECK(Played(in_world(kGround + mob("player", {2.01, 0, 0})) + dropped("fireball"))
            .all("splash")
            .empty());
}

TEST_CASE("exposure is the share of the wiki's grid that sees the centre") {
  // A thin wall at x = 0.5, from the ground up to `top`, and from z = `side` on.
  for (const auto& [top, side] : {std::pair(0.2, -5.0), {0.45, -5.0}, {3.0, 0.02}, {0.5, -0.05}}) {
    int seen = 0;
    for (int i = 0; i < 45; ++i) {
      const int x = i % 3;
      const int z = i / 3 % 3;
      const int y = i / 9;
      const double offset = (1 - 2 / 2.2) / 2;
      const Real3 point{0.9 + offset + 0.6 * x / 2.2, 1.8 * y / 4.6, -0.3 + offset + 0.6 * z / 2.2};
      const Real3 at_wall = point * (0.5 / point.x);
      seen += at_wall.y > top || at_wall.z < side ? 1 : 0;
    }
    CAPTURE(top, side, seen);
    REQUIRE((0 < seen && seen < 45));
    const Played run(in_world(kGround + mob("player", {1.2, 0, 0}) + "solids " +
                              box("wall", {0.0002, top * 2, 10}, {0.5, 0, side + 5})) +
                     dropped("wind_charge", "explosion { standoff: 0 }"));
    CHECK(norm(vector_in(run.one("push"), "velocity")) == near(24.4 * 0.5 * seen / 45));
  }
}

TEST_CASE("a rocket's burst falls by the square root, and a wall is cover") {
  const std::string rocket =
      game_shot("firework_rocket", "speed: 0 movement { flying { gravity {} } }");
  CHECK(number_in(Played(in_world(mob("player", {0, 0, 3.2})) + rocket).one("splash"), "damage") ==
        near(7 * 0.6));
  CHECK(Played(in_world(mob("player", {0, 0, 3.2}) + wall_at(1)) + rocket).all("splash").empty());
}

TEST_CASE("a splash goes from box to box with the margin: 0.68 at 2 blocks") {
  const auto strength = [](double height, Real3 place) {
    const Played run(in_world(kGround + mob("player", place)) +
                     game_shot("splash_potion", "",
                               fmt::format("position {{ y: {} }} direction {{ y: -1 }}", height)));
    return run.all("splash").empty() ? 0 : number_in(run.one("splash"), "strength");
  };
  CHECK(strength(9, {2, 0, 0}) == near(0.68125));
  CHECK(strength(0.1, {2, 0, 0}) == near(0.60625));
  CHECK(strength(9, {3.5, 0, 3.5}) == near(1 - 2.775 * std::numbers::sqrt2 / 4));
  CHECK(strength(9, {4.7, 0, 0}) > 0);
  CHECK(strength(9, {4.73, 0, 0}) == 0);
  CHECK(strength(9, {1, 2.24, 0}) > 0);
  CHECK(strength(9, {1, 2.26, 0}) == 0);
}

TEST_CASE(
    "in 1.21.1 a splash falls to nothing at 4 blocks from the feet, through walls, on the living") {
  const auto strength = [](const std::string& bodies) {
    const Played run(in_world(kGround + bodies) +
                     game_shot("splash_potion", "filter { skip_actors: true }",
                               "position { y: 1 } direction { y: -1 }", "minecraft-1.21.1"));
    return run.all("splash").empty() ? 0 : number_in(run.one("splash"), "strength");
  };
  CHECK(strength(mob("pig", {0, 0, 3})) == near(0.25));
  CHECK(strength(mob("pig", {0, 0, 3}) + wall_at(1)) == near(0.25));
  CHECK(strength(mob("pig", {0, 0, 4.1})) == 0);
  CHECK(strength(mob("pig", {0, 2.1, 0})) == near(1 - 2.1 / 4));
  CHECK(strength(mob("pig", {0, 2.2, 0})) == 0);
  CHECK(strength(mob("minecart", {0, 0, 1})) == 0);
  const Played direct(in_world(mob("enderman", {0, -2.8, 1})) + game_shot("splash_potion"));
  CHECK(number_in(direct.one("splash"), "strength") == 1);
}

TEST_CASE(
    "a cloud waits 10 ticks, acts on every fifth, shrinks by 0.005 a tick and 0.5 a use, and ends "
    "below 0.5") {
  const auto doses = [](const std::string& actor) {
    const Played run(in_world(kGround + actor) + dropped("lingering_potion"));
    std::vector<std::int64_t> ticks;
    for (const LoggedEvent& event : run.log().events) {
      if (event.name == "splash" || event.name == "end") {
        ticks.push_back(event.tick.count - run.one("cloud").tick.count);
      }
    }
    return ticks;
  };
  using Ticks = std::vector<std::int64_t>;
  CHECK(doses("") == Ticks{510});
  // Its radius is 2.995 at the first, 2.395 at the second and 1.795 at the third.
  CHECK(doses(mob("pig", {2, 0, 0})) == Ticks{10, 30, 310});
  CHECK(doses(mob("pig", {2.999, 0, 0})) == Ticks{510});
  CHECK(doses(mob("pig", {})) == Ticks{10, 30, 50, 70, 90, 90});
  CHECK(doses(mob("pig", {0, 0.6, 0})) == Ticks{510});
  CHECK(doses(mob("oak_boat", {})) == Ticks{510});
  CHECK(doses(mob(
            "pig", {0, 0, 9},
            "motion { keyframes { time: 0.6 } keyframes { time: 0.65 position { z: 2.7 } } }")) ==
        Ticks{15, 410});
}

TEST_CASE("a cloud that forms on a head reaches that actor") {
  const Played run(in_world(kGround + mob("zombie", {})) +
                   game_shot("lingering_potion", "", "position { y: 4 } direction { y: -1 }"));
  CHECK(run.all("splash").size() == 5);
}

const std::string kDuel =
    in_world(mob("player", {}) + mob("ghast", {0, -1, 30})) +
    game_shot("fireball", "", "owner: 'ghast' position { y: 2 } direction { z: -1 }");

TEST_CASE("a fireball that is struck goes the way of the blow, and then deals a ghast 1000") {
  const auto strike = [](int tick, const std::string& more = {}) {
    return kDuel +
           fmt::format("timeline {{ tick: {} strike {{ actor: 'player' {} }} }}", tick, more);
  };
  const Played back(strike(29));
  CHECK(number_in(back.one("strike"), "distance") == near(seen_at(kDuel, 29).position.z - 0.5));
  CHECK(vector_in(back.one("deflect"), "velocity") == Near{{0, 0, 20}});
  CHECK(back.one("hit").field("target") == "ghast");
  CHECK(number_in(back.one("hit"), "damage") == 1000);

  CHECK(vector_in(Played(strike(29, "facing { side: WEST }")).one("deflect"), "velocity") ==
        Near{{-20, 0, 0}});

  const Played early(strike(20));
  CHECK(early.one("strike").field("missed") == "true");
  CHECK(early.one("hit").field("target") == "player");

  const Played unstruck(in_world(mob("ghast", {0, -1, 9})) + game_shot("fireball"));
  CHECK(number_in(unstruck.one("hit"), "damage") == 6);
}

TEST_CASE("a player's shot turns a fireball at any closing speed, and its owner's does not") {
  const auto with_arrow = [](const std::string& owner, double speed, int tick) {
    return Played(
        kDuel +
        fmt::format("launchers {{ name: 'bow' projectile: 'minecraft:arrow' owner: '{}' speed: {} "
                    "movement {{ flying {{}} }} }}"
                    "timeline {{ tick: {} fire {{ launcher: 'bow' position {{ y: 1.5 z: 1 }} }} }}",
                    owner, speed, tick));
  };
  for (const double speed : {5, 47, 60, 333}) {
    for (int tick = 15; tick < 19; ++tick) {
      const Played run = with_arrow("player", speed, tick);
      CHECK(run.one("intercept").field("other") == R"("gun@0")");
      CHECK(run.one("kill").field("target") == "ghast");
    }
  }
  CHECK(with_arrow("ghast", 60, 15).all("intercept").empty());
}

TEST_CASE("a trident drops from a fireball that it strikes") {
  const Played run(kDuel +
                   "launchers { name: 'hand' extends: 'minecraft:trident' owner: 'player' }"
                   "timeline { tick: 25 fire { launcher: 'hand' } }");
  REQUIRE(run.all("deflect").size() == 1);
  CHECK(run.one("end", "hand@25").field("reason") == "lifetime");
}

TEST_CASE("a blow destroys a shulker bullet, and passes a small fireball") {
  const auto run = [](const std::string& id) {
    return Played(in_world(mob("player", {0, 0, 3})) +
                  game_shot(id, "", "aim { actor: 'player' }") +
                  "timeline { tick: 2 strike { actor: 'player' reach: 5 } }");
  };
  CHECK(run("shulker_bullet").one("end").field("reason") == "struck");
  CHECK(run("small_fireball").one("strike").field("missed") == "true");
}

TEST_CASE("a player takes their own trident back, unless it is from Creative") {
  const auto run = [](const std::string& id, const std::string& owner, const std::string& walker) {
    return Played(
        in_world(wall_at(9) + mob("player", {}) + mob("zombie", {-3, 0, 0}) +
                 "actors { name: 'alex' extends: 'minecraft:player' position { x: 3 } }") +
        game_shot(id, "", "ammo { chamber: 1 } owner: '" + owner + "'") +
        "timeline { tick: 30 move { actor: '" + walker + "' position { z: 8 y: -1 } } }" +
        "timeline { tick: 40 fire { launcher: 'gun' direction { z: -1 } } } max_ticks: 50");
  };
  const Played own = run("trident", "player", "player");
  CHECK(own.one("pickup").tick.count == 31);
  CHECK(own.one("end").field("reason") == "pickup");
  CHECK(own.all("fire").size() == 2);
  CHECK(run("trident", "player", "alex").all("pickup").empty());
  CHECK(run("trident", "zombie", "zombie").all("pickup").empty());
  CHECK(run("creative_trident", "player", "player").all("dry_fire").size() == 1);
}

TEST_CASE("a trident hurts one actor, and drops past others to the ground") {
  const Played run(in_world(kGround + mob("ghast", {0, 3, 7}) + mob("pig", {0, 0, 4.6})) +
                   game_shot("trident", "", "position { y: 5 }"));
  CHECK(run.one("hit").field("target") == "ghast");
  CHECK(vector_in(run.one("impact"), "position") == Near{{0, 0, 4.6}, 0.45});
}

TEST_CASE("a bobber is gone when its owner is more than 32 blocks off") {
  const Played run(
      in_world(kGround + mob("player", {}, "motion { velocity { x: 10 } }")) +
      game_shot("fishing_bobber", "", "owner: 'player' position { y: 1 } direction { y: -1 }"));
  CHECK(run.one("end").tick.count == 65);
  CHECK(run.one("end").field("reason") == "distance");
}

TEST_CASE("each of these rules refuses what it cannot use") {
  for (const auto& [fields, message] : std::vector<std::pair<std::string, std::string>>{
           {"cloud {}", "a cloud needs a radius"},
           {"pickup {}", "a pickup needs a reach"},
           {"pickup { reach: 1 by: 'x' }", R"(unknown actor type "x")"},
           {"damage { against { key: 'x' } }", R"(unknown actor or actor type "x")"},
           {"when_struck { deflect {} }", "needs a size"},
           {"size: 1 when_struck {}", "needs deflect {} or destroy {}"},
           {"lifetime_dice: [1, -1]", "lifetime_dice[1] must be from 0"},
           {"movement { gliding {} }", "gliding needs a reach"},
           {"ignite { damage: 1 }", "ignite needs a value for seconds"},
           {"movement { zigzag { shortest_leg: 2 longest_leg: 1 } }", "less than shortest_leg"},
           {"movement { flying { gain_per_tick { x: 0.1 } } }", "needs a step_order with DRAG"},
           {"movement { flying { in_water { keep_per_tick: 0.5 } } }", "needs a step_order"}}) {
    CHECK_THAT(errors_of(one_shot(fields)), has(message));
  }
  CHECK_THAT(errors_of(one_shot("", "level_speed: 1")), has("needs a max_pitch"));
  CHECK_THAT(errors_of(one_shot("", "facing { pitch: 91 }")), has("from -90 to 90"));
  CHECK_THAT(errors_of(one_shot("", "facing { yaw: 1 side: UP }")), has("either yaw or side"));
  CHECK_THAT(errors_of(one_shot("", "facing {} direction { x: 1 }")), has("not both"));
  CHECK_THAT(errors_of(one_shot("extends: 'minecraft:egg'")),
             has(R"(add imports: "builtin:minecraft")"));
}

}  // namespace
}  // namespace projsim::test
