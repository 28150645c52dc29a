// Creating bodies, posing solids, labels, damage, ending projectiles, and a shot's own values.
#include "tests/support/match.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

const std::string kYard = R"(
  world {
    history: 0.5
    solids { name: "lift" shape { box { size { x: 4 y: 1 z: 4 } } } position { x: 20 y: -0.5 } }
    actors { name: "me" team: "blue" }
    actors { name: "guard" active: false health: 30 team: "red" shape { sphere { radius: 1 } }
             profiles { name: "plate" multiplier: 0.5 elements { key: "fire" value: 3 } } }
  }
  projectiles { name: "beam" movement { hitscan { range: 100 } } damage { amount: 10 }
                filter { skip_team: true layers: "default" } }
  projectiles { name: "grenade" speed: 5 lifetime: 3 explosion { radius: 4 damage: 40 }
                movement { flying { gravity { y: -10 } } } impact { bounce { restitution: 0 } } }
  launchers { name: "laser" projectile: "beam" owner: "me" }
  launchers { name: "thrower" projectile: "grenade" elevation: 30 }
  launchers { name: "shotgun" projectile: "grenade" count: 3 spread { cone: 10 } }
  launchers { name: "sling" projectile: "grenade" owner: "guard" position { y: 5 } ammo { chamber: 1 } }
)";

Handle guard_at(LiveSimulation& game, double z) {
  return game.create({.like = "guard", .position = {{0, 0, z}}});
}

bool laser_hits(LiveSimulation& game, const LiveShot& shot = {}) {
  game.fire("laser", shot);
  return !events_in<events::Hit>(game, 1).empty();
}

TEST_CASE(
    "a created solid stops shots from its tick until it is destroyed, and its handle goes stale") {
  auto game = LiveSimulation::from_bytes(kYard);
  game.step();
  const Handle wall =
      game.create({.name = "wall", .position = {{0, 0, 8}}, .shapes = {{.size = {4, 4, 1}}}});
  CHECK(wall == handle_of("wall#1"));
  CHECK(game.create({.name = "wall", .like = "lift"}) == handle_of("wall#1.2"));
  game.fire("laser");
  const auto impacts = events_in<events::Impact>(game, 1);
  REQUIRE(impacts.size() == 1);
  CHECK(impacts[0].second.position == vec(0, 0, 7.5));
  game.destroy(wall);
  game.fire("laser");
  CHECK(events_in<events::Impact>(game, 1).empty());
  CHECK_THROWS_AS(game.destroy(wall), StaleHandle);
  CHECK_THROWS_AS(game.body(wall), StaleHandle);
}

TEST_CASE("each copy of an actor has launchers of its own, whose shots outlast it") {
  auto game = LiveSimulation::from_bytes(kYard);
  const Handle one = guard_at(game, 10);
  const Handle sling = game.launcher_of(one, "sling");
  CHECK(to_string(game.fire(sling)) == "guard#0/sling@0");
  game.fire(sling);
  game.fire(game.launcher_of(guard_at(game, 30), "sling"));
  const auto shots = events_in<events::Fire>(game, 1);
  REQUIRE(shots.size() == 2);
  CHECK(shots[0].second.position.z + shots[1].second.position.z == Fixed::whole(40));
  game.destroy(one);
  events_in<events::Fire>(game, 100);
  CHECK_THROWS_AS(game.fire(sling), StaleHandle);
  auto other = LiveSimulation::from_bytes(kYard);
  other.restore(game.simulation().save());
  other.detonate("guard#0/sling@0");
  CHECK(events_in<events::End>(other, 1).size() == 1);
}

TEST_CASE("a restore makes a later body's handle stale, and brings a destroyed one's back") {
  auto game = LiveSimulation::from_bytes(kYard);
  const Handle early = guard_at(game, 10);
  game.step();
  const std::vector<std::byte> saved = game.simulation().save();
  const Handle late = guard_at(game, 5);
  game.destroy(early);
  events_in<events::Hit>(game, 100);
  game.restore(saved);
  CHECK_THROWS_AS(game.body(late), StaleHandle);
  CHECK(game.body(early).position == vec(0, 0, 10));
  CHECK(laser_hits(game));
}

TEST_CASE("a state that is refused leaves the created bodies as they were") {
  auto game = LiveSimulation::from_bytes(kYard);
  const Handle guard = guard_at(game, 10);
  std::vector<std::byte> saved = game.simulation().save();
  saved[saved.size() / 2] ^= std::byte{1};
  CHECK_THROWS_AS(game.restore(saved), std::invalid_argument);
  CHECK(laser_hits(game));
  CHECK(game.body(guard).health == Fixed::whole(25));
}

TEST_CASE("a rewound shot meets a body that has been destroyed since, and none created since") {
  auto game = LiveSimulation::from_bytes(kYard);
  const Handle guard = guard_at(game, 10);
  events_in<events::Hit>(game, 60);
  game.destroy(guard);
  guard_at(game, 5);
  events_in<events::Hit>(game, 10);
  CHECK(as_double(game.cast({0, 0, 0}, {0, 0, 20}, 0, {.rewind = 0.3}).value().distance) ==
        near(9));
  CHECK(as_double(game.cast({0, 0, 0}, {0, 0, 20}).value().distance) == near(4));
}

TEST_CASE("endless creating and destroying takes no more room, and max_created limits the living") {
  auto game = LiveSimulation::from_bytes(kYard + "live { max_created: 40 }");
  std::size_t settled = 0;
  for (int tick = 0; tick < 1000; ++tick) {
    const Handle guard = guard_at(game, 10);
    game.step();
    game.destroy(guard);
    settled = tick == 200 ? game.simulation().save().size() : settled;
  }
  CHECK(game.simulation().save().size() == settled);
  game.step();
  for (int count = 0; count < 40; ++count) {
    guard_at(game, 10);
  }
  CHECK_THROWS_WITH(guard_at(game, 10), has("max_created"));
}

TEST_CASE("the pools of a destroyed body's launchers go with it, though its shots fly on") {
  auto game = LiveSimulation::from_bytes(kYard + R"(
    projectiles { name: "stone" speed: 1 lifetime: 0.1 pool {} }
    launchers { name: "pouch" projectile: "stone" owner: "guard" position { y: 9 } })");
  const Handle guard = guard_at(game, 10);
  game.fire(game.launcher_of(guard, "pouch"));
  game.step();
  game.destroy(guard);
  CHECK(events_in<events::Park>(game, 60).size() == 1);
  for (const EntityState& entity : game.simulation().entities()) {
    CHECK_THAT(entity.name, !has("pouch"));
  }
}

TEST_CASE("a definition that makes no body is refused with its cause") {
  auto game = LiveSimulation::from_bytes(kYard);
  const LiveShape box{.size = {1, 1, 1}};
  CHECK_THROWS_WITH(game.create({}), has("exactly one shape"));
  CHECK_THROWS_WITH(game.create({.shapes = {{}}}), has("size.x must be from"));
  CHECK_THROWS_WITH(game.create({.shapes = {box}, .health = 3}), has("only an actor has health"));
  CHECK_THROWS_WITH(game.create({.shapes = {box}, .team = "red"}), has("only an actor has a team"));
  CHECK_THROWS_WITH(game.create({.shapes = {box}, .material = "oak"}), has("no material"));
  CHECK_THROWS_WITH(game.create({.is_actor = true, .shapes = {box, box}}), has("same name"));
  CHECK_THROWS_WITH(game.create({.like = "guard", .position = {{NAN, 0, 0}}}), has("position.x"));
  CHECK_THROWS_WITH(game.create({.name = "\xff", .like = "guard"}), has("UTF-8"));
  CHECK(game.step().events.empty());
  CHECK_THROWS_WITH(game.create({.like = guard_at(game, 3)}), has("scenario's own"));
}

TEST_CASE("a posed lift carries a grenade that was asleep on it") {
  auto game = LiveSimulation::from_bytes(kYard);
  game.fire("thrower", {.position = {{20, 0.1, 0}}, .velocity = {{0, 0, 0}}});
  REQUIRE(events_in<events::Rest>(game, 60).size() == 1);
  for (int tick = 1; tick <= 60; ++tick) {
    game.set_pose("lift", {.position = {{20, -0.5 + tick / 60.0, 0}}});
    game.step();
  }
  CHECK(as_double(game.projectiles().at(0).position.y) == near(1, 0.01));
  CHECK(as_double(game.body("lift", 0.5).position.y) == near(0.5 - 0.5 / 60));
}

TEST_CASE("filters heed a new team and a new layer, which outlast a respawn") {
  auto game = LiveSimulation::from_bytes(kYard);
  const Handle guard = guard_at(game, 10);
  CHECK(laser_hits(game));
  game.set_team(guard, "blue");
  game.respawn(guard);
  CHECK_FALSE(laser_hits(game));
  game.set_team("me", "violet");
  CHECK(laser_hits(game));
  game.set_team(guard, "violet");
  CHECK_FALSE(laser_hits(game));
  game.set_team(guard, "");
  game.set_layer(guard, "ghosts");
  CHECK_FALSE(laser_hits(game));
  CHECK(game.cast({0, 0, 0}, {0, 0, 20}, 0, {.layers = {"ghosts"}}));
}

TEST_CASE("damage goes through the profile, and kills") {
  auto game = LiveSimulation::from_bytes(kYard);
  const Handle guard = guard_at(game, 10);
  game.damage(guard, 10, "fire");
  game.step();
  CHECK(game.body(guard).health == Fixed::whole(15));
  game.damage(guard, 30);
  CHECK(events_in<events::Kill>(game, 1).size() == 1);
}

TEST_CASE("a detonated grenade explodes where it is, and a removed one does not") {
  for (const bool detonates : {true, false}) {
    auto game = LiveSimulation::from_bytes(kYard);
    const Handle guard = guard_at(game, 10);
    const ProjectileId id = game.fire("thrower", {.position = {{0, 0, 7}}, .damage_scale = 1.5});
    detonates ? game.detonate(id) : game.remove_projectile(id);
    const auto ends = events_in<events::End>(game, 1);
    REQUIRE(ends.size() == 1);
    CHECK(to_string(ends[0].second.reason) == (detonates ? "detonated" : "removed"));
    // It is half its radius from the guard, whose plate takes half.
    CHECK(as_double(*game.body(guard).health) == near(detonates ? 30 - 40 * 1.5 / 4 : 30, 1e-5));
    CHECK_THROWS_AS(game.detonate(id), StaleHandle);
  }
}

TEST_CASE("a shot has exactly the velocity and the lifetime that it is given") {
  auto game = LiveSimulation::from_bytes(kYard);
  game.fire("thrower", {.velocity = {{0.1, 2, 3}}, .lifetime = 0.5});
  CHECK(events_in<events::Fire>(game, 1).at(0).second.velocity == vec(0.1, 2, 3));
  CHECK(events_in<events::End>(game, 60).at(0).first == near(0.5));
}

TEST_CASE("shots with one seed spread alike in any tick, and others do not") {
  auto game = LiveSimulation::from_bytes(kYard);
  const auto velocities = [&](std::optional<std::uint32_t> seed) {
    game.fire("shotgun", {.seed = seed});
    std::vector<Vec3> all;
    for (const auto& [time, shot] : events_in<events::Fire>(game, 3)) {
      all.push_back(shot.velocity);
    }
    return all;
  };
  const std::vector<Vec3> first = velocities(7);
  CHECK(first.at(0) != first.at(1));
  CHECK(velocities(7) == first);
  CHECK(velocities(8) != first);
  CHECK(velocities({}) != velocities({}));
}

TEST_CASE("fire returns the id that the shot gets, after the timeline's own") {
  auto game = LiveSimulation::from_bytes(kYard + "timeline { fire { launcher: 'shotgun' } }");
  CHECK(to_string(game.fire("shotgun")) == "shotgun@0.4");
  const ProjectileId id = game.fire("shotgun", {.speed = 77});
  CHECK_THROWS_WITH(game.fire("shotgun", {.number = 8}), has("has that number"));
  game.step();
  const ProjectileState shot = game.projectiles().at(6);
  CHECK(shot.id == id);
  CHECK(as_double(length(shot.velocity)) == near(77));
}

TEST_CASE("commands do nothing to a created body before it comes, or once it is destroyed") {
  std::string timeline = R"(timeline { tick: 1 create { name: 'c' like: 'guard' } }
                            timeline { tick: 2 destroy { name: 'c' } })";
  for (const char* command : {"respawn { actor: 'c' }", "set_team { actor: 'c' }",
                              "destroy { name: 'c' }", "set_active { name: 'c' active: true }"}) {
    timeline += fmt::format("timeline {{ times: 2 every: 3 {} }}", command);
  }
  auto game = LiveSimulation::from_bytes(kYard + timeline);
  for (const std::size_t events : {0U, 1U, 1U, 0U}) {
    CHECK(game.step().events.size() == events);
  }
}

TEST_CASE("a scenario that names a created body wrongly is told how") {
  const std::string create = "timeline { create { name: 'c' like: 'guard' } }";
  CHECK(
      errors_of(
          kYard + create +
          "timeline { fire { launcher: 'c/sling' } } expect { event: 'fire' launcher: 'c/sling' }")
          .empty());
  CHECK_THAT(errors_of(kYard + create + "timeline { fire { launcher: 'c/laser' } }"),
             has("unknown launcher"));
  CHECK_THAT(errors_of(kYard + create + create), has("already in use"));
  CHECK_THAT(errors_of(kYard + create + "timeline { create { name: 'd' like: 'c' } }"),
             has("a body that a create command makes"));
  CHECK_THAT(errors_of(kYard + "timeline { create { name: 'c' } }"), has("exactly one shape"));
  CHECK_THAT(errors_of(kYard + "timeline { detonate { projectile: 'laser' } }"),
             has("such as \"bow@212\""));
}

}  // namespace
}  // namespace projsim::test
