#include <projsim/v1/processor.pb.h>

#include "sim/weapons/actions/processor.h"
#include "tests/support/catch.h"
#include "tests/support/items.h"

namespace projsim::test {
namespace {

const std::string kOutcome =
    signal_on("ON_PREV_COMPLETED", "done") + signal_on("ON_PREV_INTERRUPTED", "cut");
const std::string kModes =
    "modes { name: 'a' duration: 0.5 marks { name: 'm' time: 0.25 } } modes { name: 'b' duration: "
    "0.5 } modes { name: 'c' duration: 0.5 }";

/// A blade that lies in "foe" from the tick after each press.
Played strike(const std::string& processors, const std::string& foe = {},
              const std::string& more = held(0, 9)) {
  return Played("materials { name: 'mail' }" +
                armed("stats { key: 'edge' value: 12 }" +
                          action("trigger { tip { z: 2 } radius: 0.1 }" + processors),
                      "stats { key: 'might' value: 7 }",
                      "actors " + ball("foe", 0.5, {0, 0, 2}, foe)) +
                more);
}

const std::string kDamage = step("do_damage { amount: 10 }");

TEST_CASE("the schema and the simulator have the same kinds of processor") {
  const auto* kinds = v1::Processor::descriptor()->FindOneofByName("kind");
  CHECK(kinds->field_count() == std::ssize(processor_kinds()));
  for (const auto& kind : processor_kinds()) {
    CHECK(v1::Processor::descriptor()->FindFieldByName(std::string(kind.first)) != nullptr);
  }
}

TEST_CASE("play_mode brings its marks and completes, unless another of the owner's modes cuts it") {
  const std::string text =
      armed(kModes +
            action(step("play_mode { name: 'a' }") + signal_on("ON_ANIMATION", "m") + kOutcome)) +
      item("horn", kModes + action(step("play_mode { name: 'b' }"))) + held(0, 1);
  CHECK(signals(text) == "m@15 done@30");
  const Played cut(text + held(9, 10, "use", "horn"));
  CHECK(story(cut, "signal") == "cut@9");
  CHECK(story(cut, "mode_end") == "a@9 b@39");
}

TEST_CASE("combo chains presses within its window, changes branch, and starts again") {
  const auto steps = [](const std::vector<std::pair<int, const char*>>& presses) {
    std::string text =
        armed(kModes + action(step("combo { steps: ['a', 'b', 'c'] window: 0.25 }")) +
              action(step("combo { steps: ['c', 'a'] window: 0.25 }"), "heavy"));
    for (const auto& [tick, name] : presses) {
      text += held(tick, tick, name);
    }
    return story(Played(text), "mode_start");
  };
  CHECK(steps({{0, "use"}, {45, "use"}, {50, "use"}, {60, "use"}}) == "a@0 b@45 c@50 a@60");
  CHECK(steps({{0, "use"}, {46, "use"}}) == "a@0 a@46");
  CHECK(steps({{0, "use"}, {30, "heavy"}, {60, "use"}}) == "a@0 a@30 c@60");
}

TEST_CASE("charge completes when full, and an earlier release interrupts it with its value") {
  const std::string text = armed(action(step("charge { seconds: 1 }") + kOutcome));
  CHECK(signals(text + held(0, 60)) == "done@60");
  CHECK(signals(text + held(0, 59)) == "cut@59");
  CHECK(story(Played(text + held(0, 15)), "charge", "value") == "0.25@15");
  CHECK(story(Played(text + input(0, "press") + input(45, "interrupt")), "charge", "value") ==
        "0.75@45");
}

TEST_CASE("wait signals those below when its time is over, and signal does not") {
  CHECK(signals(
            armed(action(step("signal { name: 's' }") + step("wait { seconds: 0.1 }") + kOutcome)) +
            held(1, 2)) == "s@1 done@7");
}

TEST_CASE("do_damage takes its damage from a stat of the item or the owner, as that is now") {
  CHECK(story(strike(step("do_damage { stat: 'edge' }") + kOutcome), "hit", "damage") == "12@1");
  CHECK(story(strike(step("do_damage { stat: 'might' amount: 1 multiplier: 3 }")), "hit",
              "damage") == "24@1");
  const Played sharpened =
      strike(step("do_damage { stat: 'edge' push: 20 }"), "health: 30 mass: 10",
             held(0, 9) + at(0, "set_stat", "launcher: 'gun' stat: 'edge' value: 20"));
  CHECK(sharpened.one("hit").field("health") == "10");
  CHECK(vector_in(sharpened.one("push"), "velocity") == Near{{0, 0, 2}, 1e-6});
  CHECK(strike(kDamage, "health: 10").one("kill").field("launcher") == "gun");
  CHECK(story(strike("marks { name: 'now' time: 0.1 }" +
                     step("on: ON_ANIMATION do_damage { amount: 1 }")),
              "hit", "damage") == "1@6");
}

TEST_CASE("critical, can_miss, add_element and override_hit_reaction change only the hits below") {
  const std::string foe =
      "reaction: 'flinch' profiles { name: 'p' elements { key: 'fire' value: 4 } }";
  const auto around = [&](const std::string& changer) {
    return strike(kDamage + step(changer) + kDamage + kOutcome, foe);
  };
  CHECK(story(around("critical { multiplier: 3 }"), "hit", "damage") == "10@1 30@1");
  CHECK(story(around("add_element { element: 'fire' }"), "hit", "damage") == "10@1 40@1");
  CHECK(story(around("override_hit_reaction { reaction: 'fall' }"), "reaction") ==
        "flinch@1 fall@1");
  const Played missed = around("can_miss { chance: 1 }");
  CHECK(story(missed, "hit", "missed") == "@1 true@1");
  CHECK(story(missed, "signal") == "done@1 cut@1");
  CHECK(story(around("critical {} delay: 1"), "hit", "damage") == "10@1 10@1");
  CHECK(story(around("critical {} on: ON_START"), "hit", "damage") == "10@1 20@1");
}

TEST_CASE("a blade's criticals and misses come at their rates, and neither moves the other") {
  const std::string presses =
      "timeline { times: 2000 every: 2 press { launcher: 'gun' action: 'use' } }";
  const std::string misses = step("can_miss { chance: 0.1 }");
  const Played run = strike(step("critical { chance: 0.25 }") + misses + kDamage, "", presses);
  int criticals = 0;
  int missed = 0;
  for (const LoggedEvent& hit : run.all("hit")) {
    criticals += hit.field("damage") == "20" ? 1 : 0;
    missed += hit.field("damage") == "0" ? 1 : 0;
  }
  // Each within four standard deviations.
  CHECK(std::abs(criticals - 450) < 75);
  CHECK(std::abs(missed - 200) < 54);
  CHECK((story(run, "hit", "missed") ==
         story(strike(misses + kDamage, "", presses), "hit", "missed")));
}

TEST_CASE("reload takes what fits and what there is, and by default needs room") {
  const auto reloads = [](const std::string& ammo, const std::string& settings, int shots) {
    const Played run(
        armed("ammo { chamber: 5 " + ammo + " }" +
              action(step("reload { " + settings + " }") + kOutcome)) +
        (shots > 0 ? fmt::format("timeline {{ times: {} fire {{ launcher: 'gun' }} }}", shots)
                   : "") +
        held(9, 9));
    CHECK(run.all("signal").size() == run.all("reload").size());
    return story(run, "reload", "chamber") + " " + story(run, "reload", "reserve");
  };
  CHECK(reloads("reserve: 9", "", 3) == "5@9 6@9");
  CHECK(reloads("reserve: 1", "", 3) == "3@9 0@9");
  CHECK(reloads("reserve: 9", "rounds: 2", 3) == "4@9 7@9");
  CHECK(reloads("endless_reserve: true", "", 3) == "5@9 @9");
  CHECK(reloads("reserve: 9", "", 0) == " ");
  CHECK(reloads("reserve: 9", "when_full: true", 0) == "5@9 9@9");
}

TEST_CASE("block_actions stops that action on the owner's other items, while it lasts") {
  const auto blocking = [](const std::string& settings) {
    return Played(armed(action(step("block_actions { actions: 'stab' " + settings + " }")), "",
                        "actors { name: 'you' }") +
                  item("knife", action("", "stab") + action("", "wave")) +
                  "launchers { name: 'yours' owner: 'you' " + action("", "stab") + "}" +
                  held(0, 7, "stab", "knife") + held(5, 20) + held(10, 11, "stab", "knife") +
                  held(12, 13, "wave", "knife") + held(14, 15, "stab", "yours") +
                  held(25, 26, "stab", "knife") + held(35, 36, "stab", "knife"));
  };
  CHECK(story(blocking(""), "action_fail", "reason") == "blocked@10");
  CHECK(story(blocking(""), "action_end", "reason").starts_with("blocked@5"));
  CHECK(story(blocking("seconds: 0.5"), "action_fail", "reason") == "blocked@10 blocked@25");
}

TEST_CASE("holster_items puts the owner's items away, and may bring them back") {
  const auto holstering = [](const std::string& settings) {
    return Played(armed(action(step("holster_items { " + settings + " }"))) + item("axe", "") +
                  item("bow", "") + item("club", "holstered: true") + held(0, 9) +
                  at(20, "fire", "launcher: 'axe'"));
  };
  CHECK(story(holstering(""), "holster", "launcher") == "axe@0 bow@0");
  CHECK(holstering("").all("fire").empty());
  CHECK(story(holstering("items: ['bow', 'gun']"), "holster", "launcher") == "bow@0 gun@0");
  CHECK(story(holstering("restore: true"), "equip", "launcher") == "axe@9 bow@9");
  CHECK(holstering("restore: true").all("fire").size() == 1);
}

TEST_CASE("strafe turns strafing on or off, which conditions see") {
  const Played run(armed(action(step("strafe {}")) + action(step("strafe { keep: true }"), "lock") +
                         action(step("strafe { off: true }"), "run")) +
                   item("scope", action("conditions { strafing: true }")) + held(0, 9) +
                   held(2, 50, "use", "scope") + held(60, 61, "lock") + held(70, 80, "run"));
  CHECK(story(run, "strafe", "state") == "on@0 off@9 on@60 off@70 on@80");
  CHECK(story(run, "action_end", "reason").starts_with("released@9 condition@9"));
}

TEST_CASE("damageable changes the damage taken until its action ends, however two overlap") {
  const Played run(armed(action(step("damageable { profile: 'half' }")),
                         "shape { sphere { radius: 1 } } profiles { name: 'open' } profiles { "
                         "name: 'half' multiplier: 0.5 } profiles { name: 'none' multiplier: 0 }") +
                   item("ward", action(step("damageable { profile: 'none' }"))) +
                   "launchers { name: 'foe' projectile: 'shot' movement { hitscan {} } position { "
                   "z: -9 } } timeline { times: 5 every: 10 fire { launcher: 'foe' } }" +
                   input(5, "press") + input(25, "interrupt") + held(15, 35, "use", "ward"));
  CHECK(story(run, "hit", "damage") == "10@0 5@10 0@20 0@30 10@40");
}

TEST_CASE("align_to_target turns both to face each other, and they go on moving") {
  const auto facing = [](const std::string& settings, const std::string& me) {
    return Played(armed(action(step("align_to_target { " + settings + " }") + kOutcome), me,
                        "actors " + ball("foe", 1, {3, 4, 0}, "motion { velocity { y: 1 } }")) +
                  "launchers { name: 'his' owner: 'foe' projectile: 'shot' }" + held(0, 1) +
                  at(30, "fire", "launcher: 'gun'") + at(30, "fire", "launcher: 'his'"));
  };
  const Played both = facing("", "aim_target: 'foe'");
  CHECK(vector_in(both.one("fire", "gun@30"), "velocity") == Near{{60, 0, 0}, 1e-6});
  CHECK(vector_in(both.one("fire", "his@30"), "velocity") == Near{{-60, 0, 0}, 1e-6});
  CHECK(vector_in(both.one("fire", "his@30"), "position") == Near{{3, 4.5, 0}, 1e-6});
  const Played slow = facing("seconds: 1 radius: 5 only_owner: true", "");
  CHECK(vector_in(slow.one("fire", "gun@30"), "velocity") ==
        Near{turned({0, 0, 60}, {0, 45, 0}), 1e-6});
  CHECK(vector_in(slow.one("fire", "his@30"), "velocity") == Near{{0, 0, 60}});
  CHECK(story(slow, "signal") == "done@60");
  CHECK(story(facing("radius: 3", ""), "signal") == "cut@0");
  // With Z up it faces +Y, and turns about Z alone.
  const Played z_up(
      armed("position { z: 2 } direction { y: 1 }" + action(step("align_to_target {}")),
            "aim_target: 'foe'", "up { z: 1 } actors " + ball("foe", 1, {3, 4, 9})) +
      held(0, 1) + at(1, "fire", "launcher: 'gun'"));
  CHECK(vector_in(z_up.one("fire"), "position") == Near{{0, 0, 2}, 1e-6});
  CHECK(vector_in(z_up.one("fire"), "velocity") == Near{{36, 48, 0}, 1e-6});
}

TEST_CASE("owner_interactor works the nearest thing that answers, within its radius") {
  const auto within = [](double radius) {
    return Played(armed(action(step("owner_interactor {}") + kOutcome),
                        fmt::format("interactor {{ id: 7 radius: {} }}", radius),
                        "solids " + ball("locked", 1, {2, 0, 0}, "interactable { interactor: 8 }") +
                            "solids " + ball("lever", 1, {0, 0, 3}, "interactable {}") + "solids " +
                            ball("door", 1, {0, 0, -4}, "interactable {}")) +
                  held(0, 1));
  };
  CHECK(within(9).one("interact").details == "launcher=gun action=use target=lever interactor=7");
  CHECK(story(within(1.9), "signal") == "cut@0");
}

TEST_CASE("trigger_interact works what the trigger touches, if that answers") {
  const std::string lock = "interactable { interactor: 3 }";
  CHECK(story(strike(step("trigger_interact { interactor: 3 }"), lock), "interact", "target") ==
        "foe@1");
  CHECK(story(strike(step("trigger_interact {}") + kOutcome, lock), "signal") == "cut@1");
}

TEST_CASE("reactions_list runs on the owner or on the target") {
  const Played run =
      strike(step("reactions_list { reactions: ['grunt', 'lunge'] }") +
             step("on: ON_TRIGGER_ENTER reactions_list { reactions: 'reel' on_target: true }"));
  CHECK(story(run, "reaction") == "grunt@0 lunge@0 reel@1");
  CHECK(story(run, "reaction", "target") == "me@0 me@0 foe@1");
}

TEST_CASE("surface_hit shows the material's effect or else the first, and releases it in time") {
  const std::string effects = step(
      "surface_hit { effects { effect: 'blood' } effects { material: 'mail' effect: 'sparks' "
      "duration: 1 } }");
  CHECK(story(strike(effects), "effect") == "blood@1");
  const Played mail =
      strike(effects, "material: 'mail'", input(0, "press") + input(5, "interrupt"));
  CHECK(vector_in(mail.one("effect"), "position") == Near{{0, 0, 1.5}, 1e-3});
  CHECK(story(mail, "effect_end") == "sparks@61");
}

TEST_CASE("sound draws its clip, volume and pitch evenly, even twice in a tick") {
  const Played run(
      armed(action("update_interval: 0.001" + step("on: ON_UPDATE sound { clips: ['a', 'b'] volume "
                                                   "{ min: 0.5 max: 1 } pitch { min: 2 } }"))) +
      held(0, 60));
  double volume = 0;
  int firsts = 0;
  for (const LoggedEvent& sound : run.all("sound")) {
    REQUIRE(number_in(sound, "volume") == near(0.75, 0.25));
    REQUIRE(sound.field("pitch") == "2");
    volume += number_in(sound, "volume") / 1000;
    firsts += sound.field("name") == "a" ? 1 : 0;
  }
  CHECK(volume == near(0.75, 0.02));
  CHECK(std::abs(firsts - 500) < 64);
  CHECK(run.all("sound")[0].field("volume") != run.all("sound")[1].field("volume"));
}

TEST_CASE("set_active takes a wall out of the world, and puts another in") {
  const Played run(
      armed(action(step("set_active { off: 'near' on: 'far' restore: true }")), "",
            wall_at(1, "near") + wall_at(3, "far", "active: false") + wall_at(5, "end")) +
      held(10, 30) + "timeline { times: 3 every: 20 fire { launcher: 'gun' } }");
  CHECK(story(run, "impact", "target") == "near@1 far@23 near@41");
}

TEST_CASE("what two actions switch is switched back when the last of them ends") {
  const std::string raises = action(step("set_active { on: 'ward' restore: true }"));
  const Played run(armed(raises, "", wall_at(1, "ward", "active: false")) + item("ring", raises) +
                   held(0, 9) + held(5, 20, "use", "ring"));
  CHECK(story(run, "set_active", "state") == "on@0 off@20");
}

TEST_CASE("modify_stat changes a stat, and is interrupted at a limit") {
  const Played run(
      armed(action(step("on: ON_UPDATE modify_stat { stat: 'mana' by: -2 min: 0 }") + kOutcome),
            "stats { key: 'mana' value: 5 }") +
      held(0, 3));
  CHECK(story(run, "stat", "value") == "3@1 1@2 0@3");
  CHECK(story(run, "signal") == "done@1 done@2 cut@3");
}

}  // namespace
}  // namespace projsim::test
