#include "io/file/limits.h"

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
      // Three shots hit one after another, and their effects are then all pending.
      {"live_projectiles", 3,
       "world {" + wall_at(1) + "}" +
           one_shot("speed: 100 effects { effect: 'dust' duration: 1 }") +
           "timeline { tick: 5 times: 2 every: 5 fire { launcher: 'gun' } }"},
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

TEST_CASE("the trial shots of aiming count as steps, as do those for the other arc") {
  const Workspace here;
  here.write(
      "a.txtpb",
      one_shot(
          "speed: 35 lifetime: 9 movement { flying { gravity { y: -9.8 } quadratic_drag: 0.002 } }",
          "aim { point { z: 5 } }"));
  const Outcome run = here.run("projsim run a.txtpb --limit steps=9");
  CHECK(run.code == 2);
  CHECK_THAT(run.err, has("at tick 0, the run is past the limit steps of 9"));

  // The low arc lasts 9 ticks, and the high one over 400.
  CHECK(here.run("projsim run a.txtpb --limit steps=2000").code == 0);
  const Outcome both = here.run("projsim aim a.txtpb --limit steps=2000");
  CHECK(both.code == 2);
  CHECK_THAT(both.err, has("a.txtpb: error: finding a shot's other arc is past the limit") &&
                           has("--limit steps=N"));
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
  CHECK_THAT(refusal("projectiles { name: 'bit' } projectiles { name: 'part' spawns { projectile: "
                     "'bit' count: 200 } }" +
                     one_shot("spawns { projectile: 'part' count: 200 }", "count: 500")),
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

TEST_CASE("a runaway stops in the tick that passes a limit, and says what kept it going") {
  const Workspace here;
  // They are fired at tick 0, so they have made 50 × 20 steps by tick 20.
  here.write("a.txtpb", one_shot("speed: 1 lifetime: 1e9", "count: 50"));
  const Outcome refused = here.run("projsim run a.txtpb --limit steps=1000");
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err, has("at tick 21, the run is past the limit steps of 1000: gun@0 and 49 "
                              "more are still in flight") &&
                              has("max_ticks") && has("--limit steps=N"));
}

TEST_CASE("a long fight that ends within the limits is not stopped for its pace") {
  // At its pace the fight would pass every limit before max_ticks. But its 64 players face each
  // other in pairs, and each dies of 1,200 hits.
  std::string actors;
  std::string rest =
      "max_ticks: 4000000000 projectiles { name: 'shot' damage { amount: 1 } speed: 90 }";
  for (int player = 0; player < 64; ++player) {
    const int lane = player / 2;
    const int side = player % 2 == 0 ? 1 : -1;
    actors += "actors " +
              ball(fmt::format("p{}", player), 1, {lane * 5.0, 0, side * 10.0}, "health: 1200");
    rest += fmt::format(
        "launchers {{ name: 'g{0}' owner: 'p{0}' projectile: 'shot' direction {{ z: {1} }} "
        "actions {{ name: 'hold' update_interval: 0.05 processors {{ on: ON_UPDATE fire {{}} }} }} "
        "}}"
        "timeline {{ press {{ launcher: 'g{0}' action: 'hold' }} }}",
        player, -side);
  }
  const Workspace here;
  here.write("a.txtpb", "world {" + actors + "}" + rest);
  const Outcome outcome = here.run("projsim run a.txtpb -o /dev/null");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out + outcome.err, has(fmt::format("{} hits, 64 kills", 64 * 1200)));
}

/// 20 shots, of 2 events and 3 steps each. Each takes 4 ticks, and 6 idle ticks follow it.
const std::string kTwentyShots =
    one_shot("lifetime: 0.05") +
    "timeline { tick: 10 times: 19 every: 10 fire { launcher: 'gun' } }";

TEST_CASE("verify needs no higher limits than run does") {
  const Workspace here;
  here.write("a.txtpb", kTwentyShots);
  const Outcome outcome =
      here.run("projsim verify a.txtpb --limit ticks=80,projectiles=20,events=40,steps=60");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out, has("1 verified, 0 failed"));
}

TEST_CASE("a run that reaches a limit is an error on either side, and never a divergence") {
  const Workspace here;
  here.write("a.txtpb", kTwentyShots);
  REQUIRE(here.run("projsim run a.txtpb --format pb -o a.rec").code == 0);
  for (const std::string limit : {"ticks=79", "events=39", "steps=59"}) {
    const std::string tight = "PROJSIM_LIMITS=" + limit + " ";
    // This other side drops the limits that it is handed.
    here.write("other.sh",
               R"(for word; do shift; case $word in --limit*) ;; *) set -- "$@" "$word"; esac; done
                              PROJSIM_LIMITS= projsim "$@")");
    for (const std::string& command :
         {tight + "projsim verify a.txtpb", tight + "projsim replay a.rec",
          tight + "projsim state a.txtpb --tick 193",
          tight + "projsim bisect a.txtpb --against 'sh other.sh'",
          tight + "projsim shrink a.txtpb --against 'sh other.sh' -o small.txtpb",
          "projsim bisect a.txtpb --against 'env " + tight + "projsim'",
          "projsim shrink a.txtpb --against 'env " + tight + "projsim' -o small.txtpb"}) {
      CAPTURE(command);
      const Outcome outcome = here.run(command);
      CHECK(outcome.code == 2);
      CHECK_THAT(outcome.err, has("at tick 193, the run is past the limit"));
      CHECK_THAT(outcome.out + outcome.err, !has("diverge"));
    }
  }
}

TEST_CASE("the default limits are well above a 30-minute match of 64 players") {
  constexpr std::uint64_t kSeconds = 30UL * 60;
  constexpr std::uint64_t kRounds = 64UL * 900 * 30;
  constexpr std::uint64_t kTickRate = 128;
  constexpr std::uint64_t kMargin = 4;
  // Each round has a press and a release, 8 events and 500 bytes of log, and flies for 10 s. Each
  // player is posed 60 times a second.
  CHECK(limit_value(Limit::kCommands) > kMargin * (2 * kRounds + kSeconds * 64 * 60));
  CHECK(limit_value(Limit::kTicks) > kMargin * kSeconds * kTickRate);
  CHECK(limit_value(Limit::kProjectilesInARun) > kMargin * kRounds);
  CHECK(limit_value(Limit::kLiveProjectiles) > kMargin * kRounds / kSeconds * 10);
  CHECK(limit_value(Limit::kEventsInARun) > kMargin * kRounds * 8);
  CHECK(limit_value(Limit::kSteps) > kMargin * kRounds * 10 * kTickRate);
  CHECK(limit_value(Limit::kLogSize) > kMargin * kRounds * 500);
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
  const Outcome outcome = here.run("projsim accept --limit log_size=500");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.out, has("the size of the scenario's log") && has("golden_detail: SUMMARY"));
  CHECK_FALSE(here.exists("golden"));
}

TEST_CASE("a log or a recording is held to log_size, and not to file_size") {
  const Project here;
  here.run("projsim run scenarios/duel.txtpb --format pb -o a.rec");
  here.write("marked.log", "\xEF\xBB\xBF" + here.read("golden/duel.log"));
  for (const std::string log : {"golden/duel.log", "marked.log", "a.rec"}) {
    CAPTURE(log);
    const std::size_t size = here.read(log).size();
    const std::string diff = fmt::format("projsim diff {0} - <{0} --limit ", log);
    CHECK(here.run(diff + fmt::format("file_size={},log_size={}", size - 1, size)).code == 0);
    CHECK_THAT(here.run(diff + fmt::format("log_size={}", size - 1)).err, has("limit log_size"));
  }
  REQUIRE(here.read("golden/duel.log").size() > kDuel.size());
  CHECK(here.run(fmt::format("projsim check --limit file_size={}", kDuel.size())).code == 0);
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
