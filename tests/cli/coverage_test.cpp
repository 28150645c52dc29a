#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

const std::string kArmoury = R"(materials { name: "oak" }
materials { name: "glass" }
actor_types { name: "soldier" shape { sphere { radius: 1 } } }
actor_types { name: "horse" }
projectiles { name: "missile" speed: 60 }
projectiles { name: "arrow" extends: "missile" spawns { projectile: "splinter" } }
projectiles { name: "splinter" lifetime: 0.1 }
projectiles { name: "bolt" extends: "missile" }
launchers { name: "sling" actions { name: "whirl" processors { wait {} } } }
launchers {
  name: "any_bow"
  projectile: "arrow"
  ammo { chamber: 1 }
  actions {
    name: "shoot"
    processors { fire {} }
    processors { on: ON_PREV_INTERRUPTED signal { name: "click" } }
    processors { signal { name: "drawn" hooks: ACTION_START } }
  }
  actions { name: "load" processors { reload {} } }
}
)";

const std::string kArchery = R"(imports: ["lib.txtpb", "builtin:range"]
world {
  actors { name: "knight" extends: "soldier" position { z: 5 } }
  solids { name: "door" shape { sphere { radius: 1 } } position { x: 5 } material: "oak" }
}
launchers { name: "bow" extends: "any_bow" }
timeline { press { launcher: "bow" action: "shoot" } }
)";

TEST_CASE("check --coverage lists what no scenario of the suite exercises") {
  const Workspace here;
  here.write("scenarios/lib.txtpb", kArmoury);
  here.write("scenarios/a.txtpb", kArchery);
  REQUIRE(here.run("projsim accept").code == 0);
  const Outcome one = here.run("projsim check --coverage");
  CHECK(one.code == 0);
  CHECK(one.out == R"out(not exercised:
  scenarios/lib.txtpb:1:1: material "oak"
  scenarios/lib.txtpb:2:1: material "glass"
  scenarios/lib.txtpb:4:1: actor type "horse"
  scenarios/lib.txtpb:8:1: projectile "bolt"
  scenarios/lib.txtpb:9:1: launcher "sling"
  scenarios/lib.txtpb:17:5: launcher "any_bow", action "shoot", processor 2 (signal)
  scenarios/lib.txtpb:20:3: launcher "any_bow", action "load"
exercised: 7 of 12 definitions, 1 of 3 actions, 2 of 5 processors
1 passed, 0 failed
)out");

  here.write("scenarios/b.txtpb", kArchery + R"(
    timeline { tick: 5 press { launcher: "bow" action: "shoot" } }
    launchers { name: "crossbow" projectile: "bolt" direction { x: 1 } }
    timeline { fire { launcher: "crossbow" } })");
  here.run("projsim accept");
  CHECK_THAT(here.run("projsim check --coverage").out,
             !has("oak") && !has("bolt") && !has("processor 2") && has("glass") && has("\"load\""));
  CHECK_THAT(here.run("projsim check").out, !has("exercised"));
}

TEST_CASE("coverage names an action's set, goes into the summary, and says if it is partial") {
  const Project here;
  here.write("scenarios/horn.txtpb", R"(
    launchers { name: "horn" action_sets { name: "war" actions { name: "blow" } }
                action_sets { name: "hunt" actions { name: "blow" } } }
    timeline { press { launcher: "horn" action: "blow" } })");
  here.run("projsim accept");
  const auto is_partial = has("only part of the suite ran");
  CHECK_THAT(here.run("projsim check --coverage --markdown m.md").out, !is_partial);
  CHECK_THAT(here.read("m.md"),
             has("### Coverage") && has(R"(set "hunt", action "blow")") && !has("war"));
  CHECK_THAT(here.run("projsim check --coverage --shard 1/2").out, is_partial);
  CHECK_THAT(here.run("projsim check --coverage --filter horn").out, is_partial);
  here.write("scenarios/broken.txtpb", "zz");
  CHECK_THAT(here.run("projsim check --coverage").out, is_partial);
}

TEST_CASE("coverage leaves out the scenarios that --fail-fast does not report") {
  const Workspace here;
  // The first is slow and has no golden, so another thread runs the second before it fails.
  here.write("scenarios/a.txtpb", kDuel + "timeline { times: 3000 fire { launcher: 'bow' } }");
  here.write("scenarios/b.txtpb", kArchery);
  here.write("scenarios/lib.txtpb", kArmoury);
  CHECK_THAT(here.run("projsim check --coverage --fail-fast -j 3").out,
             has("exercised: 3 of 3 definitions, 0 of 0 actions") && has("2 not run"));
}

}  // namespace
}  // namespace projsim::test
