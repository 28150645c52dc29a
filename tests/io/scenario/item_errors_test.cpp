#include "tests/support/catch.h"
#include "tests/support/items.h"

namespace projsim::test {
namespace {

TEST_CASE("each processor refuses missing references, impossible ranges and conflicts") {
  const std::string blade = "trigger { radius: 1 }";
  const std::string damage = step("do_damage { amount: 1 }");
  for (const auto& [fields, message] : std::vector<std::pair<std::string, std::string>>{
           {step("play_mode { name: 'cst' }"), R"(did you mean "cast")"},
           {step("combo {}"), "needs the modes"},
           {step("combo { steps: ['cast', 'x'] }"), R"(unknown mode "x")"},
           {step("charge { seconds: -1 }"), "seconds must be from 0"},
           {step("wait { seconds: nan }"), "seconds must be from 0"},
           {damage, "needs its action to have a trigger"},
           {blade + step("do_damage {}"), "needs a stat or an amount"},
           {blade + step("do_damage { stat: 'luck' }"), R"(unknown stat "luck")"},
           {blade + damage + step("critical {}"), "needs a do_damage below it"},
           {blade + step("can_miss { chance: 2 }") + damage, "chance must be from 0 to 1"},
           {blade + step("add_element {}") + damage, "needs its element"},
           {blade + step("override_hit_reaction {}") + damage, "needs its reaction"},
           {step("fire { uncharged_speed: 1 }"), "needs a charge"},
           {step("fire { projectile: 'x' }"), R"(unknown projectile "x")"},
           {step("fire { count: 4000000000 }"), "count must be from 1 to 65535"},
           {step("reload {}"), "needs the launcher to have ammo"},
           {"conditions { chamber { min: 1 } }", "condition needs the launcher to have ammo"},
           {"conditions { reserve { min: 1 } }", "condition needs the launcher to have ammo"},
           {"conditions { chamber_full: true }", "condition needs the launcher to have ammo"},
           {step("block_actions { actions: 'use' }"), R"(has no other item with the action "use")"},
           {step("on: ON_RELEASE block_actions {}"), "needs seconds"},
           {step("holster_items { items: 'gun' restore: true }"), "cannot restore"},
           {step("damageable { profile: 'x' }"), R"(has no damage profile "x")"},
           {step("align_to_target { radius: -1 }"), "radius must be from 0"},
           {step("owner_interactor {}"), "needs the owner to have an interactor"},
           {step("trigger_interact {}"), "needs its action to have a trigger"},
           {step("reactions_list {}"), "needs reactions"},
           {blade + step("surface_hit {}"), "needs effects"},
           {step("sound { clips: 'a' pitch { min: 2 max: 1 } }"), "max is less than min"},
           {step("signal {}"), "needs its name"},
           {step("set_active { on: 'me' off: 'me' }"), "both on and off"},
           {step("set_active { on: 'x' }"), R"(unknown solid or actor "x")"},
           {step("modify_stat { stat: 'mana' min: 1 max: 0 }"), "max is less than min"},
           {step(""), "needs a kind"},
           {signal_on("ON_TRIGGER_EXIT", "s"), "the action has none"},
           {signal_on("ON_ANIMATION", "s"), "neither the action nor a mode"},
           {step("play_mode { name: 'cast' }") + signal_on("ON_ANIMATION", "s", "mark: 'x'"),
            R"(unknown mark "x")"},
           {signal_on("ON_START", "s", "mark: 'loose'"), "needs on: ON_ANIMATION"},
           {"duration: 0.2 trigger { radius: 1 from: 0.5 }", "over before its trigger opens"},
           {"conditions { charge { min: 1 } }", "is for a processor"},
           {"ignore_release: true", "needs a duration"},
           {"update_interval: -1", "update_interval must be 0, or from 0.000001"},
           {"conditions { chamber { min: 1 } }", "to have ammo"},
           {"conditions { negate: true }", "tests nothing"},
           {"trigger { radius: 1 from: 2 until: 1 }", "after from"},
           {"} actions { name: 'use'", "a name of its own"}}) {
    const std::string errors = errors_of(
        armed("modes { name: 'cast' duration: 1 marks { name: 'loose' } }" + action(fields),
              "stats { key: 'mana' value: 1 }") +
        held(0, 1));
    CAPTURE(fields, errors);
    CHECK_THAT(errors, has(message));
    CHECK(errors.starts_with("test.txtpb:"));
    CHECK(errors.find("error:") == errors.rfind("error:"));
  }
  CHECK_THAT(errors_of("launchers { name: 'gun' " + action(step("strafe {}")) + "}" + held(0, 1)),
             has("to have an owner"));
}

TEST_CASE("each command refuses what it cannot do") {
  for (const auto& [command, message] : std::vector<std::pair<std::string, std::string>>{
           {input(0, "press", "usr"), R"(did you mean "use")"},
           {at(0, "release", "action: 'use'"), "release needs a launcher"},
           {at(0, "swap_set", "launcher: 'gun' set: 'x'"), R"(has no set "x")"},
           {at(0, "spawn", "actor { name: 'me' }"), "already in use"},
           {at(0, "spawn", "actor { name: 'a' } launchers { name: 'b' owner: 'me' }"),
            "spawned with"},
           {at(0, "move", "actor: 'me'"), "needs a position, a rotation or a velocity"},
           {at(0, "heal", "actor: 'me'"), "an actor that has health"},
           {at(0, "remove", "actor: 'you'"), R"(unknown actor "you")"},
           {at(0, "set_active", "name: 'me'"), "active: true"},
           {at(0, "set_stat", "actor: 'me' stat: 'x'"), R"(has no stat "x")"}}) {
    CHECK_THAT(errors_of(armed(action("")) + command), has(message));
  }
}

TEST_CASE("what is sound but cannot be meant gets a warning") {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {armed(action(step("sound { clips: 'a' }") + signal_on("ON_PREV_COMPLETED", "s"))),
            "no processor above this one signals"},
           {armed(action("update_interval: 1")), "nothing runs ON_UPDATE"},
           {armed(action("conditions { state: 'idel' }"), "state: 'idle'"),
            R"(did you mean "idle")"},
           {armed("slot: 'hand'") + item("axe", "slot: 'hand'"), "starts drawn"},
           {"imports: 'builtin:weapons'" +
                armed("extends: 'weapons:rifle'" + action("cooldown: 1", "fire")),
            R"(drop "fire")"},
           {armed("ammo { reserve: 9 }"), "can never fire"}}) {
    const std::vector<Problem> warnings = load(text).warnings;
    REQUIRE(warnings.size() == 1);
    CHECK_THAT(to_string(warnings[0]), has(message));
  }
}

TEST_CASE(
    "a template may leave its owner and ammunition to what extends it, which is then judged") {
  const std::string base =
      "launchers { name: 'base' " + action(step("reload {}") + step("strafe {}")) + "}";
  CHECK(errors_of(base + armed("extends: 'base' ammo { chamber: 1 }") + held(0, 1)).empty());
  CHECK_THAT(errors_of(base + armed("extends: 'base'") + held(0, 1)),
             has("to have ammo") && has(R"(in launcher "gun")"));
}

TEST_CASE("importing weapons that are not used changes nothing in the log") {
  const std::string text = one_shot("speed: 9");
  CHECK(Played("imports: 'builtin:weapons'" + text).text() == Played(text).text());
}

TEST_CASE("an expectation can name a child, beside commands of any kind") {
  CHECK(errors_of(armed("") + at(0, "remove", "actor: 'me'") + at(3, "fire", "launcher: 'gun'") +
                  "expect { projectile: 'gun@3/1' count: 0 }")
            .empty());
}

TEST_CASE("an action cannot holster what another actor carries") {
  CHECK_THAT(errors_of(R"(
      world { actors { name: 'me' } actors { name: 'you' } }
      launchers { name: 'yours' owner: 'you' actions { name: 'use' } }
      launchers {
        name: 'mine' owner: 'me'
        actions { name: 'use' processors { holster_items { items: 'yours' } } }
      })"),
             has(R"(actor "me" has no item "yours")"));
}

}  // namespace
}  // namespace projsim::test
