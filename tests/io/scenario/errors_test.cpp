#include "io/message/document.h"
#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::string solid(const std::string& fields) {
  return "world { solids { name: 's' " + fields + " } }";
}
std::string ball(const std::string& fields) {
  return solid("shape { sphere { radius: 1 } } " + fields);
}
std::string flying(const std::string& fields) {
  return one_shot("movement { flying { " + fields + " } }");
}
std::string command(const std::string& fields) {
  return one_shot("") + "timeline { " + fields + " }";
}

TEST_CASE("every problem is reported in one go, each with its line and column") {
  CHECK(errors_of("projectiles { name: \"arrow\" sped: 10 radius: -1 }\n"
                  "launchers { name: \"bow\" projectile: \"arow\" speed: fast }\n"
                  "timeline { tick: -1 fire { launcher: \"bow\" dierction { x: 1 } } }\n") ==
        "test.txtpb:1:29: error: unknown field \"sped\" in Projectile\n"
        "  did you mean \"speed\"?\n"
        "test.txtpb:1:46: error: projectile \"arrow\": radius must be 0, or from 0.000001 to "
        "1000000, not -1\n"
        "test.txtpb:2:37: error: launcher \"bow\": unknown projectile \"arow\"\n"
        "  did you mean \"arrow\"?\n"
        "test.txtpb:2:51: error: speed takes a number, not fast\n"
        "test.txtpb:3:18: error: tick takes a whole number from 0 to 4294967295, not -1\n"
        "test.txtpb:3:44: error: unknown field \"dierction\" in Fire\n"
        "  did you mean \"direction\"?");
}

TEST_CASE("JSON gets lines and columns too, and every problem") {
  const std::string errors = errors_in("a.json", {{"a.json", R"({"tickRate": 0,
  "projectiles": [{"name": "a", "speed": 1, "speed": 2},
                  {"name": "b", "lifetime": -1, "colour": {"r": [1]}}],
  "world": {"up": [0, 1, 0]}})"}});
  CHECK_THAT(errors, has("a.json:1:14: error: tick_rate must be from 0.1"));
  CHECK_THAT(errors, has("a.json:2:45: error: speed is given twice"));
  CHECK_THAT(errors, has("a.json:3:45: error: projectile \"b\": lifetime"));
  CHECK_THAT(errors, has("a.json:3:49: error: unknown field \"colour\""));
  CHECK_THAT(errors, has("a.json:4:19: error: up does not take a list"));
}

TEST_CASE("a value of the wrong type hides no later mistake, and moves no later position") {
  CHECK(errors_of("projectiles {\n\tname: 'a'\tspeed: fast, max-distance: 1 lifetime_dice: x\n"
                  "  lifetime_dice: -1 }") ==
        "test.txtpb:2:19: error: speed takes a number, not fast\n"
        "test.txtpb:2:25: error: unknown field \"max-distance\" in Projectile\n"
        "  did you mean \"max_distance\"?\n"
        "test.txtpb:2:56: error: lifetime_dice takes a number, not x\n"
        "test.txtpb:3:18: error: projectile \"a\": lifetime_dice[0] must be from 0 to 1000000000, "
        "not -1");
}

TEST_CASE("a missing brace is one error, which points to the first field that is out of place") {
  CHECK(errors_of("world {\n  solids { name: 'a'\n}\nprojectiles {}\nlaunchers {}") ==
        "test.txtpb:1:7: error: this \"{\" is never closed\n"
        "  a brace may be missing before line 4");
}

TEST_CASE("each kind of mistake in JSON is named, and causes no second error") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {R"({"tickRate": 0})", "1:14: error: tick_rate must be from 0.1"},
      {R"({"tickRate": 1, "tick_rate": 2})", "1:17: error: tick_rate is given twice"},
      {R"({"tickRat": 1})", "1:2: error: unknown field \"tickRat\" in Scenario\n  did you mean"},
      {R"({"tickRate": "fast"})", R"(1:14: error: tick_rate takes a number, not "fast")"},
      {"{\"projectiles\": [{\"name\": \"a\"},\n{\"name\": \"b\", \"lifetime\": -1}]}",
       "2:27: error: projectile \"b\": lifetime"},
      {R"({"world": {"up": [0, 1, 0]}})", "1:18: error: up does not take a list"},
      {R"({"name": "a" "seed": 1})", R"(1:14: error: expected "," or "}", but found "seed")"},
      {R"({"goldenDetail": SUMMARY})",
       "1:18: error: golden_detail takes one of its named values, not SUMMARY\n  write it in "
       "quotes"},
      {"// Hello\n{}", "1:1: error: unexpected comment\n  JSON has no comments"},
      {R"({"name": "a")", R"(1:1: error: this "{" is never closed)"},
  }));
  const std::string errors = errors_in("a.json", {{"a.json", text}});
  CHECK_THAT(errors, has("a.json:" + message));
  CHECK(errors.find(": error: ") == errors.rfind(": error: "));
}

TEST_CASE("a binary scenario's problems have the field's path") {
  // projectiles { name: "a" }, then projectiles { name: "b" extends: "c" 99: 1 }.
  const std::string errors = errors_in("a.pb", {{"a.pb",
                                                 "\x4a\x03\x0a\x01"
                                                 "a"
                                                 "\x4a\x09\x0a\x01"
                                                 "b"
                                                 "\x12\x01"
                                                 "c"
                                                 "\x98\x06\x01"}});
  CHECK_THAT(errors, has("a.pb: projectiles[1]: error: unknown field number 99 in Projectile"));
  CHECK_THAT(errors,
             has("a.pb: projectiles[1].extends: error: projectile \"b\": unknown projectile"));
  CHECK_THAT(errors_in("a.pb", {{"a.pb", "\x4a\x09\x0a\x01"}}), has("cut short"));
}

TEST_CASE("endless nesting is an error, and not a crash") {
  std::string text = "expect {";
  for (int depth = 0; depth < 200'000; ++depth) {
    text += "after {";
  }
  CHECK_THAT(errors_of(text), has("test.txtpb:1:") && has("past the limit nesting"));
  // A game's commands go straight to the parser.
  v1::Scenario scenario;
  CHECK_THROWS_AS(parse_and_diagnose(text, Format::kText, "", scenario), FileError);
  text = "unknown {" + text;
  CHECK_THROWS_AS(parse_and_diagnose(text, Format::kText, "", scenario), FileError);
}

TEST_CASE("an empty file is an error in every format") {
  for (const auto& [name, text] :
       Files{{"a.pb", ""}, {"a.txtpb", "# Nothing.\n"}, {"a.json", "{}"}, {"b.json", " \n"}}) {
    CHECK(errors_in(name, {{name, text}}) == name + ": error: the scenario is empty");
  }
}

TEST_CASE("each kind of mistake is named, and causes no second error") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"world { solids { name: 'a' }", "1:7: error: this \"{\" is never closed"},
      {"name: 'a' }", "1:11: error: expected the name of a field, but found \"}\""},
      {"name: 'a", "no closing quote"},
      {"// Hello", "a comment starts with #"},
      {"name = 'a'", "a colon goes between"},
      {"tick_rate: 1 tick_rate: 2", "1:14: error: tick_rate is given twice"},
      {"max_ticks: -1", "max_ticks takes a whole number from 0 to 4294967295, not -1"},
      {"world { solid: [] }", "did you mean \"solids\"?"},
      {"projectiles { movement { hitscan } }", R"(expected "{" after "hitscan")"},
      {"name: a", "name takes text in quotes"},
      {"tick_rate: 0,5", "decimal point"},
      {"<<<<<<< HEAD", "merge conflict"},
      {"name: '\\xff'", "not UTF-8"},
      {"imports: 'lib\\weapons.txtpb'", "backslash"},
      {"name: 'é' tick_rate: 0", "1:22: error"},
      {ball("position { x: 0 x: 1 }"), "x is given twice"},
      {ball("position: 5"), "write it as { x: 1"},
      {ball("position { y: inf }"), "position.y must be from -1000000 to 1000000, not inf"},
      {ball("motion { velocity { x: 80000 y: 80000 } }"), "faster than the limit"},
      {ball("motion { velocity {} keyframes {} }"), "either velocity or keyframes"},
      {ball("motion { keyframes { time: 1 } keyframes { time: 1 } }"), "later than"},
      {ball("motion { keyframes {} keyframes { time: 0.001 position { x: 101 } } }"),
       "speed above"},
      {ball("motion { keyframes {} keyframes { time: 1 rotation { x: 216001 } } }"),
       "3600 degrees"},
      {solid(""), "needs a shape"},
      {solid("shape { box {} }"), "needs a size"},
      {solid("shape { box { size { x: 1 y: 1 } } }"), "size.z must be from 0.000001"},
      {solid("shape { sphere {} }"), "needs a radius"},
      {solid("shape { plane {} sphere { radius: 1 } }"), "either plane or sphere"},
      {solid("shape { plane { normal {} } }"), "normal is zero"},
      {solid("shape { capsule { radius: 1 height: 1 } }"), "less than twice the radius"},
      {solid("shape { capsule { radius: 1 height: -1 } }"), "height must be"},
      {solid("shape { mesh { vertices {} indices: [0, 0] } }"), "three to a triangle"},
      {solid("shape { mesh { vertices {} indices: [0, 0, 1] } }"), "indices[2] is 1"},
      {solid("shape { mesh { file: 'gone.obj' } }"), "mesh gone.obj: cannot read the file"},
      {solid("shape { voxels {} }"), "voxels need a file or blocks"},
      {"world { actors {} }", "needs a name"},
      {"world { actors { name: 'a' } actors { name: 'a' } }",
       "the other definition is at test.txtpb:1:24"},
      {"world { actors { name: 'a' health: 0 } }", "health must be"},
      {"world { actors { name: 'a' extends: 'b' } }", "unknown actor type"},
      {"actor_types { name: 'a' shape { plane {} } hitboxes { name: 'h' shape { plane {} } } }",
       "either shape or hitboxes"},
      {"actor_types { name: 'a' hitboxes: [{ name: 'h' shape { plane {} } }, { name: 'h' shape { "
       "plane {} } }] }",
       "two hitboxes"},
      {"projectiles { name: 'a' extends: 'b' } projectiles { name: 'b' extends: 'a' }",
       R"("a" extends "b" extends "a")"},
      {"projectiles { name: 'idle' movement { flying { keep_per_tick: 0.5 } } }",
       "needs a step_order"},
      {one_shot("speed: nan"), "speed must be from 0 to 100000, not nan"},
      {"world { solids { name: 'v' shape { voxels {} } } }", "voxels need a file or blocks"},
      {one_shot("extends: 'malbers:arrow'"), R"(add imports: "builtin:malbers")"},
      {one_shot("damage { miss_chance: 1.5 }"), "miss_chance must be from 0 to 1"},
      {one_shot("impact { stick { depth: -1 } }"), "depth must be from 0"},
      {one_shot("movement { homing { turn_rate: 9 } }"), "no way to find a target"},
      {one_shot("movement { homing { turn_rate: 9 target_source: NEAREST_IN_RADIUS } }"),
       "needs a search_radius"},
      {one_shot("movement { flying { ballistics { table: G7 } } }"), "a table and a coefficient"},
      {one_shot("movement { flying { linear_drag: 1 step_order: MOVE } }"), "needs DRAG"},
      {one_shot("explosion { damage: 1 }"), "needs a radius"},
      {one_shot("damage { falloff { start: 5 end: 4 } }"), "no nearer than its start"},
      {one_shot("push { force { min: 5 max: 4 } }"), "less than min"},
      {one_shot("spawns { projectile: 'shot' }"), "would spawn more"},
      {one_shot("", "aim {}"), "needs a point or an actor"},
      {one_shot("effects { material: 'wod' }") + "materials { name: 'wood' }", "did you mean"},
      {"imports: 'builtin:rang'", R"(did you mean "builtin:range"?)"},
      {one_shot("clear: 'filter.layer'"), "did you mean \"layers\"?"},
      {one_shot("filter { ignore: 'ghost' }"), "unknown solid or actor \"ghost\""},
      {one_shot("extra { key: 'a' } extra { key: 'a' value: 'b' }"),
       "the key \"a\" is given twice"},
      {ball("") + one_shot("", "owner: 's'"), "that name belongs to a solid"},
      {flying("step_order: [MOVE, DARG]"), "did you mean \"DRAG\"?"},
      {flying("step_order: [MOVE, 9]"), "step_order[1] must be one of"},
      {flying("step_order: [MOVE, MOVE]"), "MOVE twice"},
      {flying("step_order: [DRAG]"), "no MOVE"},
      {flying("step_order: [MOVE] gravity { y: 1 }"), "needs ACCELERATE"},
      {"launchers { name: 'gun' } timeline { fire { launcher: 'gun' } }", "has no projectile"},
      {command("tick: 1"), "does nothing"},
      {one_shot("") + "expect {}", "tests nothing"},
      {ball("") + one_shot("") + "expect { event: 'hit' target: 's' count: 0 }", "is a solid"},
      {one_shot("") + "expect { projectile: 'gun@1' count_range { max: 2 } }", "is never fired"},
      {one_shot("") + "expect { where { field: 'extra.a' is: 'b' } count: 0 }",
       "no shot has the label"},
      {one_shot("") + "expect { event: 'hti' count: 0 }", "did you mean \"hit\"?"},
      {one_shot("") + "expect { target: 'ghost' count: 0 }", "unknown solid or actor"},
      {one_shot("") + "expect { projectile: 'gun' }", "not a projectile's id"},
      {one_shot("") + "expect { projectile: 'gnu@0' }", "did you mean \"gun\"?"},
      {one_shot("") + "expect { event: 'kill' position {} }",
       "no kill event has a field \"position\""},
      {one_shot("") + "expect { where { field: 'damge' min: 1 } }", "did you mean \"damage\"?"},
      {one_shot("") + "expect { where { field: 'velocity' min: 1 } }", "velocity is a vector"},
      {one_shot("") + "expect { where { field: 'damage' } }", "one test"},
      {one_shot("") + "expect { where { field: 'part' is: 'hed' } }", "unknown part"},
      {one_shot("") + "expect { event: 'end' where { field: 'reason' is: 'bound' } }",
       "\"bounds\"?"},
      {one_shot("") + "expect { total_damage { min: 2 max: 1 } }", "min is above max"},
      {one_shot("") + "expect { time_to_kill { max: 1 } }", "needs a target"},
      {one_shot("") + "expect { count: 1 count_range { max: 1 } }", "either count or count_range"},
      {one_shot("") + "expect { after { count: 2 } }", "take no count"},
      {command("fire {}"), "needs a launcher"},
      {command("times: 0 fire { launcher: 'gun' }"), "times must be from 1"},
      {command("times: 4000000000 fire { launcher: 'gun' }"), "limit commands"},
      {command("times: 99 every: 4000000000 fire { launcher: 'gun' }"), "1000000000 seconds"},
      {command("fire { launcher: 'gun' modifier { extends: 'shot' } }"),
       "modifier cannot set extends"},
      {command("times: 9 every: 3 fire { launcher: 'gun' number: 5 } } timeline { tick: 1 times: 9 "
               "every: 4 fire { launcher: 'gun' number: 5 }"),
       "at tick 9 already has number 5"},
  }));
  const std::string errors = errors_of(text);
  CAPTURE(text, errors);
  CHECK_THAT(errors, has(message));
  CHECK(errors.find(": error: ") == errors.rfind(": error: "));
  CHECK_THAT(errors, Catch::Matchers::StartsWith("test.txtpb:"));
}

TEST_CASE("input that is valid but has no effect gets a warning") {
  const auto warnings = [](const std::string& text) { return to_string(load(text).warnings); };
  CHECK_THAT(warnings("max_ticks: 3 " + command("tick: 4 fire { launcher: 'gun' }")),
             has("never runs"));
  CHECK_THAT(warnings(command("every: 2 fire { launcher: 'gun' }")), has("without times"));
  CHECK_THAT(warnings(one_shot("clear: 'speed'")), has("without extends"));
}

TEST_CASE("a filter that names a layer which nothing has gets a warning") {
  const LoadedScenario loaded =
      load("world {" + wall_at(1, "pane", "layer: 'glass'") + "}" + one_shot("", "layers: 'glas'"));
  CHECK_THAT(to_string(loaded.warnings),
             has("warning: launcher \"gun\": nothing in the world has the layer "
                 "\"glas\"\n  did you mean \"glass\"?"));
}

TEST_CASE("in JSON a null is a field that is not there, and no list may hold one") {
  const auto errors = [](const std::string& json) {
    return errors_in("a.json", {{"a.json", json}});
  };
  CHECK(errors(R"({"world": {"solids": [{"name": "a", "shape": {"plane": {}, "box": null}}]}})")
            .empty());
  CHECK_THAT(errors(R"({"materials": [null, {"name": "a"}]})"),
             has("a.json:1:16: error: a list cannot hold null"));
}

}  // namespace
}  // namespace projsim::test
