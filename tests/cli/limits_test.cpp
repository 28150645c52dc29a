#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/project.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::string numbered(int count, std::string_view pattern) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format(fmt::runtime(pattern), i, i + 1);
  }
  return text;
}

TEST_CASE("each limit allows what it says, refuses one more, and is raised as its hint says") {
  struct Row {
    std::string limit;
    std::size_t needed;
    std::string scenario;
  };
  const auto mesh = [](const std::string& file) {
    return "world { solids { name: 'a' shape { mesh { file: '" + file + "' } } } }";
  };
  const std::string later = "timeline { tick: 9 fire { launcher: 'gun' } }";
  const std::string volleys = one_shot("lifetime: 0.05", "count: 7") + later;
  const std::string crowd =
      "world {" + wall_at(1) +
      numbered(
          3,
          "actors {{ name: 'a{0}' shape {{ sphere {{ radius: 0.3 }} }} position {{ x: {1} }} }}") +
      "}";
  const std::string cluster = "projectiles { name: 'bit' }" +
                              one_shot("lifetime: 0.1 spawns { projectile: 'bit' count: 9 }");
  const std::vector<Row> rows{
      {"file_size", kDuel.size(), kDuel},
      {"nesting", 5, kDuel},
      {"nesting", 5, R"({"world": {"actors": [{"name": "a]]", "position": {"x": 1}}]}})"},
      {"objects", 4, kDuel},
      {"objects", 3, "imports: '0.txtpb' # { { {\n materials { name: '{' }"},
      {"import_depth", 3, "imports: '0.txtpb'"},
      {"extends_depth", 6,
       "projectiles { name: 'p0' }" +
           numbered(6, "projectiles {{ name: 'p{1}' extends: 'p{0}' }}")},
      {"commands", 3, kDuel},
      {"commands", 2, "max_ticks: 0 " + volleys},
      {"triangles", 3, mesh("pentagon.obj")},
      {"face_corners", 5, mesh("pentagon.obj")},
      {"cells", 2UL * 24,
       "world {" +
           numbered(2,
                    "solids {{ name: 's{}' shape {{ voxels {{ blocks {{ block: 'stone' to {{ x: 1 "
                    "y: 2 z: 3 }} }} }} }} }}") +
           "}"},
      {"ticks", 2UL * 4, volleys},  // Those between the two are skipped.
      {"projectiles", 2UL * 7, volleys},
      {"projectiles", 1 + 9, cluster},
      {"live_projectiles", 7, volleys},
      {"live_projectiles", 1 + 9, cluster},
      {"events", 2UL * 2 * 7, volleys},
      {"events_in_a_tick", 7, volleys},
      {"contacts_in_a_tick", 7UL * 2,
       "world {" + wall_at(1, "near") + wall_at(-2, "far") + "}" +
           one_shot("speed: 240 lifetime: 0.1 impact { bounce { restitution: 1 } }", "count: 7")},
      {"contacts_in_a_tick", 7UL * 3,
       crowd + one_shot("lifetime: 0.1 explosion { radius: 50 }", "count: 7") + later},
      {"contacts_in_a_tick", 7UL * 3,
       crowd + one_shot("speed: 60 lifetime: 0.2 impact { stop {} } cloud { radius: 50 height: 1 }",
                        "count: 7")},
      {"steps", 2UL * 3 * 7, volleys}};

  const Workspace here;
  here.write("pentagon.obj", "v 0 0 0\nv 2 0 0\nv 3 1 0\nv 1 2 0\nv 0 1 0\nf 1 2 3 4 5\n");
  here.write("0.txtpb", "imports: '1.txtpb' materials { name: 'a' }");
  here.write("1.txtpb", "imports: '2.txtpb'");
  here.write("2.txtpb", "materials { name: 'b' }");
  for (const auto& [limit, needed, scenario] : rows) {
    CAPTURE(limit, scenario);
    here.write("a.txtpb", scenario);
    const Outcome refused =
        here.run(fmt::format("projsim run a.txtpb --limit {}={}", limit, needed - 1));
    CHECK(refused.code == 2);
    CHECK_THAT(refused.err, has(fmt::format("past the limit {} of {}", limit, needed - 1)) &&
                                has("--limit " + limit + "=N"));
    CHECK(here.run(fmt::format("PROJSIM_LIMITS={0}=1 projsim run a.txtpb --limit {0}={1}", limit,
                               needed))
              .code == 0);
    CHECK(here.run(fmt::format("PROJSIM_LIMITS=errors=9,{}={} projsim run a.txtpb", limit,
                               needed - 1))
              .code == 2);
  }
}

TEST_CASE("aiming is held to its limit, as is the search for the other arc") {
  const Workspace here;
  here.write(
      "a.txtpb",
      one_shot(
          "speed: 35 lifetime: 9 movement { flying { gravity { y: -9.8 } quadratic_drag: 0.002 } }",
          "aim { point { z: 5 } }"));
  const Outcome run = here.run("projsim run a.txtpb --limit aiming_in_a_tick=9");
  CHECK(run.code == 2);
  CHECK_THAT(run.err, has("at tick 0, the run is past the limit aiming_in_a_tick of 9"));

  // The low arc lasts 9 ticks, and the high one over 400.
  CHECK(here.run("projsim run a.txtpb --limit aiming_in_a_tick=1000").code == 0);
  const Outcome both = here.run("projsim aim a.txtpb --limit aiming_in_a_tick=1000");
  CHECK(both.code == 2);
  CHECK_THAT(both.err, has("a.txtpb: error: finding a shot's other arc is past the limit") &&
                           has("--limit aiming_in_a_tick=N"));
}

TEST_CASE("a limit that is at its highest is not offered for raising") {
  const Workspace here;
  here.write("a.txtpb", "expect {" + numbered(2000, "after {{"));
  CHECK_THAT(here.run("projsim run a.txtpb --limit nesting=1000").err, has("cannot be raised"));
}

TEST_CASE("the binary form is counted as the text is") {
  const Project here;
  here.run("projsim convert scenarios/duel.txtpb a.pb");
  CHECK(here.run("projsim validate a.pb --limit objects=4").code == 0);
  CHECK_THAT(here.run("projsim validate a.pb --limit objects=3").err, has("limit objects"));
}

TEST_CASE("a slip of the pen is refused by the limits as they come") {
  const Workspace here;
  const auto refusal = [&](const std::string& scenario) {
    here.write("a.txtpb", scenario);
    const Outcome outcome = here.run("projsim run a.txtpb");
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  CHECK_THAT(refusal(one_shot("") + "timeline { times: 4000000000 fire { launcher: 'gun' } }"),
             has("limit commands"));
  CHECK_THAT(refusal(one_shot("", "count: 4000000000")),
             has("from 1 to 65535") && has("several shots"));
  CHECK_THAT(
      refusal(one_shot("", "count: 60000") + "timeline { times: 60000 fire { launcher: 'gun' } }"),
      has("limit projectiles"));
  CHECK_THAT(
      refusal("max_ticks: 9 projectiles { name: 'bit' }" +
              one_shot("lifetime: 0.01 spawns { projectile: 'bit' count: 60000 }", "count: 100")),
      has("at tick 1, the run is past the limit live_projectiles"));
  CHECK_THAT(refusal(one_shot("lifetime: 1e9", "count: 60000")),
             has("heading past the limit steps"));
  CHECK_THAT(refusal("projectiles { name: 'bit' } projectiles { name: 'part' spawns { projectile: "
                     "'bit' count: 200 } }" +
                     one_shot("spawns { projectile: 'part' count: 200 }", "count: 75")),
             has("fired and spawned is past the limit projectiles"));
  CHECK_THAT(refusal("expect {" + numbered(100'000, "after {{")), has("limit nesting"));
  CHECK_THAT(refusal(numbered(1100, "nope{}: 1\n")), has("a.txtpb:1000:1") && has("limit errors"));
  CHECK_THAT(refusal(numbered(1100, "materials {{}}\n")),
             has("a.txtpb:1000:1") && has("limit errors"));

  here.write("deep.gltf", R"({"asset":{"version":"2.0"},"extras":)" + std::string(100'000, '[') +
                              std::string(100'000, ']') + '}');
  CHECK_THAT(refusal("world { solids { name: 'a' shape { mesh { file: 'deep.gltf' } } } }"),
             has("limit nesting"));
  CHECK_THAT(here.run("projsim run /dev/zero --limit file_size=100000").err,
             has("limit file_size"));
}

TEST_CASE("a run that is heading past a limit says so, and what would let it go on") {
  const Workspace here;
  // It falls out of the range after some 27,000 ticks, but nothing shows that beforehand.
  here.write("a.txtpb", one_shot("lifetime: 1e9 movement { flying { gravity { y: -9.8 } } }"));
  const Outcome refused = here.run("projsim run a.txtpb --limit patience=100000");
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err,
             has("the run is heading past the limit ticks of 10000000: gun@0 is still in flight") &&
                 has("--limit ticks=N") && has("--limit patience=1000000"));
  CHECK(here.run("projsim run a.txtpb --digest --limit patience=1000000").code == 0);
  CHECK(here.run("projsim verify a.txtpb --limit patience=1000000").code == 0);
}

TEST_CASE("the nodes of a glTF file multiply its triangles") {
  const Workspace here;
  here.write("a.gltf", R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0},{"mesh":0},{"mesh":0}],
    "meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
    "accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}],
    "bufferViews":[{"buffer":0,"byteLength":36}],"buffers":[{"byteLength":36,"uri":"a.bin"}]})");
  here.write("a.bin", std::string(36, '\0'));
  here.write("a.txtpb", "world { solids { name: 'a' shape { mesh { file: 'a.gltf' } } } }");
  CHECK(here.run("projsim validate a.txtpb --limit triangles=3").code == 0);
  CHECK_THAT(here.run("projsim validate a.txtpb --limit triangles=2").err, has("limit triangles"));
}

TEST_CASE("accept writes no golden that is too large to be read back") {
  const Workspace here;
  here.write("scenarios/a.txtpb", kDuel);
  const Outcome outcome = here.run("projsim accept --limit file_size=500");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.out, has("the size of its log") && has("golden_detail: SUMMARY"));
  CHECK_FALSE(here.exists("golden"));
}

TEST_CASE("a limit that is mistyped is an error") {
  const Project here;
  CHECK_THAT(here.run("projsim check --limit event=5").err, has("did you mean \"events\""));
  CHECK_THAT(here.run("projsim check --limit events").err, has("takes events=N"));
  CHECK_THAT(here.run("projsim check --limit events=2e19").err, has("takes events=N"));
  CHECK_THAT(here.run("projsim check --limit events=2e").err, has("takes events=N"));
  CHECK_THAT(here.run("projsim check --limit file_size=2e1").out, has("file_size of 20\n"));
  CHECK_THAT(here.run("PROJSIM_LIMITS=events=-1 projsim check").err, has("PROJSIM_LIMITS takes"));
}

}  // namespace
}  // namespace projsim::test
