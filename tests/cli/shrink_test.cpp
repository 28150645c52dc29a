#include <fmt/format.h>

#include <cmath>

#include "tests/support/catch.h"
#include "tests/support/planted.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

/// A ring of 1,000 pillars, and four shots in each of 250 ticks, each at a pillar of its own.
/// So bow@23.2 is shot 93, and meets pillar 93.
std::string ring_of_pillars() {
  std::string solids;
  std::string timeline;
  for (int i = 0; i < 1000; ++i) {
    const double x = 200 * std::sin(i * 0.00628);
    const double z = 200 * std::cos(i * 0.00628);
    solids += fmt::format(
        "solids {{ name: 'pillar{}' shape {{ sphere {{ radius: 0.5 }} }} position {{ x: {} z: {} "
        "}} }}\n",
        i, x, z);
    timeline += fmt::format(
        "timeline {{ tick: {} fire {{ launcher: 'bow' direction {{ x: {} z: {} }} }} }}\n", i / 4,
        x, z);
  }
  return "world {" + solids +
         "} projectiles { name: 'arrow' speed: 300 } launchers { name: 'bow' projectile: 'arrow' "
         "}" +
         timeline;
}

std::string query(const Workspace& here, const std::string& file, const std::string& filter) {
  return here.run(fmt::format("projsim convert {} - --to json | jq -j '{}'", file, filter)).out;
}

std::string shots_of(const Workspace& here, const std::string& file) {
  return here.run("projsim run " + file + R"( | awk '$3 == "fire" { printf "%s ", $4 }')").out;
}

TEST_CASE("1,000 shots and 1,000 solids shrink to the bad shot and what it touches") {
  const Workspace here;
  here.write("big.txtpb", ring_of_pillars());
  const std::string other = " --against 'FAULT=normal projsim_faulty'";
  const Outcome shrunk = here.run("projsim shrink big.txtpb -o small.txtpb" + other);
  CHECK(shrunk.code == 0);
  CHECK(shots_of(here, "small.txtpb") == "bow@23.2 ");
  // 199.5 at 300 a second is 39.9 ticks.
  CHECK(query(here, "small.txtpb", ".world.solids[].name, .max_ticks") == "pillar9363");
  CHECK(here.run("projsim validate small.txtpb").err.empty());
  CHECK_THAT(here.run("projsim bisect small.txtpb" + other).out, has("bow@23.2, normal.x"));
}

TEST_CASE("a shot of a repeating command keeps its id when the others go") {
  const Workspace here;
  here.write("a.txtpb", kVolleys);
  // Now its number depends on the tick.
  here.edit("a.txtpb", "tick: 20 times: 6", "tick: 21 times: 3 every: 2");
  CHECK(here.run("projsim shrink a.txtpb -o b.pb --against 'FAULT=drift projsim_faulty'").code ==
        0);
  CHECK(shots_of(here, "b.pb") == "bow@23.2 ");
  CHECK(query(here, "b.pb", ".max_ticks, .world") == "37null");
}

TEST_CASE("a candidate in which only another field diverges is not kept") {
  const Workspace here;
  // With the wall gone, this other would diverge too: sooner, and in the state.
  here.write("a.txtpb", kVolleys);
  here.write("other",
             R"(cat >in; if grep -qa wall in; then export FAULT=normal; else export FAULT=drift; fi
exec projsim_faulty "$@" <in)");
  CHECK(here.run("projsim shrink a.txtpb -o b.txtpb --against 'sh other'").code == 0);
  CHECK(query(here, "b.txtpb", ".world.solids[].name, .max_ticks") == "wall64");
}

TEST_CASE("with --test, only an exit code of 1 keeps a candidate, and each is valid") {
  const Workspace here;
  here.write("lib/m.obj", "v 50 0 0\nv 51 0 0\nv 50 1 0\nf 1 2 3\n");
  here.write("lib/level.txtpb", "world { solids { name: 'm' shape { mesh { file: 'm.obj' } } } }");
  here.write("a.txtpb",
             "imports: 'lib/level.txtpb' expect { event: 'kill' target: 'knight' }" + kDuel);
  here.edit("a.txtpb", "times: 3 every: 30", "times: 40 every: 30");
  here.write("test.sh", R"(projsim validate "$1" || touch invalid
grep -q wall "$1" || exit 3
! projsim run "$1" | grep -q ' kill ')");
  CHECK(here.run("projsim shrink a.txtpb -o b.json --test 'sh test.sh'; rm -r lib").code == 0);
  CHECK_FALSE(here.exists("invalid"));
  CHECK(shots_of(here, "b.json") == "bow@0 bow@30 bow@60 ");
  CHECK(query(here, "b.json", ".world.solids[].name, .max_ticks, .expect, .assets") ==
        "wall73nullnull");
}

TEST_CASE("shrink goes into meshes, rigs and the middle of a repeat") {
  const Workspace here;
  here.write(
      "m.obj",
      "v 9 0 5\nv 9 1 5\nv 8 0 5\nv -1 -1 5\nv 1 -1 5\nv 0 1 5\nf 1 2 3\nf 4 5 6\nf 3 2 1\n");
  here.write("a.txtpb", R"(world {
    actors { name: "golem" tags: "stone"
      hitboxes { name: "arm" shape { sphere { radius: 1 } } position { x: 5 } }
      hitboxes { name: "chest" shape { mesh { file: "m.obj" } } } } }
    projectiles { name: "p" speed: 600 } launchers { name: "gun" projectile: "p" }
    timeline { times: 50 fire { launcher: "gun" } })");
  here.write("test.sh",
             R"sh(! test "$(projsim run "$1" | grep -c -e 'hit gun@7 ' -e 'hit gun@41 ')" = 2)sh");
  CHECK(here.run("projsim shrink a.txtpb -o b.txtpb --test 'sh test.sh'; rm m.obj").code == 0);
  CHECK(shots_of(here, "b.txtpb") == "gun@7 gun@41 ");
  CHECK(query(here, "b.txtpb",
              "(.world.actors[] | .hitboxes[].name, .tags), (.assets[].mesh.vertices | length)") ==
        "chestnull3");
}

TEST_CASE("shrink drops a hull's spare vertices, and keeps a height field's file as an asset") {
  const Workspace here;
  here.write("land.raw", std::string(8, '\0'));
  here.write("a.txtpb", R"(world {
    solids { name: "rock" position { z: 5 } shape { convex_hull {
      vertices [{ x: -1 y: -1 }, { x: 1 y: -1 }, { y: 9 z: 9 }, { y: 1 }, { z: 1 }, { x: 9 z: 3 }] } } }
    solids { name: "land" position { x: -1 y: -3 z: -1 }
      shape { height_field { file: "land.raw" size { x: 2 y: 1 z: 2 } } } } }
    projectiles { name: "p" speed: 600 } launchers { name: "gun" projectile: "p" }
    timeline { fire { launcher: "gun" } } timeline { fire { launcher: "gun" direction { y: -1 } } })");
  here.write("test.sh", R"sh(! test "$(projsim run "$1" | grep -c ' impact ')" = 2)sh");
  CHECK(here.run("projsim shrink a.txtpb -o b.txtpb --test 'sh test.sh'; rm land.raw").code == 0);
  CHECK(here.run("projsim run b.txtpb | grep -c ' impact '").out == "2\n");
  CHECK(here.run("grep -c 'vertices' b.txtpb").out == "4\n");
}

TEST_CASE("an interrupted shrink leaves a scenario that shows the break") {
  const Workspace here;
  here.write("a.txtpb", kVolleys);
  here.write("b.txtpb", "old");
  here.write("test.sh", "test -e once && kill $1 && sleep 60; touch once; exit 1");
  CHECK(
      here.run(R"(sh -c 'exec projsim shrink a.txtpb -o b.txtpb --test "sh test.sh $$"'; echo $?)")
          .out == "143\n");
  CHECK(shots_of(here, "b.txtpb") == shots_of(here, "a.txtpb"));
}

TEST_CASE("shrink refuses a scenario with no break, and never overwrites its input") {
  const Workspace here;
  here.write("a.txtpb", kVolleys);
  for (const auto& [options, message] :
       {std::pair("-o b.txtpb --against projsim", "every tick agrees"),
        std::pair("-o b.txtpb --test true", "exited with 0"),
        std::pair("-o b.txtpb --test no-such-test", "not found"),
        std::pair("-o b.txtpb", "--against or --test"),
        std::pair("-o b.rec --test false", "what format"),
        std::pair("-o no/b.txtpb --test false", "cannot write the file"),
        std::pair("-o a.txtpb --test false", "would overwrite")}) {
    const Outcome outcome = here.run(std::string("projsim shrink a.txtpb ") + options);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has(message));
  }
  CHECK(here.files() == std::vector<std::string>{"a.txtpb"});
}

}  // namespace
}  // namespace projsim::test
