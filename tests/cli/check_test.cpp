#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

TEST_CASE("check catches a changed behaviour, and accept takes it on") {
  const Project here;
  const std::string golden = here.read("golden/duel.log");
  CHECK(golden == here.run("projsim run scenarios/duel.txtpb").out);
  CHECK(here.run("projsim check").out == "1 passed, 0 failed\n");

  here.change("amount: 40", "amount: 30");
  const Outcome failed = here.run("projsim check");
  CHECK(failed.code == 1);
  CHECK_THAT(failed.out, has("FAIL scenarios/duel.txtpb\n"
                             "  first difference at tick 13 (0.208 s): bow@0, damage\n"
                             "    golden  hit knight (body) for 40\n"
                             "    now     hit knight (body) for 30\n"));
  CHECK_THAT(failed.out, has("to accept: projsim accept scenarios/duel.txtpb"));
  CHECK(here.read("golden/duel.log") == golden);
  CHECK(here.run("projsim run scenarios/duel.txtpb --golden golden/duel.log").code == 1);

  CHECK(here.run("projsim accept scenarios/duel.txtpb").code == 0);
  CHECK(here.run("projsim check").code == 0);
  CHECK(here.run("projsim run scenarios/duel.txtpb --golden golden/duel.log").code == 0);
}

TEST_CASE("a scenario has the same golden however it is named") {
  const Workspace here;
  here.write("game/scenarios/a/b.txtpb", kDuel);
  here.run("cd game && projsim accept");
  CHECK(here.exists("game/golden/a/b.log"));
  for (const char* command :
       {"cd game && projsim check scenarios/a/", "cd game && projsim check ./scenarios/a/b.txtpb",
        "cd game/scenarios/a && projsim check b.txtpb", "projsim check \"$PWD/game/scenarios\"",
        "projsim check game/scenarios/a --golden-dir game/golden"}) {
    CAPTURE(command);
    CHECK(here.run(command).code == 0);
  }
}

TEST_CASE("a folder of any name is mirrored, and the command to accept finds the same golden") {
  const Workspace here;
  here.write("cases/a/it's.txtpb", kDuel);
  const Outcome missing = here.run("projsim check cases --golden-dir logs");
  CHECK(missing.code == 1);
  CHECK_THAT(missing.out, has("the scenario has no golden: logs/a/it's.log"));
  here.run("projsim check cases --golden-dir logs | sed -n 's/.*to accept: //p' | sh");
  CHECK(here.run("projsim check cases --golden-dir logs").code == 0);
}

TEST_CASE("a part of a suite finds the same goldens as the whole, whatever its folder is called") {
  for (const std::string options : {"", " --golden-dir logs"}) {
    const Project here;
    here.write("levels/a.txtpb", kDuel);
    here.write("levels/deep/b.txtpb", kDuel);
    here.run("projsim accept levels" + options);
    const std::vector<std::string> files = here.files();
    for (const std::string& command :
         {"check levels/deep" + options, "accept --prune levels/deep" + options,
          "check levels" + options, std::string("accept --prune")}) {
      CAPTURE(command);
      CHECK(here.run("projsim " + command).code == 0);
    }
    CHECK(here.files() == files);
  }
  CHECK(Project().run("projsim check .").code == 0);
}

TEST_CASE("a golden in a later format is never replaced") {
  const Project here;
  here.edit("golden/duel.log", "projsim-log 1", "projsim-log 2");
  CHECK(here.run("projsim accept").code == 2);
  CHECK_THAT(here.read("golden/duel.log"), has("projsim-log 2"));
}

TEST_CASE("an edited event line fails, though the digest line is intact") {
  const Project here;
  here.edit("golden/duel.log", "health=60", "health=61");
  const Outcome outcome = here.run("projsim check");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("bow@0, health") && has("edited"));
}

TEST_CASE("one bad scenario does not stop the rest") {
  const Project here;
  here.write("scenarios/bad.txtpb", "sped: 1");
  const Outcome outcome = here.run("projsim check");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.out,
             has("scenarios/bad.txtpb:1:1: error") && has("1 passed, 0 failed, 1 invalid\n"));
  CHECK_THAT(here.run("projsim accept").out, has("0 written, 1 unchanged, 1 invalid\n"));
}

TEST_CASE("a truncated golden, or one with merge markers, is named as damaged") {
  const Project here;
  const std::string golden = here.read("golden/duel.log");
  for (const std::string& damaged :
       {golden.substr(0, golden.size() / 2), std::string(),
        fmt::format("<<<<<<< HEAD\n{0}=======\n{0}>>>>>>> topic\n", golden)}) {
    here.write("golden/duel.log", damaged);
    const Outcome outcome = here.run("projsim check");
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.out,
               has("golden/duel.log") && has("damaged") && has("0 failed, 1 unreadable golden\n"));
    CHECK(here.run("projsim accept").code == 0);
    CHECK(here.read("golden/duel.log") == golden);
  }
}

TEST_CASE("an edited digest or state hash fails too") {
  for (const std::string line : {"digest ", "projectiles="}) {
    const Project here;
    here.run(fmt::format("sed -i 's/{0}[0-9a-f]*/{0}0123456789abcdef/' golden/duel.log", line));
    CHECK(here.run("projsim check --tolerance 1").code == 1);
  }
}

TEST_CASE(
    "a golden that was checked out with CRLF or a byte-order mark passes, and is left alone") {
  const Project here;
  here.run(R"(printf '\357\273\277' >g; sed 's/$/\r/' golden/duel.log >>g; cp g golden/duel.log)");
  CHECK(here.run("projsim check").out == "1 passed, 0 failed\n");
  CHECK(here.run("projsim accept && cmp g golden/duel.log").code == 0);
}

TEST_CASE("a stale fingerprint passes with a notice, and accept refreshes it") {
  const Project here;
  here.change("z: 20.5", "z: 25");  // No arrow reaches the wall.
  const Outcome outcome = here.run("projsim check");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out, has("NOTE scenarios/duel.txtpb") && has("stale: the world changed"));
  CHECK_THAT(here.run("projsim accept").out, has("updated golden/duel.log"));
  CHECK(here.run("projsim check").out == "1 passed, 0 failed\n");
}

TEST_CASE("finding no scenario is an error") {
  const Workspace here;
  CHECK(here.run("projsim check").code == 2);
  here.write("scenarios/notes.txt", "");
  CHECK(here.run("projsim check").code == 2);
  here.write("scenarios/lib.txtpb", "tick_rate: 20");
  CHECK(here.run("projsim check").code == 2);
  CHECK(here.run("projsim check --shard 1/2").code == 2);
  CHECK(here.run("projsim accept").code == 2);
  CHECK(Project().run("projsim check --filter nothing").code == 2);
}

TEST_CASE("a golden with no scenario fails a full check, or its first shard, until it is pruned") {
  const Project here;
  here.write("golden/old/gone.log", here.read("golden/duel.log"));
  CHECK_THAT(here.run("projsim check").out,
             has("FAIL golden/old/gone.log") && has("projsim accept --prune"));
  CHECK(here.run("projsim check --shard 1/2").code == 1);
  CHECK(here.run("projsim check --shard 2/2").code == 0);
  CHECK(here.run("projsim check scenarios/duel.txtpb").code == 0);
  CHECK(here.run("projsim check --filter duel").code == 0);
  here.run(
      "projsim accept; projsim accept --prune --filter duel; projsim accept --prune "
      "scenarios/duel.txtpb");
  CHECK(here.exists("golden/old/gone.log"));
  CHECK(here.run("projsim accept --prune").code == 0);
  CHECK_FALSE(here.exists("golden/old"));
  CHECK(here.run("projsim check").code == 0);
}

TEST_CASE("pruning never removes another suite's goldens, or a file that is no golden") {
  const Project here;
  here.write("extra/other.txtpb", kDuel);
  here.run("projsim accept extra --prune");
  CHECK(here.exists("golden/duel.log"));
  here.write("golden/build.log", "precious");
  CHECK(here.run("projsim accept --prune").code == 1);
  CHECK(here.read("golden/build.log") == "precious");
}

TEST_CASE("a scenario that is moved out of its suite fails, and keeps its golden") {
  for (const std::string moved : {"second.txtpb", "deep"}) {
    CAPTURE(moved);
    const Project here;
    here.write("scenarios/second.txtpb", kDuel);
    here.write("scenarios/deep/third.txtpb", kDuel);
    here.run("projsim accept; mv scenarios/" + moved + " .");
    const std::vector<std::string> files = here.files();
    const Outcome outcome = here.run("projsim check");
    CHECK(outcome.code == 1);
    CHECK_THAT(outcome.out, has("FAIL " + moved) && has("outside the suite") &&
                                has("2 passed, 1 failed") && !has("to accept"));
    CHECK_THAT(here.run("projsim accept --prune").out, has("outside the suite"));
    CHECK(here.files() == files);
    CHECK(here.run("projsim check scenarios " + moved).out == "3 passed, 0 failed\n");
  }
}

TEST_CASE("other JSON of the same name does not own a golden") {
  const Project here;
  here.write("golden/package.log", here.read("golden/duel.log"));
  here.write("package.json", R"({"name": "my-game"})");
  CHECK_THAT(here.run("projsim check").out, has("this golden has no scenario"));
}

TEST_CASE("a scenario with a wrong extension is an error") {
  for (const auto& [name, content] : std::map<std::string, std::string>{
           {"new.txtbp", kDuel},
           {"broken.txpb", "world {"},
           {"new.txtpb.txt", kDuel},
           {"new.txt", kDuel},
           {"new", kDuel},
           {"new.jsno", R"({"timeline": [{"fire": {"launcher": "bow"}}]})"}}) {
    const Project here;
    here.write("scenarios/" + name, content);
    for (const std::string command : {"check", "check --filter 'scenarios/*n'", "accept",
                                      "validate scenarios", "verify scenarios"}) {
      CAPTURE(name, command);
      const Outcome outcome = here.run("projsim " + command);
      CHECK(outcome.code == 2);
      CHECK_THAT(outcome.out + outcome.err, has(name + ": error: this file looks like a scenario"));
    }
    CHECK(here.run("projsim check --filter duel").code == 0);
  }
}

TEST_CASE("the other files that people keep beside scenarios raise no alarm") {
  const Project here;
  for (const std::string name : {"duel.txtpb~", "duel.txtpb.1", "duel.bak", "#duel.txtpb#",
                                 "gone.txtpb.orig", "shots.part", "duel.txtpb.in", ".new.txtbp"}) {
    here.write("scenarios/" + name, kDuel);
  }
  for (const std::string name : {"README", "README.md", "notes.txt", "LICENSE", "house.LICENSE",
                                 "make.py", "duel.txtpb.meta", "x.proto", "x.jsonl", "x.pdb"}) {
    here.write("scenarios/" + name, "For example:\n" + kDuel);
  }
  here.run("cp $SOURCE/scenarios/meshes/gatehouse.[go]* scenarios; touch scenarios/BUILD");
  const Outcome outcome = here.run("projsim check");
  CHECK(outcome.out + outcome.err == "1 passed, 0 failed\n");
}

TEST_CASE("a scenario that fires nothing gets a warning, and cannot replace a golden with shots") {
  const Project here;
  const std::string golden = here.read("golden/duel.log");
  const auto warning = has("duel.txtpb: warning: the scenario fires nothing");
  // The run now stops before its first shot, so the expectation holds without testing anything.
  here.change("timeline {", "expect { event: 'impact' count: 0 } max_ticks: 5 timeline { tick: 9");
  const Outcome refused = here.run("projsim accept");
  CHECK(refused.code == 1);
  CHECK_THAT(refused.out, has("REFUSED") && has("now fires nothing"));
  CHECK(here.read("golden/duel.log") == golden);

  const Outcome created = here.run("rm golden/duel.log; projsim accept");
  CHECK(created.code == 0);
  CHECK_THAT(created.err, warning);
  CHECK_THAT(here.run("projsim check").err, warning);

  here.write("golden/duel.log", golden);
  here.change("'impact'", "'fire'");
  const Outcome meant = here.run("projsim accept");
  CHECK(meant.code == 0);
  CHECK_THAT(meant.err, !warning);
}

TEST_CASE("a hitscan that misses is still a shot") {
  const Project here;
  here.change("speed: 48", "movement { hitscan { range: 1 } }");
  const Outcome outcome = here.run("projsim accept");
  CHECK(outcome.code == 0);
  CHECK(outcome.err.empty());
}

TEST_CASE("a scratch copy may be checked against its original's golden, but cannot replace it") {
  const Project here;
  const std::string golden = here.read("golden/duel.log");
  here.write("duel.txtpb", kDuel);
  here.edit("duel.txtpb", "amount: 40", "amount: 30");
  CHECK(here.run("projsim check duel.txtpb").code == 1);
  const Outcome refused = here.run("projsim accept duel.txtpb");
  CHECK(refused.code == 2);
  CHECK_THAT(refused.out, has("would overwrite the golden of scenarios/duel.txtpb"));
  CHECK(here.read("golden/duel.log") == golden);
}

TEST_CASE("two reports cannot go to one file") {
  CHECK_THAT(Project().run("projsim check --junit r --markdown ./r").err, has("both write this"));
}

TEST_CASE("a golden or a trace in a wide encoding with no mark is told so") {
  const Project here;
  here.write("trace.csv", "tick,projectile,x,y,z\n0,bow@0,0,0,0\n");
  for (const std::string encoding : {"UTF-16LE", "UTF-16BE", "UTF-32"}) {
    CAPTURE(encoding);
    const std::string to_wide = "iconv -f UTF-8 -t " + encoding;
    here.run(to_wide + " golden/duel.log >wide.log; " + to_wide + " trace.csv >wide.csv");
    CHECK_THAT(here.run("projsim diff wide.log golden/duel.log").err, has("save it as UTF-8"));
    CHECK_THAT(here.run("projsim compare scenarios/duel.txtpb wide.csv").err,
               has("save it as UTF-8"));
  }
}

TEST_CASE("two scenarios that would share a golden are an error") {
  const Project here;
  here.run("projsim convert scenarios/duel.txtpb scenarios/duel.json");
  for (const char* command :
       {"projsim check", "projsim accept", "projsim accept scenarios/duel.json"}) {
    const Outcome outcome = here.run(command);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has("duel.json") && has("duel.txtpb") && has("share the golden"));
  }
}

TEST_CASE("a library is validated and not run, and fails if it has a golden or an expect") {
  const Project here;
  here.write("scenarios/lib.txtpb", "projectiles { name: 'p' }");
  CHECK(here.run("projsim accept && projsim check").code == 0);
  CHECK_FALSE(here.exists("golden/lib.log"));
  here.write("golden/lib.log", here.read("golden/duel.log"));
  CHECK(here.run("projsim check").code == 1);
  CHECK(here.run("projsim accept --prune && projsim check").code == 0);
  here.write("scenarios/lib.txtpb", "expect { event: 'hit' count: 0 }");
  CHECK(here.run("projsim check").code == 1);
  here.write("scenarios/lib.txtpb", "projectiles { name: 'p' speed: -1 }");
  CHECK(here.run("projsim check").code == 2);
}

/// Twenty scenarios, of which those from 05 on fail. The first failure is the slowest.
void add_many(const Project& here) {
  here.run("rm scenarios/* golden/*");
  for (int i = 0; i < 20; ++i) {
    here.write(
        "scenarios/s" + std::to_string(100 + i).substr(1) + ".txtpb",
        kDuel +
            (i == 5 ? "timeline { times: 500 fire { launcher: 'bow' direction { y: 1 } } }" : ""));
  }
  here.run("projsim accept; sed -i 's/amount: 40/amount: 30/' scenarios/s0[5-9]* scenarios/s1*");
}

TEST_CASE(
    "the report is the same on any number of threads, and fail-fast stops at its first failure") {
  const Project here;
  add_many(here);
  const std::string serial = here.run("projsim check -j 1").out;
  CHECK_THAT(serial, Catch::Matchers::EndsWith("5 passed, 15 failed\n"));
  CHECK(here.run("projsim check -j 7").out == serial);
  CHECK(here.run("projsim check -j 0").code == 2);
  CHECK_THAT(here.run("projsim check --fail-fast -j 7").out,
             has("FAIL scenarios/s05") && has("5 passed, 1 failed, 14 not run"));
  CHECK_THAT(here.run("projsim check --filter 's*3.' --filter s00").out, has("2 passed, 1 failed"));
}

TEST_CASE("progress is shown on a terminal, and nowhere else") {
  const Project here;
  CHECK(here.run("projsim check").err.empty());
  CHECK_THAT(here.run("script -qec 'projsim check' /dev/null").out, has(" of 1\r"));
}

TEST_CASE("watch checks again when a scenario, an import or the list of scenarios changes") {
  const Project here;
  here.write("lib.txtpb", "tick_rate: 60");
  here.change("world {", "imports: '../lib.txtpb' world {");
  const Outcome outcome = here.run(R"sh(
      after() { for try in $(seq 400); do [ "$(grep -c watching out)" -ge $1 ] && return; sleep 0.05; done; }
      : >out; projsim check --watch >out & watcher=$!
      after 1; echo 'tick_rate: 120' >lib.txtpb
      after 2; cp scenarios/duel.txtpb scenarios/more.txtpb
      after 3; echo 'bad' >lib.txtpb
      after 4; kill $watcher; grep passed out)sh");
  CHECK(outcome.out ==
        "1 passed, 0 failed\n0 passed, 1 failed\n0 passed, 2 failed\n"
        "0 passed, 0 failed, 2 invalid\n");
}

}  // namespace
}  // namespace projsim::test
