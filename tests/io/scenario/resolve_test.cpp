#include <projsim/v1/scenario.pb.h>

#include "io/core/numbers.h"
#include "io/file/text.h"
#include "io/scenario/field_rules.h"
#include "tests/support/big.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

struct Shot {
  ProjectileType type;
  double speed = 0;

  const Flying& flying() const { return std::get<Flying>(type.movement); }
};

/// What is fired, when a projectile that extends a rich base has these fields of its own.
Shot resolved(const std::string& projectile, const std::string& launcher = {},
              const std::string& modifier = {}) {
  const Scenario scenario = load(R"(
      projectiles { name: 'base' speed: 10 radius: 2 damage { amount: 5 } max_distance: 9
                    filter { layers: ['a', 'b'] hit_owner: true }
                    extra { key: 'k' value: 'old' } extra { key: 'j' value: 'kept' }
                    movement { flying { gravity { x: 1 y: 2 } step_order: [MOVE, ACCELERATE] } } }
      projectiles { name: 'shot' extends: 'base' )" +
                                 projectile + R"( }
      launchers { name: 'gun' projectile: 'shot' )" +
                                 launcher + R"( }
      timeline { fire { launcher: 'gun' modifier { )" +
                                 modifier + " } } }")
                                .scenario;
  const auto& fire = std::get<FireCommand>(scenario.timeline.at(0).action);
  return {scenario[fire.type], real(fire.speed)};
}

TEST_CASE("a field that is set replaces the base's, even with 0 or false") {
  const Shot shot = resolved("radius: 0 filter { hit_owner: false }");
  CHECK(shot.type.name == "shot");
  CHECK(shot.type.radius == Fixed{});
  CHECK_FALSE(shot.type.filter.hit_owner);
  CHECK(shot.type.filter.layers.size() == 2);
  CHECK(shot.speed == 10);
}

TEST_CASE("a field that is left out reads as its row's default, at the scenario's tick rate") {
  const Scenario scenario =
      load("tick_rate: 20 " + one_shot("impact { bounce {} } cloud { radius: 1 }")).scenario;
  const ProjectileType& type = scenario.projectile_types.at(0);
  CHECK(type.lifetime == Tick{200});  // 10 seconds.
  CHECK(type.cloud.value().interval == Tick{20});
  const auto& bounce = std::get<impacts::Bounce>(type.impact.kind);
  CHECK(bounce.restitution == to_unit(0.6));
  CHECK(bounce.friction == to_unit(0.2));
  CHECK(bounce.sliding_friction == to_fixed(0.2));
}

TEST_CASE("a vector or a list is replaced whole, and a map by key") {
  const Shot shot = resolved(
      "movement { flying { gravity { z: 3 } } } filter { layers: 'c' } extra { key: 'k' value: "
      "'new' }");
  CHECK(shot.flying().gravity == vec(0, 0, 3));
  CHECK(shot.flying().step_order.size() == 2);
  CHECK(shot.type.filter.layers.size() == 1);
  CHECK(shot.type.extra == Extra{{"j", "kept"}, {"k", "new"}});
}

TEST_CASE("clear removes what is inherited before the overlay") {
  const Shot shot = resolved(
      "clear: ['max_distance', 'extra.k', 'movement'] movement { flying { gravity { z: 3 } } }");
  CHECK_FALSE(shot.type.max_distance);
  CHECK(shot.type.extra == Extra{{"j", "kept"}});
  CHECK(shot.flying().step_order.empty());
  CHECK(resolved("", "damage { amount: 7 }", "clear: 'damage'").type.damage == Fixed{});
}

TEST_CASE("a modifier beats the launcher, which beats the projectile") {
  const std::string launcher = "speed: 20 damage { amount: 7 } layers: 'c' movement { flying {} }";
  const Shot plain = resolved("", launcher);
  CHECK(plain.speed == 20);
  CHECK(plain.type.damage == fixed(7));
  CHECK(plain.type.filter.layers.size() == 1);
  CHECK(plain.flying().gravity == Vec3{});  // A launcher's movement replaces the whole.
  const Shot modified = resolved("", launcher, "speed: 0 damage { amount: 0 }");
  CHECK(modified.speed == 0);
  CHECK(modified.type.damage == Fixed{});
}

TEST_CASE("keep_values keeps damage and layers, wherever it is set, and not speed") {
  const std::string launcher = "speed: 20 damage { amount: 7 } layers: 'c'";
  for (const Shot& shot :
       {resolved("keep_values: true", launcher), resolved("", launcher, "keep_values: true")}) {
    CHECK(shot.speed == 20);
    CHECK(shot.type.damage == fixed(5));
    CHECK(shot.type.filter.layers.size() == 2);
  }
}

TEST_CASE("an actor's own shape, hitboxes or motion displaces its type's alternative") {
  const auto actor = [](const std::string& fields) {
    return load(R"(actor_types { name: 'a' shape { capsule { radius: 1 height: 4 } } health: 9
                                 motion { velocity { x: 1 } } }
                   world { actors { name: 'a' extends: 'a' position { y: 5 } )" +
                fields + " } }")
        .scenario.bodies.at(0);
  };
  CHECK(std::get<Capsule>(actor("shape { capsule { height: 6 } }").parts.at(0).shape).half_length ==
        fixed(2));
  CHECK(std::holds_alternative<Sphere>(actor("shape { sphere { radius: 1 } }").parts.at(0).shape));
  CHECK(actor("hitboxes { name: 'h' shape { plane {} } }").parts.size() == 1);
  const Body keyed = actor("motion { keyframes { time: 1 } }");
  CHECK(keyed.velocity == Vec3{});
  CHECK(keyed.keyframes.at(0).position == vec(0, 5, 0));
  CHECK_FALSE(actor("clear: 'health'").actor.value().health);
}

TEST_CASE("an import is brought in once, with its world, tick rate and own relative paths") {
  const LoadedScenario loaded = load(
      "imports: ['lib/a.txtpb', 'lib\\\\deep\\\\b.json'] world { actors { name: 'x' extends: "
      "'prop' } }",
      {{"lib/a.txtpb",
        "imports: ['deep/b.json', '../test.txtpb'] tick_rate: 20 "
        "world { up { z: 2 } solids { name: 'floor' shape { plane {} } } }"},
       {"lib/deep/b.json",
        R"({"actorTypes": [{"name": "prop", "shape": {"mesh": {"file": "m.obj"}}}]})"},
       {"lib/deep/m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}});
  CHECK(loaded.scenario.tick_rate == fixed(20));
  REQUIRE(loaded.scenario.bodies.size() == 2);
  CHECK(std::get<Plane>(loaded.scenario.bodies[0].parts.at(0).shape).normal ==
        Direction{.z = Unit::one()});
  CHECK(loaded.warnings.empty());
}

TEST_CASE("what files disagree on is an error that names both") {
  const std::string errors = errors_of(
      "imports: 'a.txtpb'\ntick_rate: 30\nprojectiles { name: 'p' }\nworld { up { x: 1 } }",
      {{"a.txtpb", "tick_rate: 20 projectiles { name: 'p' speed: -1 } world { up { y: 1 } }"}});
  CHECK_THAT(errors, has("test.txtpb:2:12: error: tick_rate is 30 here, but 20 at a.txtpb:1:12"));
  CHECK_THAT(errors, has("test.txtpb:3:21: error: projectile \"p\": this name is already in use"));
  CHECK_THAT(errors, has("up is set to a different direction at a.txtpb"));
  CHECK_THAT(errors, has("a.txtpb:1:46: error"));
}

TEST_CASE("an error in an import says how that file came to be read") {
  const std::string errors =
      errors_of("imports: 'a.txtpb'", {{"a.txtpb", "imports: 'b.txtpb'"}, {"b.txtpb", "world {"}});
  CHECK(errors ==
        "test.txtpb:1:10: note: a.txtpb is imported here\n"
        "a.txtpb:1:10: note: b.txtpb is imported here\n"
        "b.txtpb:1:7: error: this \"{\" is never closed");
}

TEST_CASE("a long chain of imports gets a note for its first link and its last three") {
  Files files;
  for (int i = 1; i <= 101; ++i) {
    files[std::to_string(i) + ".txtpb"] = "imports: '" + std::to_string(i + 1) + ".txtpb'";
  }
  CHECK_THAT(errors_of("imports: '1.txtpb'", files),
             Catch::Matchers::StartsWith(
                 "test.txtpb:1:10: note: 1.txtpb is imported here, and leads to the error through "
                 "99 more imports\n"
                 "97.txtpb:1:10: note: 98.txtpb is imported here\n"
                 "98.txtpb:1:10: note: 99.txtpb is imported here\n"
                 "99.txtpb:1:10: note: 100.txtpb is imported here\n"
                 "100.txtpb:1:10: error: the depth of this import"));
}

TEST_CASE("an import's timeline is not run, and a warning says so") {
  const LoadedScenario loaded = load("imports: 'a.txtpb'", {{"a.txtpb", one_shot("")}});
  CHECK(loaded.is_library());
  CHECK_THAT(to_string(loaded.warnings), has("a scenario of its own"));
}

TEST_CASE("a missing import does not make the names in it errors too") {
  CHECK_THAT(errors_of("imports: 'gone.txtpb' timeline { fire { launcher: 'gun' } }"),
             has("1:10: error: import \"gone.txtpb\"") && !has("unknown"));
}

TEST_CASE("the inlined form of a scenario needs no other file, and gives the same log") {
  for (const char* name : {"showcase.txtpb", "shapes/mesh_files.txtpb"}) {
    const LoadedScenario loaded =
        load_scenario(Path(PROJSIM_SOURCE_DIR) / "scenarios" / name, {.with_inlined = true});
    CHECK(log_text(load_scenario("a.pb", {reading({{"a.pb", loaded.inlined}})}).scenario) ==
          log_text(loaded.scenario));
  }
}

TEST_CASE("a double is rounded once, to the nearest, with ties away from zero") {
  Random random(1);
  for (int round = 0; round < 20000; ++round) {
    const double value = random.scale(1e-12, 2e9) * (round % 2 == 0 ? 1 : -1);
    const mpq_class exact_value(value);
    REQUIRE(big(to_fixed(value).raw) ==
            rounded_quotient(exact_value.get_num() * power_of_two(32), exact_value.get_den()));
  }
  CHECK(to_fixed(0x1p-33).raw == 1);
  CHECK(to_fixed(-0x1p-33).raw == -1);
  CHECK(to_fixed(5e-324).raw == 0);
}

void check_rules(const google::protobuf::Descriptor& type, int& checked) {
  for (int i = 0; i < type.field_count() && type.name() != "Vec3"; ++i) {
    const Field& field = *type.field(i);
    CAPTURE(field.full_name());
    CHECK(rules::rule_for(field) != nullptr);
    ++checked;
    if (field.message_type() != nullptr && !field.is_map() && field.message_type() != &type) {
      check_rules(*field.message_type(), checked);
    }
  }
}

TEST_CASE("every field of the schema has a rule") {
  int checked = 0;
  check_rules(*v1::Scenario::descriptor(), checked);
  CHECK(checked > 100);
}

}  // namespace
}  // namespace projsim::test
