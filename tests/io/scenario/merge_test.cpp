// Adding to inherited lists, mixins, a launcher's modifier, and the world's default filter.
#include <projsim/queries.h>

#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::string warnings_about(const std::string& text) {
  std::string all;
  for (const Problem& warning : load(text).warnings) {
    all += warning.message + ' ' + warning.hint;
  }
  return all;
}

ProjectileType fired_type(const std::string& text) {
  return load(text).scenario.projectile_types.at(0);
}

TEST_CASE("merge adds a callback to Malbers' eleven, and leaving it out gets a warning") {
  const auto text = [](const std::string& more) {
    return "imports: 'builtin:malbers' world {" + wall_at(9, "wall", "tags: 'boss'") + "}" +
           one_shot(
               "extends: 'malbers:projectile' callbacks { on: HIT name: 'hit_tag' tag: 'boss' } " +
               more);
  };
  const std::vector<Callback> merged = fired_type(text("merge: 'callbacks'")).callbacks;
  REQUIRE(merged.size() == 12);
  CHECK(merged.back().name == "hit_tag");
  CHECK(warnings_about(text("merge: 'callbacks'")).empty());
  CHECK(fired_type(text("")).callbacks.size() == 1);
  CHECK_THAT(warnings_about(text("")), has(R"(to keep them, add merge: "callbacks")"));
  CHECK(warnings_about(text("clear: 'callbacks'")).empty());
  CHECK(fired_type(text("merge: 'callbacks' clear: 'callbacks.hit'")).callbacks.size() == 10);
}

TEST_CASE("merge changes one named item, and keeps the rest of it and the others") {
  const auto actions = [](const std::string& fields) {
    const Scenario scenario =
        load(
            "launchers { name: 'base' actions { name: 'a' cooldown: 1 processors { wait {} } } "
            "actions { name: 'b' processors { wait {} } } }" +
            one_shot("", "extends: 'base' " + fields))
            .scenario;
    return find_by_name(scenario.launchers, "gun")->actions;
  };
  const auto changed = actions(
      "merge: 'actions' actions { name: 'a' priority: 2 } actions { name: 'c' processors { wait {} "
      "} }");
  CHECK(names_of(changed) == std::vector<std::string>{"a", "b", "c"});
  CHECK(changed[0].priority == 2);
  CHECK(changed[0].cooldown == Tick{60});
  CHECK(changed[0].processors.size() == 1);
  const std::string more = " actions { name: 'a' processors { fire {} } }";
  CHECK(actions("merge: 'actions'" + more).at(0).processors.size() == 1);
  CHECK(actions("merge: 'actions.processors'" + more).at(0).processors.size() == 2);
  CHECK(names_of(actions("clear: 'actions.a'")) == std::vector<std::string>{"b"});
}

TEST_CASE("merge changes a processor by its kind, and slips in a weapon's actions get a warning") {
  const auto text = [](const std::string& preset, const std::string& fields) {
    return "imports: 'builtin:weapons' world { actors { name: 'me' } }"
           "launchers { name: 'gun' owner: 'me' extends: 'weapons:" +
           preset + "' " + fields + "}";
  };
  const std::string slower = " actions { name: 'draw' processors { charge { seconds: 2 } } }";
  const std::string drawn =
      "timeline { press { launcher: 'gun' action: 'draw' } } timeline { tick: 60 release { "
      "launcher: 'gun' action: 'draw' } }";
  CHECK(number_in(Played(text("bow", "merge: 'actions.processors'" + slower) + drawn).one("fire"),
                  "charge") == 0.5);
  CHECK(warnings_about(text("bow", "merge: 'actions.processors'" + slower)).empty());
  CHECK_THAT(warnings_about(text("bow", "merge: 'actions'" + slower)),
             has(R"(add merge: "actions.processors"; to drop them, add clear: "actions.draw")"));
  CHECK_THAT(warnings_about(text("rifle", "merge: 'actions' actions { name: 'Fire' cooldown: 2 }")),
             has(R"(did you mean "fire")"));
  CHECK_THAT(warnings_about(
                 text("grenade_launcher", "merge: 'actions' actions { name: 'fire' cooldown: 2 }")),
             has("action_sets.actions"));
}

TEST_CASE("merge adds to a list of names within a message") {
  const auto kinds = [](const std::string& more) {
    return fired_type("projectiles { name: 'base' filter { kinds: 'living' skip_team: true } }" +
                      one_shot("extends: 'base' filter { kinds: 'boat' } " + more))
        .filter;
  };
  CHECK(kinds("").kinds.size() == 1);
  CHECK(kinds("merge: 'filter.kinds'").kinds.size() == 2);
  CHECK(kinds("merge: 'filter.kinds'").skip_team);
}

TEST_CASE("mixins come after the base and in order, and before the definition's own fields") {
  const auto type = [](const std::string& fields) {
    return fired_type(
        "projectiles { name: 'base' radius: 1 damage { amount: 1 } }"
        "projectiles { name: 'two' damage { amount: 2 } } projectiles { name: 'three' damage { "
        "amount: 3 } }" +
        one_shot(fields));
  };
  CHECK(real(type("extends: 'base' mixins: 'two'").damage) == 2);
  CHECK(real(type("extends: 'base' mixins: 'two'").radius) == 1);
  CHECK(real(type("mixins: ['two', 'three']").damage) == 3);
  CHECK(real(type("mixins: 'two' damage { amount: 4 }").damage) == 4);
}

TEST_CASE("a launcher's modifier beats the projectile, and a command's beats that") {
  const std::string gun =
      "projectiles { name: 'p' radius: 1 } launchers { name: 'gun' projectile: 'p' modifier { "
      "radius: 2 } }";
  CHECK(real(fired_type(gun + "timeline { fire { launcher: 'gun' } }").radius) == 2);
  CHECK(real(fired_type(gun + "timeline { fire { launcher: 'gun' modifier { radius: 3 } } }")
                 .radius) == 3);
}

TEST_CASE("a world's default filter applies until a projectile's own replaces it") {
  const auto target = [](const std::string& filter) {
    const Played run("world { default_filter { ignore: 'glass' }" + wall_at(2, "glass") +
                     wall_at(5) + "}" + one_shot("speed: 60 " + filter));
    return std::string(run.one("impact").field("target"));
  };
  CHECK(target("") == "wall");
  CHECK(target("filter { skip_team: true }") == "wall");
  CHECK(target("filter { ignore: 'wall' }") == "glass");
}

TEST_CASE("a path that cannot be merged, or a mixin that cannot be used, is named") {
  for (const auto& [fields, message] : std::vector<std::pair<std::string, std::string>>{
           {"merge: 'calbacks'", R"(did you mean "callbacks")"},
           {"merge: 'damage'", "damage is not a list"},
           {"merge: 'spawns.count'", "spawns has no named items"},
           {"mixins: 'nothing'", R"(unknown projectile "nothing")"},
           {"mixins: 'shot'", "cannot be a mixin"}}) {
    CHECK_THAT(errors_of(one_shot(fields)), has(message));
  }
  CHECK_THAT(errors_of(one_shot("", "mixins: 'shot'")),
             has("that name belongs to one of the projectiles"));
  CHECK_THAT(errors_of(one_shot("", "modifier { extends: 'shot' }")),
             has("a modifier cannot set extends"));
}

}  // namespace
}  // namespace projsim::test
