// run, trace, validate and convert, through the real program.
#include "tests/support/catch.h"
#include "tests/support/scene.h"
#include "tests/support/workspace.h"

namespace projsim::test {
namespace {

std::string wall_shot() {
  return "world {" + wall_at(3) + "}" + one_shot("speed: 120 extra { key: 'ammo' value: 'ball' }");
}

TEST_CASE("the summary of a run counts splash hits") {
  const Workspace here;
  here.write("a.txtpb", "world {" + wall_at(3) + "actors " +
                            ball("a", 0.5, {2, 0, 1}, "health: 100") + "actors " +
                            ball("b", 0.5, {-2, 0, 1}, "health: 100") + "}" +
                            one_shot("speed: 120 explosion { radius: 5 damage: 10 }"));
  CHECK_THAT(here.run("projsim run a.txtpb").err, has("1 shot, 0 hits, 2 splash hits, 0 kills;"));
}

TEST_CASE("run prints the log, and its summary apart") {
  const Workspace here;
  here.write("a.txtpb", wall_shot());
  const Outcome text = here.run("projsim run a.txtpb");
  const std::string digest = here.run("projsim run a.txtpb --digest").out;
  CHECK(text.code == 0);
  CHECK_THAT(text.out, Catch::Matchers::StartsWith("projsim-log 1\nrevision 2\n"));
  CHECK_THAT(text.out, Catch::Matchers::EndsWith("\ndigest " + digest));
  CHECK(text.err ==
        "a.txtpb: 1 shot, 0 hits, 0 kills; complete at tick 2 (0.033 s); digest " + digest);
  CHECK(
      here.run("projsim run a.txtpb --format jsonl | tail -n 2").out ==
      R"({"tick":2,"time":0.025,"event":"impact","projectile":"gun@0","target":"wall","position":[0,0,3],)"
      R"("normal":[0,0,-1],"velocity":[0,0,120],"extra":{"ammo":"ball"}})"
      "\n"
      R"({"tick":2,"time":0.025,"event":"end","projectile":"gun@0","reason":"impact","position":[0,0,3],)"
      R"("extra":{"ammo":"ball"}})"
      "\n");
}

TEST_CASE("run --profile names a projectile that is slow, even in a run that passes a limit") {
  const Workspace here;
  here.write("a.txtpb", one_shot("speed: 1 proximity { radius: 1 }"));
  const Outcome stopped = here.run("projsim run a.txtpb --digest --profile --limit steps=50");
  CHECK(stopped.code == 2);
  CHECK(stopped.err.find("100% were of \"shot\", which was resolved in each") != std::string::npos);
}

TEST_CASE("run --profile names each stage on standard error, and changes no result") {
  const Workspace here;
  here.write("a.txtpb", wall_shot());
  const Outcome profiled = here.run("projsim run a.txtpb --profile");
  CHECK(profiled.code == 0);
  CHECK(profiled.out == here.run("projsim run a.txtpb").out);
  CHECK(here.run("projsim run a.txtpb --digest --profile 2>&1 >/dev/null | head -n 13 | cut -c1-10 "
                 "| xargs")
            .out ==
        "stage load set up prepare integrate cull sweep resolve apply commands digest output "
        "total\n");
  // The shot flies in ticks 1 and 2.
  CHECK_THAT(profiled.err, Catch::Matchers::EndsWith("3 ticks ran, with 2 steps of projectiles\n"
                                                     "  100% were integrated one at a time\n"));
}

TEST_CASE("trace has a row for each live projectile at each tick") {
  const Workspace here;
  here.write("a.txtpb", "tick_rate: 100 " + wall_shot());
  CHECK(here.run("projsim trace a.txtpb").out ==
        "tick,time,projectile,x,y,z,vx,vy,vz\n0,0,gun@0,0,0,0,0,0,120\n"
        "1,0.01,gun@0,0,0,1.2,0,0,120\n2,0.02,gun@0,0,0,2.4,0,0,120\n");
}

TEST_CASE("every example gives the same log in every format, from any folder") {
  const Workspace here;
  const Outcome outcome = here.run(R"(set -e
      for file in $(find "$SOURCE/scenarios" -name '*.txtpb'); do
        projsim run "$file" >want
        projsim convert "$file" a.pb && projsim convert a.pb b.json && projsim convert b.json c.txtpb
        for copy in a.pb b.json c.txtpb; do
          projsim run $copy | cmp - want
          projsim run - <$copy | cmp - want
        done
        "$PROTOC" -I "$SOURCE/proto" --encode projsim.v1.Scenario projsim/v1/scenario.proto <c.txtpb >d.pb
        projsim run d.pb | cmp - want
        echo same
      done)");
  CAPTURE(outcome.out, outcome.err);
  CHECK(outcome.code == 0);
  CHECK(outcome.out.size() > 10 * std::string("same\n").size());
}

TEST_CASE("shuffling a file's lists leaves the log byte for byte the same") {
  const Workspace here;
  std::vector<std::string> solids{wall_at(3, "b"), wall_at(3, "a"), wall_at(2, "c", "layer: 'x'")};
  std::vector<std::string> rest{
      "projectiles { name: 'p' extends: 'q' filter { layers: 'default' } }",
      "projectiles { name: 'q' speed: 50 }", "launchers { name: 'y' projectile: 'p' }",
      "launchers { name: 'z' projectile: 'q' }"};
  const auto log = [&] {
    here.write("a.txtpb",
               "world {" + solids[0] + solids[1] + solids[2] + "}" + rest[0] + rest[1] + rest[2] +
                   rest[3] +
                   "timeline { fire { launcher: 'z' } } timeline { fire { launcher: 'y' } }");
    return here.run("projsim run a.txtpb").out;
  };
  const std::string first = log();
  std::reverse(solids.begin(), solids.end());
  std::reverse(rest.begin(), rest.end());
  CHECK(log() == first);
  CHECK_THAT(first, has("impact y@0 target=a"));
}

TEST_CASE("validate reports on every file, and exits with 2 if any is bad") {
  const Workspace here;
  here.write("s/a.txtpb", "tick_rate: 0");
  here.write("s/b.txtpb", wall_shot());
  const Outcome outcome = here.run("projsim validate gone.txtpb s");
  CHECK(outcome.code == 2);
  CHECK(outcome.out == "s/b.txtpb: ok\n");
  CHECK_THAT(outcome.err,
             has("gone.txtpb: error: cannot read the file") && has("s/a.txtpb:1:12: error"));
  CHECK(here.run("projsim validate s/b.txtpb").code == 0);
}

TEST_CASE("a file is written whole or not at all") {
  const Workspace here;
  here.write("big.txtpb", one_shot("") + "timeline { times: 5000 fire { launcher: 'gun' } }");
  here.write("out.log", "precious");
  const Outcome outcome = here.run("ulimit -f 20; projsim run big.txtpb -o out.log");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, has("out.log: error: cannot write the file"));

  here.write("slow.txtpb",
             one_shot("lifetime: 1e5") + "timeline { times: 500 fire { launcher: 'gun' } }");
  here.run(
      "projsim run slow.txtpb -o out.log & until ls .projsim-* || ! kill -0 $!; do :; done; kill "
      "$!; wait");
  CHECK(here.read("out.log") == "precious");
  CHECK(here.files() == std::vector<std::string>{"big.txtpb", "out.log", "slow.txtpb"});
}

TEST_CASE("an output never replaces an input, and a lost one is an error") {
  const Workspace here;
  here.write("a.txtpb", wall_shot());
  CHECK(here.run("projsim run a.txtpb -o ./a.txtpb").code == 2);
  CHECK(here.run("projsim convert a.txtpb a.txtpb").code == 2);
  here.write("b.txtpb", "imports: 'a.txtpb'");
  CHECK_THAT(here.run("projsim run b.txtpb -o a.txtpb").err, has("choose another name"));
  CHECK_THAT(here.run("projsim convert b.txtpb a.txtpb").err, has("choose another name"));
  CHECK(here.read("a.txtpb") == wall_shot());
  CHECK(here.run("projsim run a.txtpb >/dev/full").code == 2);
  CHECK(here.run("projsim run a.txtpb -o /dev/null").code == 0);
}

TEST_CASE("a run that would not end stops at the tick limit, and names what kept it going") {
  const Workspace here;
  here.write("a.txtpb", one_shot("lifetime: 1e9"));
  const Outcome outcome = here.run("projsim run a.txtpb -o a.log");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err,
             has("tick 10000000") && has("gun@0 is still in flight") && has("max_ticks"));
  CHECK_FALSE(here.exists("a.log"));
}

TEST_CASE("each command's help has an example, and bad usage exits with 2") {
  const Workspace here;
  for (const std::string name :
       {"run", "validate", "convert", "trace", "diff", "check", "accept", "compare", "init",
        "state", "verify", "replay", "bisect", "shrink", "aim", "presets", "describe", "sweep"}) {
    const Outcome help = here.run("projsim " + name + " --help");
    CHECK(help.code == 0);
    CHECK_THAT(help.out.substr(help.out.find("Examples:\n")), has("projsim " + name));
    CHECK(here.run("projsim " + name + " --no-such-flag").code == 2);
  }
  CHECK_THAT(here.run("projsim --version").out, has("behaviour revision 2"));
  CHECK(here.run("projsim").code == 2);
  CHECK_THAT(here.run("projsim chekc").err, has("did you mean \"check\"?"));
}

TEST_CASE("a mistake on the command line is named, with what to do about it") {
  const Workspace here;
  const auto error = [&](const std::string& arguments) {
    const Outcome outcome = here.run("projsim " + arguments);
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  CHECK_THAT(error("run a.txtpb --sed 3"),
             has("unknown option \"--sed\"") && has("did you mean \"--seed\"?"));
  CHECK_THAT(error("run a.txtpb --seed"), has("--seed needs a value"));
  CHECK_THAT(error("run a.txtpb --format x"),
             has("--format: unknown value \"x\"; the choices are text, jsonl, pb"));
  CHECK_THAT(error("check"), has("scenarios: error: there is no such") && has("projsim init"));
  CHECK_THAT(error("check gone"), has("gone: error: there is no such") && !has("projsim init"));
}

TEST_CASE("aim prints both arcs with their times of flight") {
  const Workspace here;
  here.write("a.txtpb",
             "projectiles { name: 'p' speed: 40 movement { flying { gravity { y: -10 } } } }"
             "launchers { name: 'gun' projectile: 'p' aim { point { z: 80 } } }"
             "timeline { fire { launcher: 'gun' } }");
  // sin 2θ = 1/2, and the time is 80 / (40 cos θ).
  CHECK(
      here.run(
              R"(projsim aim a.txtpb | awk -F, 'NR > 1 { printf "%s %s %.2f %.2f;", $2, $3, $5, $7 }')")
          .out == "low true 2.07 15.00;high false 7.73 75.00;");
  CHECK(here.run(R"(projsim aim "$SOURCE/scenarios/showcase.txtpb")").code == 2);
}

TEST_CASE("presets lists the libraries and prints them, and trace shows an orientation") {
  const Workspace here;
  CHECK_THAT(here.run("projsim presets").out, has("builtin:malbers") && has("builtin:hindsight"));
  CHECK(here.run(R"(projsim presets range | cmp - "$SOURCE/scenarios/builtin/range.txtpb")").code ==
        0);
  CHECK(here.run("projsim presets other").code == 2);
  CHECK_THAT(here.run(R"(projsim trace "$SOURCE/scenarios/flight/rotation.txtpb")").out,
             has("vz,fx,fy,fz,ux,uy,uz\n0,0,hand@0,0.3,1.5,0,0,0,12,0,0,1,0,1,0\n"));
}

TEST_CASE("a long run shows its progress on a terminal, but not among its own lines") {
  const Workspace here;
  here.write("a.txtpb", one_shot("", "count: 4000"));
  // The log fills the pipe, so the run lasts until that is read.
  const std::string slowly = " | { head -c 1; sleep 0.5; cat; }";
  const auto on_terminal = [](const std::string& command) {
    return "script -qec '" + command + "' /dev/null";
  };
  CHECK_THAT(here.run(on_terminal("projsim run a.txtpb" + slowly + " >a.log")).out,
             has("\rtick ") && has(", 4000 in flight"));
  CHECK_THAT(here.run(on_terminal("projsim run a.txtpb") + slowly).out, !has("in flight"));
  CHECK_THAT(here.run("projsim run a.txtpb" + slowly).err, !has("in flight"));
}

TEST_CASE("--set refuses to change the imports, which it could only ignore") {
  const Workspace here;
  here.write("a.txtpb", one_shot("speed: 10"));
  const Outcome outcome = here.run("projsim run a.txtpb --set imports=builtin:minecraft");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, has("write a scenario for each set of imports"));
}

TEST_CASE("a value for --set gets a file's errors, and cannot set a second field") {
  const Workspace here;
  here.write("a.txtpb", one_shot("speed: 10"));
  const auto errors = [&](const std::string& value) {
    const Outcome outcome =
        here.run("projsim run a.txtpb --set 'projectiles.shot.speed=" + value + "'");
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  CHECK_THAT(errors("abc"), has("speed takes a number, not abc"));
  CHECK_THAT(errors("60,5"), has("decimal point"));
  CHECK_THAT(errors("60 radius: 3"), has("it sets another field too"));
}

}  // namespace
}  // namespace projsim::test
