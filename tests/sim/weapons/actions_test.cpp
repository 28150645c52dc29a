#include "tests/support/catch.h"
#include "tests/support/items.h"

namespace projsim::test {
namespace {

const std::string kWait = step("wait { seconds: 0.5 }");

TEST_CASE("processors run top to bottom, and a completion reaches every later listener") {
  CHECK(signals(armed(action(signal_on("ON_PREV_COMPLETED", "above") + step("fire {}") +
                             signal_on("ON_START", "a") + signal_on("ON_PREV_COMPLETED", "b") +
                             signal_on("ON_PREV_INTERRUPTED", "no") +
                             signal_on("ON_PREV_COMPLETED", "c", "delay: 0.1") +
                             signal_on("ON_PREV_COMPLETED", "off", "active: false") +
                             signal_on("ON_START", "d"))) +
                held(2, 3)) == "a@2 b@2 d@2 c@8");
}

TEST_CASE("a delay applies to each of a mix of triggers, and rounds up to whole ticks") {
  CHECK(signals(armed(action("update_interval: 0.25" +
                             signal_on("[ON_START, ON_UPDATE, ON_RELEASE]", "s", "delay: 0.04"))) +
                held(0, 20)) == "s@3 s@18 s@23");
}

TEST_CASE("update k is due k intervals after the start, with the time that has passed") {
  const auto updates = [](const std::string& interval, int until) {
    return Played(armed(action(interval + signal_on("ON_UPDATE", "u"))) + held(7, 7 + until));
  };
  CHECK(story(updates("update_interval: 0.025", 6), "signal", "elapsed") ==
        "0.0333333334@9 0.05@10 0.0833333333@12 0.1@13");
  CHECK(updates("", 9).all("signal").size() == 9);
  CHECK(updates("update_interval: 0.001", 6).all("signal").size() == 100);
  // No rounding builds up, though 0.1 is not exact in binary.
  const Played hour = updates("update_interval: 0.1", 216'000);
  CHECK(hour.all("signal").size() == 36'000);
  CHECK(hour.all("signal").back().tick.count == 216'007);
}

TEST_CASE("an action is released by its input, its duration or a failing condition") {
  const auto ending = [](const std::string& fields, const std::string& timeline) {
    const Played run(armed(action(fields + signal_on("ON_RELEASE", "r")), "state: 'walk'") +
                     timeline);
    CHECK(run.one("signal").tick == run.one("action_end").tick);
    return story(run, "action_end", "reason");
  };
  CHECK(ending("duration: 1", held(0, 9)) == "released@9");
  CHECK(ending("duration: 1", held(0, 99)) == "duration@60");
  CHECK(ending("duration: 1 ignore_release: true", held(0, 9)) == "duration@60");
  const std::string swims = held(0, 99) + at(20, "set_state", "actor: 'me' state: 'swim'");
  CHECK(ending("conditions { state: 'walk' }", swims) == "condition@20");
  CHECK(ending("conditions { state: 'walk' only_at_start: true }", swims) == "released@99");
}

TEST_CASE("an action starts only if its conditions pass, and fails once for each try") {
  const auto starts = [](const std::string& condition) {
    const Played run(
        armed("ammo { chamber: 2 reserve: 7 } stats { key: 'heat' value: 3 }" +
                  action("conditions { " + condition + " }"),
              "health: 8 stance: 'low' aim_target: 'foe' stats { key: 'mana' value: 5 }",
              "actors { name: 'foe' }") +
        held(0, 30) + held(40, 70));
    CHECK(run.all("action_start").size() + run.all("action_fail").size() == 2);
    return run.all("action_fail").empty();
  };
  for (const std::string holds :
       {"stat { name: 'mana' min: 5 }", "stat { name: 'heat' max: 3 }", "chamber { min: 2 }",
        "reserve { min: 7 max: 7 }", "stance: 'low'", "has_target: true", "strafing: false",
        "combo_step { max: 0 }", "chamber_full: true", "health { max: 8 }"}) {
    CAPTURE(holds);
    CHECK(starts(holds));
    CHECK_FALSE(starts(holds + " negate: true"));
  }
  for (const char* fails : {"stat { name: 'mana' min: 5.01 }", "chamber { max: 1 }",
                            "state: 'swim'", "mode: 'cast'", "strafing: true"}) {
    CHECK_FALSE(starts(fails));
  }
}

TEST_CASE("a cooldown counts from the start, and a second press releases the first") {
  const Played run(armed(action("cooldown: 0.5")) +
                   "timeline { times: 5 every: 15 press { launcher: 'gun' action: 'use' } }");
  CHECK(story(run, "action_start", "action") == "use@0 use@30 use@60");
  CHECK(story(run, "action_fail", "reason") == "cooldown@15 cooldown@45");
}

TEST_CASE("a buffered press starts as soon as it can, or else fails once") {
  const std::string swing =
      armed(action("duration: 0.5 ignore_release: true buffer: 0.1")) + input(0, "press");
  CHECK(story(Played(swing + held(24, 25)), "action_start", "action") == "use@0 use@30");
  CHECK(story(Played(swing + held(23, 25)), "action_fail", "reason") == "busy@29");
  CHECK(story(Played(swing + held(26, 26) + held(28, 28)), "action_fail", "reason") ==
        "replaced@28");
  CHECK(story(Played(armed(action("cooldown: 0.5 buffer: 1")) + held(0, 1) + held(9, 12)),
              "action_fail", "reason") == "released@12");
}

TEST_CASE("an action takes over from one of no higher priority, and else fails") {
  const auto second = [](int priority) {
    return Played(
        armed(action("priority: 1") + action(fmt::format("priority: {}", priority), "other")) +
        held(0, 50) + held(9, 20, "other"));
  };
  CHECK(story(second(0), "action_fail", "reason") == "busy@9");
  CHECK(story(second(1), "action_end", "reason") == "taken_over@9 released@20");
}

TEST_CASE("each forced interruption cancels delays and waits, and a normal end cancels none") {
  const auto after = [](const std::string& command) {
    return signals(armed("slot: 'hand' action_sets { name: 'a' } action_sets { name: 'b' }" +
                         action("", "other") +
                         action(signal_on("ON_START", "late", "delay: 1") + kWait +
                                signal_on("ON_PREV_COMPLETED", "waited") +
                                signal_on("ON_PREV_INTERRUPTED", "cut") +
                                signal_on("ON_RELEASE", "released"))) +
                   item("knife", "slot: 'hand' holstered: true") + input(0, "press") + command);
  };
  CHECK(after(input(9, "release")) == "released@9 waited@30 late@60");
  for (const std::string& command :
       {input(9, "interrupt"), at(9, "interrupt", "launcher: 'gun'"), input(9, "press", "other"),
        at(9, "swap_set", "launcher: 'gun' set: 'b'"), at(9, "holster", "launcher: 'gun'"),
        at(9, "equip", "launcher: 'knife'")}) {
    CAPTURE(command);
    CHECK(after(command) == "cut@9");
  }
  CHECK(after(input(5, "release") + input(9, "interrupt")) == "released@5 cut@9");
  CHECK(after(at(9, "set_active", "launcher: 'gun' active: false")).empty());
  CHECK(after(at(9, "remove", "actor: 'me'")).empty());
}

TEST_CASE("the death of its owner ends an action and its delays") {
  const Played run(armed(action(signal_on("ON_START", "late", "delay: 1")),
                         "health: 5 shape { sphere { radius: 1 } }") +
                   "launchers { name: 'foe' projectile: 'shot' position { z: -11 } }" +
                   at(0, "fire", "launcher: 'foe'") + held(0, 99) + input(120, "press"));
  CHECK(story(run, "action_end", "reason") == "owner_killed@10");
  CHECK(run.all("signal").empty());
  CHECK(story(run, "action_fail", "reason") == "owner_killed@120");
}

TEST_CASE("a set has its own actions, and one that is put away does nothing") {
  const Played run(
      armed("action_sets { name: 'a' " + action(signal_on("ON_START", "a")) +
            "} action_sets { name: 'b' " + action(signal_on("ON_START", "b")) +
            action("", "extra") + "}") +
      held(0, 1) + held(2, 3, "extra") + at(4, "swap_set", "launcher: 'gun' set: 'b'") +
      held(5, 6) + at(7, "holster", "launcher: 'gun'") + held(8, 9) +
      at(9, "fire", "launcher: 'gun'") + at(10, "equip", "launcher: 'gun'") + held(11, 12));
  CHECK(story(run, "signal") == "a@0 b@5 b@11");
  CHECK(story(run, "action_fail", "reason") == "other_set@2 holstered@8");
  CHECK(story(run, "no_fire", "reason") == "holstered@9");
}

TEST_CASE("a mark sets off the processors that name it, or that name none") {
  CHECK(signals(armed(action("marks { name: 'a' time: 0.1 } marks { name: 'b' time: 0.2 }" +
                             signal_on("ON_ANIMATION", "any") +
                             signal_on("ON_ANIMATION", "b", "mark: 'b'"))) +
                input(0, "press")) == "any@6 any@12 b@12");
}

TEST_CASE(
    "an action that is never released is held to max_ticks, or else until its waits are over") {
  const std::string text =
      armed(action(kWait + signal_on("ON_RELEASE", "r") + signal_on("ON_START", "d", "delay: 1"))) +
      input(0, "press");
  CHECK(signals(text) == "r@30 d@60");
  CHECK(signals(text + at(45, "set_state", "actor: 'me' state: 'x'")) == "r@45 d@60");
  Simulation simulation(load("max_ticks: 500 " + text).scenario);
  for (; simulation.status() == Status::kRunning; simulation.skip_idle_ticks()) {
    simulation.step();
  }
  CHECK(simulation.status() == Status::kStopped);
  CHECK(simulation.next_tick().count == 501);
  CHECK(simulation.unfinished() == "action use of gun is still playing");
}

TEST_CASE("a processor hears of each hook") {
  const Played run(
      armed("modes { name: 'm' duration: 0.1 } action_sets { name: 'a' " +
                action("cooldown: 9 trigger { radius: 1 }" + step("play_mode { name: 'm' }") +
                       step("signal { name: 's' hooks: [WAKE, EQUIP, UNEQUIP, OWNER_MODE, "
                            "OWNER_STATE, OWNER_STANCE, SET_ENTER, SET_EXIT, "
                            "ACTION_START, ACTION_RELEASE, ACTION_EXIT, ACTION_FAILURE, "
                            "TRIGGER_ENTER, TRIGGER_EXIT] }")) +
                "} action_sets { name: 'b' }",
            "", wall_at(0.5)) +
      held(1, 9) + input(10, "press") + at(11, "holster", "launcher: 'gun'") +
      at(12, "equip", "launcher: 'gun'") +
      at(13, "set_state", "actor: 'me' state: 'x' stance: 'y'") +
      at(14, "swap_set", "launcher: 'gun' set: 'b'") +
      at(15, "set_state", "actor: 'me' state: 'unheard'") +
      at(16, "swap_set", "launcher: 'gun' set: 'a'"));
  CHECK(story(run, "signal", "hook") ==
        "wake@0 action_start@1 owner_mode@1 trigger_enter@2 owner_mode@7 trigger_exit@9 "
        "action_release@9 action_exit@9 "
        "action_failure@10 unequip@11 equip@12 owner_state@13 owner_stance@13 set_exit@14 "
        "set_enter@16");
}

TEST_CASE("a chain that grows without bound is stopped, and says which limit it passed") {
  const auto stopped_by = [](const std::string& launcher) {
    Simulation simulation(load("max_ticks: 99 " + armed(launcher) + input(0, "press")).scenario);
    while (simulation.status() == Status::kRunning) {
      simulation.step();
    }
    CHECK(simulation.status() == Status::kRunaway);
    return simulation.unfinished();
  };
  std::string doubling = step("wait {}");
  for (int i = 0; i < 60; ++i) {
    doubling += step("on: ON_PREV_COMPLETED wait {}");
  }
  CHECK(stopped_by(action(doubling)) ==
        "the actions of gun passed the limit of 10000 runs of processors in a tick");
  CHECK_THAT(stopped_by(action("update_interval: 0.000001" + signal_on("ON_UPDATE", "s"))),
             has("10000 runs"));
  CHECK_THAT(
      stopped_by(action("update_interval: 0.00001" + signal_on("ON_UPDATE", "s", "delay: 9"))),
      has("delays and waits"));
  CHECK_THAT(stopped_by("count: 50001" + action(step("fire {}") + step("fire {}"))),
             has("100000 projectiles"));
}

TEST_CASE("a chain that has been stopped sets no more delays") {
  Simulation simulation(
      load(armed(action("update_interval: 0.000001" + signal_on("ON_UPDATE", "s") +
                        signal_on("ON_RELEASE", "late", "delay: 9"))) +
           input(0, "press") + input(1, "release"))
          .scenario);
  run_through(simulation, 1);
  REQUIRE(simulation.status() == Status::kRunaway);
  for (const EntityState& entity : simulation.entities()) {
    for (const StateField& field : entity.fields) {
      CHECK_THAT(field.name, !has("timers"));
    }
  }
}

TEST_CASE("each weapon resumes from a save at every tick, whether or not idle ticks are run") {
  for (const char* name :
       {"bow", "rifle", "shotgun", "grenade_launcher", "staff", "sword", "../timeline/actors"}) {
    CAPTURE(name);
    const Scenario scenario = load_scenario(Path(PROJSIM_SOURCE_DIR) / "scenarios/weapons" /
                                            (std::string(name) + ".txtpb"))
                                  .scenario;
    CHECK(digest_when_resumed_at_each_tick(scenario) == Played(scenario).digest());
  }
}

TEST_CASE("a game can fill in a processor by the schema's names, and a wrong one is refused") {
  Scenario scenario{
      .launchers = {{.name = "gun",
                     .actions = {{.name = "use",
                                  .processors = {{"wait", {{"seconds", Tick{9}}}}}}}}},
      .timeline = {{.action = InputCommand{.action = "use"}}}};
  CHECK(story(Played(scenario), "action_end", "reason") == "timeline_over@9");
  Processor& processor = scenario.launchers[0].actions[0].processors[0];
  processor.settings = {{"seconds", fixed(1)}};
  CHECK_THROWS_WITH(Simulation(scenario), has("wrong type"));
  processor.settings = {{"second", Tick{1}}};
  CHECK_THROWS_WITH(Simulation(scenario), has("no setting second"));
  processor = {"fire", {{"count", Fixed{}}}};
  CHECK_THROWS_WITH(Simulation(scenario), has("count is out of range"));
  processor.kind = "rest";
  CHECK_THROWS_WITH(Simulation(scenario), has("needs a kind"));
}

}  // namespace
}  // namespace projsim::test
