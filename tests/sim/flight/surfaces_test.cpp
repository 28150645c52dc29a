#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

const std::string kMaterials =
    "materials { name: 'wood' hardness: 2 } materials { name: 'stone' hardness: 10 }";
const std::string kFalls = " movement { flying { gravity { y: -10 } } } ";

Played pierce_through(const std::string& solids, const std::string& shot = "speed: 600",
                      double power = 100) {
  return Played(kMaterials + "world {" + solids + "}" +
                one_shot(fmt::format("lifetime: 4 penetration {{ power: {} }} {}", power, shot)));
}

std::string slab(const std::string& name, double from, double to,
                 const std::string& material = "wood") {
  return "solids " +
         box(name, {9, 9, to - from}, {0, 0, (from + to) / 2}, "material: '" + material + "'");
}

/// A triangle across the Z axis, whose front is toward -Z.
std::string sheet_at(double z, const std::string& more = {}) {
  return fmt::format(
      "solids {{ name: 'sheet' position {{ z: {} }} {} shape {{ mesh {{ vertices {} vertices {} "
      "vertices {} indices: [0, 1, 2] }} }} }}",
      z, more, xyz({-90, -90, 0}), xyz({0, 90, 0}), xyz({90, -90, 0}));
}

TEST_CASE("every shape costs its chord times its hardness, at any speed and for any movement") {
  const std::string wood = "material: 'wood'";
  for (const auto& [solid, chord] : std::vector<std::pair<std::string, double>>{
           {box("s", {9, 9, 2}, {0, 0, 10}, wood + "rotation { y: 60 }"), 4},
           {ball("s", 5, {3, 0, 10}, wood), 8},
           {"{ name: 's' shape { capsule { radius: 1 height: 7 } } rotation { x: 90 } position { "
            "z: 10 } " +
                wood + " }",
            7},
           {mesh_box("s", {4, 4, 3}, {0, 0, 10}, wood), 3},  // Through the diagonals of two faces.
           {box("s", {9, 9, 0.000002}, {0, 0, 10}, wood), 0.000002}}) {
    for (const char* shot : {"speed: 7", "speed: 5000", "movement { hitscan {} }"}) {
      CAPTURE(solid, shot);
      const Played run = pierce_through("solids " + solid + wall_at(20), shot);
      CHECK(number_in(run.one("penetrate"), "power") == near(100 - 2 * chord, 1e-6));
      CHECK(vector_in(run.one("penetrate"), "exit").z == near(10 + chord / 2, 1e-6));
      CHECK(run.one("impact").field("target") == "wall");
    }
  }
}

TEST_CASE("an open mesh is a sheet, which is free, and a plane has no far side") {
  const std::string sheets =
      "solids { name: 's' material: 'stone' shape { mesh { vertices { x: -9 y: -9 z: 5 } vertices "
      "{ x: 9 y: -9 z: 5 } vertices { y: 9 z: 5 }"
      "vertices { x: -9 y: -9 z: 7 } vertices { x: 9 y: -9 z: 7 } vertices { y: 9 z: 7 } indices: "
      "[0,1,2,3,4,5] } } }";
  for (const char* shot : {"speed: 600", "speed: 600 radius: 0.2"}) {
    const Played run = pierce_through(sheets +
                                          "solids { name: 'p' material: 'wood' position { z: 9 } "
                                          "shape { plane { normal { z: -1 } } } }",
                                      shot);
    REQUIRE(run.all("penetrate").size() == 2);
    CHECK(number_in(run.all("penetrate")[1], "power") == 100);
    CHECK(run.one("impact").field("target") == "p");
  }
}

TEST_CASE("solids less than 0.1 apart are one medium, up to 32 of them") {
  const Played close = pierce_through(slab("a", 5, 6) + slab("b", 6.05, 8, "stone"));
  CHECK(number_in(close.one("penetrate"), "power") == near(100 - 1 * 2 - 1.95 * 10, 1e-6));
  CHECK(pierce_through(slab("a", 5, 6) + slab("b", 6.1, 8, "stone")).all("penetrate").size() == 2);
  std::string stack;
  for (int i = 0; i < 40; ++i) {
    stack += slab(fmt::format("s{}", i), 5 + i * 0.25, 5.25 + i * 0.25);
  }
  const Played deep = pierce_through(stack);
  REQUIRE(deep.all("penetrate").size() == 2);
  CHECK(vector_in(deep.all("penetrate")[0], "exit").z == near(13, 1e-6));
  CHECK(number_in(deep.all("penetrate")[1], "power") == near(80, 1e-5));
}

TEST_CASE("with too little power it dies on the surface, and it meets what is inside a medium") {
  CHECK(pierce_through(slab("a", 5, 8), "speed: 600", 6).all("impact").empty());
  CHECK(
      vector_in(pierce_through(slab("a", 5, 8), "speed: 600", 5.99).one("impact"), "position").z ==
      near(5));
  CHECK(pierce_through(slab("a", 5, 8) + wall_at(6)).one("impact").field("target") == "wall");
  CHECK(pierce_through(slab("a", 5, 8), "speed: 3 radius: 0.4").all("penetrate").size() == 1);
}

TEST_CASE("a shot fired from against a wall does not pass it, and no actor is hit through it") {
  const std::string foe = "actors " + ball("foe", 1, {0, 0, 3});
  for (const char* shot :
       {"speed: 900", "speed: 900 pierce: true radius: 0.1", "movement { hitscan {} }",
        "speed: 900 ricochet { max_angle: 90 }", "speed: 900 impact { bounce {} }",
        "speed: 900 explosion { radius: 9 }"}) {
    const auto is_stopped_by = [&](const std::string& wall, const std::string& launcher) {
      const Played run("world {" + wall + foe + "actors { name: 'me' position { z: -0.5 } } }" +
                       one_shot(shot, launcher));
      return run.all("hit").empty() && run.all("splash").empty();
    };
    CAPTURE(shot);
    CHECK(is_stopped_by(wall_at(0), ""));
    CHECK(is_stopped_by(wall_at(-0.01), ""));
    CHECK(is_stopped_by(sheet_at(0), ""));
    CHECK(is_stopped_by(sheet_at(0), "owner: 'me' position { z: 0.5 }"));
    CHECK(is_stopped_by(wall_at(0), "owner: 'me' position { y: 0.5 z: 1.9 }"));
    CHECK_FALSE(is_stopped_by("solids " + box("parapet", {9, 1, 0.2}, {0, -0.2, 0}),
                              "owner: 'me' position { y: 0.5 z: 1.9 }"));
  }
}

TEST_CASE("a ray that is launched on a turned mesh is on its front") {
  Random random(8);
  for (int i = 0; i < 100; ++i) {
    const Real3 turn{random.between(-25, 25), random.between(-180, 180), 0};
    const auto shoot = [&](double way, const std::string& shot) {
      return Played("world {" + sheet_at(0, "rotation " + xyz(turn)) + "}" +
                    one_shot("lifetime: 1 speed: 9 " + shot,
                             "position " + xyz(turned({0.3, 0.7, 0}, turn)) + "direction " +
                                 xyz(turned({0.1, 0.2, way}, turn))));
    };
    CAPTURE(xyz(turn));
    REQUIRE(real(shoot(1, "").one("impact").time) == near(0));
    REQUIRE(shoot(-1, "").all("impact").empty());
    const Played back = shoot(1, "ricochet { max_angle: 90 }");
    REQUIRE(back.all("ricochet").size() == 1);
    REQUIRE(turned_back(vector_in(back.one("end"), "position"), turn).z < -8);
  }
}

TEST_CASE("a ray that is launched on a mesh floor falls onto it, and may leave a badly wound one") {
  const auto shoot = [](const std::string& turn, const std::string& direction) {
    return Played("world {" + sheet_at(0, "rotation { x: " + turn + " }") + "}" +
                  one_shot("speed: 5" + kFalls, "direction { " + direction + " }"));
  };
  CHECK(real(shoot("90", "z: 1").one("impact").time) == 0);
  CHECK(real(shoot("90", "y: 1").one("impact").time) == near(1, 1e-6));
  CHECK(real(shoot("-90", "y: 1").one("impact").time) == near(1, 1e-6));
}

TEST_CASE("a sphere whose centre goes by pays for the line through what it touched") {
  const Played run =
      pierce_through("solids " + box("jamb", {4, 4, 3}, {2.1, 0, 10}, "material: 'wood'"),
                     "speed: 60 radius: 0.5");
  CHECK(number_in(run.one("penetrate"), "power") == near(100 - 2 * 3, 1e-6));
}

TEST_CASE("a grenade that is thrown from against a wall bounces off it, however deep the muzzle") {
  for (const double wall : {0.75, 0.6, 0.3}) {
    const Played run(
        "world { actors { name: 'me' }" + wall_at(wall) + "}" +
        one_shot("speed: 10 radius: 0.1 lifetime: 1 impact { bounce { restitution: 1 } }",
                 "owner: 'me' position { z: 0.7 }"));
    CHECK(vector_in(run.one("end"), "position").z == near(wall - 0.1 - 10, 1e-3));
  }
}

TEST_CASE("a shot from within a room whose triangles face inward pays nothing for the air") {
  const Played run =
      pierce_through("solids " + mesh_box("room", {-20, 20, 20}, {}, "material: 'wood'"));
  CHECK(number_in(run.one("penetrate"), "power") == near(100, 1e-5));
}

TEST_CASE("what only creeps in a crease comes to rest, and what can run down one does") {
  const auto in_valley = [](const std::string& shot, double left, double right, double slope) {
    const auto side = [&](const char* name, double degrees) {
      return fmt::format("solids {{ name: '{}' shape {{ plane {{ normal {} }} }} }}", name,
                         xyz(turned(turned({0, 1, 0}, {0, 0, degrees}), {slope, 0, 0})));
    };
    return Played(
        "world {" + side("l", -left) + side("r", right) + "}" +
        one_shot("radius: 0.1 lifetime: 20 " + shot + kFalls, "position { x: 0.3 y: 2 }"));
  };
  CHECK(in_valley("impact { bounce { rolls: true } }", 30, 50, 0).all("rest").size() == 1);
  CHECK(in_valley("ricochet { max_angle: 90 speed_loss: 2 }", 40, 40, 43).all("rest").size() == 1);
  // With no friction it gains 10 sin 2° along the crease.
  CHECK(vector_in(in_valley("impact { bounce { friction: 0 } }", 30, 50, 2).one("end"), "position")
            .z == near(0.5 * 10 * std::sin(2 * std::numbers::pi / 180) * 400, 0.5));
}

TEST_CASE("an aim is solved from where a wall leaves the muzzle") {
  const Played run("world {" + wall_at(1) + "actors " + ball("fly", 0.001, {9, 0, -9}) + "}" +
                   one_shot("speed: 30 position_offset { z: 3 }", "aim { actor: 'fly' }"));
  CHECK(run.one("hit").field("target") == "fly");
}

TEST_CASE("sticking in another projectile is an impact, and spawns as one") {
  const Played run("projectiles { name: 'bit' lifetime: 0.1 } world {" + wall_at(5) + "}" +
                   one_shot("speed: 10 radius: 0.1 impact { stick { into_projectiles: true } } "
                            "spawns { projectile: 'bit' on: IMPACT }") +
                   "timeline { tick: 40 fire { launcher: 'gun' } }");
  CHECK(run.one("fire", "gun@40/1").tick == run.one("attach").tick);
}

TEST_CASE("looking ahead meets nothing past a shot's distance") {
  const std::string shot = "speed: 6 movement { flying { look_ahead: 0.5 } } max_distance: ";
  CHECK(Played("world {" + wall_at(2) + "}" + one_shot(shot + "1.95")).all("impact").empty());
  CHECK(Played("world {" + wall_at(2) + "}" + one_shot(shot + "2.05")).all("impact").size() == 1);
}

TEST_CASE("a ricochet needs a glancing hit on a hard surface, and takes its loss off the speed") {
  const auto shoot = [](const std::string& rule, double degrees, const std::string& material = "") {
    return Played(
        kMaterials + "world { solids { name: 'g' shape { plane {} } " + material + " } }" +
        one_shot("speed: 100 lifetime: 1 ricochet { " + rule + " }",
                 "position { y: 1 } direction " + xyz(turned({0, 0, 1}, {degrees, 0, 0}))));
  };
  CHECK(vector_in(shoot("max_angle: 20 speed_loss: 30", 20).one("ricochet"), "velocity") ==
        Near{turned({0, 0, 70}, {-20, 0, 0}), 1e-6});
  CHECK(shoot("max_angle: 20", 20.01).all("ricochet").empty());
  CHECK(shoot("max_angle: 0", 1).all("ricochet").empty());
  CHECK(shoot("max_angle: 360", 90, "material: 'wood'").all("ricochet").size() == 1);
  CHECK(shoot("max_angle: 90 min_hardness: 10", 9, "material: 'wood'").all("ricochet").empty());
  CHECK(shoot("max_angle: 90 min_hardness: 10", 9, "material: 'stone'").all("ricochet").size() ==
        1);
}

TEST_CASE("a shot into a corner meets each face, and comes straight back") {
  for (const std::string& room :
       {"solids " + mesh_box("room", {4, 4, 4}, {}),
        "solids " + box("x", {2, 9, 9}, {3, 0, 0}) + "solids " + box("y", {9, 2, 9}, {0, 3, 0}) +
            "solids " + box("z", {9, 9, 2}, {0, 0, 3})}) {
    const std::string text =
        "max_ticks: 30 world {" + room + "}" +
        one_shot("speed: 10 ricochet { max_angle: 90 }", "direction { x: 1 y: 1 z: 1 }");
    CHECK(Played(text).all("ricochet").size() == 3);
    CHECK(seen_at(text, 30).position == Near{unit(Real3{1, 1, 1}) * (2 * std::sqrt(12) - 5), 1e-5});
  }
}

TEST_CASE("a moving wall gives a ball twice its own speed") {
  const Played run("world { solids " +
                   box("bat", {9, 9, 1}, {0, 0, 5}, "motion { velocity { z: -4 } }") + "}" +
                   one_shot("speed: 6 lifetime: 1 impact { bounce { restitution: 1 } }"));
  CHECK(vector_in(run.one("bounce"), "velocity") == Near{{0, 0, -14}, 1e-6});
}

TEST_CASE("work in a step is bounded, and reaching the bound is an event") {
  const Played run("max_ticks: 2 world { solids " + mesh_box("cell", {1, 1, 0.01}, {}) + "}" +
                   one_shot("speed: 1000 ricochet { max_angle: 90 }"));
  CHECK(run.all("contact_limit").size() == 2);
  CHECK(run.all("ricochet").size() == 512);
}

TEST_CASE("each bounce is as much slower as its restitution says, and then it rests") {
  const Played run("world {" + kGround + "}" +
                   one_shot("radius: 0.1 impact { bounce { restitution: 0.5 } }" + kFalls,
                            "position { y: 5.1 }"));
  CHECK(vector_in(run.all("bounce").at(0), "velocity").y == near(5, 0.01));
  CHECK(vector_in(run.all("bounce").at(1), "velocity").y == near(2.5, 0.01));
  // The hops add up to 1 + 2 × (1/2 + 1/4 + ...) = 3 s.
  CHECK(real(run.one("rest").time) == near(3, 0.15));
  CHECK(vector_in(run.one("end"), "position") == Near{{0, 0.1, 0}, 1e-6});
}

TEST_CASE("it slides by Coulomb's law, rolls at 5/7, and stays on a slope that friction can hold") {
  const auto on_slope = [](const std::string& bounce) {
    const std::string text =
        "world { solids { name: 'g' shape { plane {} } rotation { x: 30 } } }" +
        one_shot("impact { bounce { restitution: 0 friction: 0 " + bounce + " } }" + kFalls,
                 "position { y: 0.00001 }");
    return norm(seen_at(text, 120).position);
  };
  CHECK(on_slope("") == near(0.5 * 5 * 4, 0.01));
  CHECK(on_slope("rolls: true") == near(0.5 * 5 * 4 * 5 / 7, 0.05));
  CHECK(on_slope("sliding_friction: 0.25") ==
        near(0.5 * (5 - 0.25 * 5 * std::numbers::sqrt3) * 4, 0.03));
  CHECK(on_slope("sliding_friction: 0.6") < 0.001);
}

TEST_CASE("drag acts from the first bounce, once in each step") {
  const std::string text = "world {" + wall_at(0.95) + "}" +
                           one_shot("speed: 6 impact { bounce { restitution: 1 drag: 3 } }");
  CHECK(seen_at(text, 30).velocity.z == near(-6 * std::pow(0.95, 20), 1e-6));
}

TEST_CASE("nothing that bounces or ricochets leaves a closed room, or jitters for ever") {
  Random random(11);
  for (int i = 0; i < 60; ++i) {
    const Real3 turn = i % 3 == 0 ? Real3{} : random.in_cube(180);
    const std::string pose = "rotation " + xyz(turn);
    std::string room = "solids " + mesh_box("room", {4, 4, 4}, {}, pose);
    if (i % 2 == 0) {
      room.clear();
      for (const Real3 side :
           {Real3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const Real3 size{6 - 5 * std::abs(side.x), 6 - 5 * std::abs(side.y),
                         6 - 5 * std::abs(side.z)};
        room +=
            "solids " + box(fmt::format("w{}", room.size()), size, turned(side * 2.5, turn), pose);
      }
    }
    const bool bounces = i % 5 != 0;
    const std::string text = fmt::format(
        "world {{ {} solids {} }} {}", room, ball("boulder", 0.7, turned({1, -1.5, 1}, turn)),
        one_shot(fmt::format("lifetime: 20 speed: {} radius: {} {} {}", random.scale(1, 2000),
                             i % 4 < 2 ? 0 : 0.2, kFalls,
                             bounces ? "impact { bounce { drag: 0.5 } }"
                                     : "ricochet { max_angle: 90 speed_loss: 2 }"),
                 "direction " + xyz(i % 7 == 0 ? turned({1, 1, 1}, turn) : random.direction())));
    CAPTURE(text);
    const Played run(text);
    const Real3 end = turned_back(vector_in(run.one("end"), "position"), turn);
    REQUIRE(std::max({std::abs(end.x), std::abs(end.y), std::abs(end.z)}) <= 2.000001);
    CHECK(run.all("impact").empty());
    CHECK(run.all("contact_limit").empty());
    if (bounces) {
      CHECK(run.all("bounce").back().tick.count < 900);
    }
  }
}

TEST_CASE("a ray that slides in the crease of a mesh and something else stays on its side") {
  Random random(3);
  for (int i = 0; i < 40; ++i) {
    std::string world =
        "solids " + mesh_box("room", {5, 5, 5}, {}, "rotation " + xyz(random.in_cube(180)));
    for (int rock = 0; rock < 4; ++rock) {
      world += "solids " + box(fmt::format("rock{}", rock), {2, 2, 2},
                               random.in_cube(1.5) - Real3{0, 3.5, 0},
                               "rotation " + xyz(random.in_cube(180)));
    }
    const std::string text =
        "world {" + world + "}" +
        one_shot("speed: 5 impact { bounce { rolls: true drag: 0.3 } }" + kFalls,
                 "position { y: 1 } direction " + xyz(random.direction()));
    CAPTURE(text);
    const Played run(text);
    CHECK(norm(vector_in(run.one("end"), "position")) < 4.34);
    CHECK(run.all("impact").empty());
  }
}

TEST_CASE(
    "a bounce comes to rest in any step order, and is knocked loose by something that moves") {
  const Played run("world {" + kGround + "solids " +
                   box("door", {1, 9, 9}, {-9.6, 0, 0}, "motion { velocity { x: 1 } }") + "}" +
                   one_shot("radius: 0.1 impact { bounce { friction: 0 } } movement { flying { "
                            "gravity { y: -10 } step_order: [MOVE, ACCELERATE] } }",
                            "position { y: 2 }"));
  CHECK(real(run.one("rest").time) < 3);
  // The door meets it at 9 s, and sends it off at 1.6 times its own speed.
  CHECK(vector_in(run.one("end"), "position") == Near{{1.6, 0.1, 0}, 1e-3});
}

TEST_CASE("a shot that starts on or in a closed mesh pays for what it crosses") {
  for (const double start : {0.0, 0.25}) {
    const Played run = pierce_through(
        "solids " + mesh_box("m", {4, 4, 1}, {0.5, 0, 0.5 - start}, "material: 'wood'"));
    CHECK(number_in(run.one("penetrate"), "power") == near(100 - 2 * (1 - start), 1e-5));
  }
}

TEST_CASE("an offset does not carry a shot through a wall") {
  const Played run("world {" + wall_at(0.2) + "}" + one_shot("speed: 9 position_offset { z: 3 }"));
  CHECK(vector_in(run.one("impact"), "position") == Near{{0, 0, 0.2}});
  CHECK(Played("world {" + sheet_at(0) + "}" + one_shot("speed: 9 position_offset { z: 3 }"))
            .all("impact")
            .size() == 1);
}

TEST_CASE("after a stop its second life takes over, unless that is 0") {
  const auto end_of = [](const std::string& impact) {
    const Played run("world {" + wall_at(2.05) + "}" +
                     one_shot("speed: 10 lifetime: 1 impact { stop {} " + impact + " }"));
    CHECK(vector_in(run.one("end"), "position") == Near{{0, 0, 2.05}});
    return fmt::format("{} {}", run.one("end").tick.count, run.one("end").field("reason"));
  };
  CHECK(end_of("life_after: 2") == "133 impact");
  CHECK(end_of("life_after: 0") == "60 lifetime");
}

TEST_CASE("a stuck arrow sinks in, and turns with what it hit") {
  const std::string text =
      "world { actors " +
      ball("top", 1, {0, 0, 5},
           "motion { keyframes { time: 1 } keyframes { time: 2 rotation { y: 90 } } }") +
      "}" +
      one_shot(
          "speed: 10 impact { stick { depth: 0.25 } } movement { flying { rotation { follow {} } } "
          "}");
  CHECK(seen_at(text, 120).position == Near{{-0.75, 0, 5}, 1e-6});
  CHECK(seen_at(text, 120).forward == Near{{1, 0, 0}, 1e-6});
}

TEST_CASE("when a stuck projectile goes, its children come loose, and theirs stay with them") {
  const std::string text =
      "world {" + wall_at(5) + "}" +
      one_shot(
          "speed: 10 radius: 0.1 impact { stick { into_projectiles: true } life_after: 2 }"
          "movement { flying { gravity_after_distance: 9 gravity { y: -10 } } }") +
      "timeline { tick: 40 times: 2 every: 40 fire { launcher: 'gun' } }";
  const Played run(text);
  CHECK(run.one("attach", "gun@80").field("host") == R"("gun@40")");
  CHECK(run.one("release", "gun@40").tick == run.one("end", "gun@0").tick);
  const std::int64_t later = run.one("end", "gun@0").tick.count + 30;
  CHECK(run.one("release", "gun@80").tick.count > later);
  CHECK(seen_at(text, later, 0).position == Near{{0, -1.25, 4.7}, 1e-6});
  CHECK(seen_at(text, later, 1).position == Near{{0, -1.25, 4.5}, 1e-6});
}

TEST_CASE("a disabled projectile goes back to its pool as new, and a destroyed one never does") {
  const auto volley = [](const std::string& impact) {
    return Played("world {" + wall_at(1) + "}" +
                  one_shot("speed: 10 trail: 'smoke' pool { size: 2 parking { y: -9 } } impact { " +
                           impact + " {} }") +
                  "timeline { tick: 30 times: 2 every: 30 fire { launcher: 'gun' position { x: 1 "
                  "z: 0.5 } } }");
  };
  const Played reused = volley("disable");
  CHECK(reused.one("fire", "gun@60").field("slot") == "1");
  CHECK(vector_in(reused.one("park", "gun@0"), "position") == Near{{0, -9, 0}});
  CHECK(vector_in(reused.one("trail", "gun@30"), "start") == Near{{1, 0, 0.5}});
  CHECK(number_in(reused.one("trail", "gun@30"), "length") == near(0.5));
  const Played spent = volley("destroy");
  CHECK(spent.one("fire", "gun@30").field("slot") == "2");
  CHECK(spent.one("no_fire").field("reason") == "pool_empty");
}

}  // namespace
}  // namespace projsim::test
