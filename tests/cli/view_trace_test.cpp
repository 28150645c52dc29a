#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

/// The knight walks along x for ten ticks, and loses `damage` at tick 6.
std::string walk_with_damage(int damage) {
  std::string rows;
  for (int tick = 0; tick < 10; ++tick) {
    rows += fmt::format(R"({{"tick":{0},"entity":"knight","pos":[{0},2],"hp":{1}}})"
                        "\n",
                        tick, tick < 6 ? 100 : 100 - damage);
  }
  return rows;
}

struct WalkTraces : Workspace {
  WalkTraces() {
    write("old.jsonl", walk_with_damage(25));
    write("new.jsonl", walk_with_damage(30));
  }

  /// Returns the page, after a command that must succeed.
  std::string page(const std::string& command) const {
    const Outcome outcome = run(command + " -o - --format html");
    INFO(outcome.err);
    REQUIRE(outcome.code == 0);
    return outcome.out;
  }
};

/// The game copies played.jsonl, and counts its runs.
struct WalkGame : WalkTraces {
  WalkGame() {
    write("projsim.txtpb", R"(engines { name: "game" command: ["sh", "game.sh"] ignore: "pos" })");
    write("game.sh", R"(cp played.jsonl "$PROJSIM_TRACE"; cat "$PROJSIM_PARAMS" >>runs)");
    write("scenarios/walk.txtpb", R"(external { engine: "game" params { key: "a" value: "b" } })");
    run("cp old.jsonl played.jsonl && projsim accept; cp new.jsonl played.jsonl; rm runs");
  }
};

constexpr const char* kKnightDiffers = "first difference at tick 6: knight, hp";

TEST_CASE("view knows a trace in any form, whatever its file is called") {
  const WalkTraces here;
  here.write("sheet", "My game\nFrame;id;hp\n3;knight;1,5\n");
  here.write("own", "Step,id,hp\n3,knight,2\n");
  for (const char* command :
       {"projsim view old.jsonl", "cp old.jsonl a.json && projsim view a.json",
        "head -1 old.jsonl >b.json && projsim view b.json", "projsim view - <old.jsonl",
        "gzip -c old.jsonl | projsim view -", "gzip -c old.jsonl >c && projsim view c",
        "projsim view sheet", "projsim view own --columns tick=Step"}) {
    CAPTURE(command);
    CHECK_THAT(here.page(command), has(R"("entities":[["knight")"));
  }
}

TEST_CASE("view takes a scenario in JSON for a scenario, even on one line") {
  const Project here;
  REQUIRE(here.run("projsim convert scenarios/duel.txtpb a.json").code == 0);
  for (const char* command : {"projsim view a.json", "tr -d '\\n' <a.json | projsim view -"}) {
    CHECK_THAT(here.run(std::string(command) + " -o - --format svg").out, has("with bodies at"));
  }
}

TEST_CASE("view compares two traces strictly, and three as peers") {
  const WalkTraces here;
  CHECK_THAT(here.page("projsim view old.jsonl - <new.jsonl"), has(kKnightDiffers));
  CHECK_THAT(here.page("projsim view new.jsonl --golden old.jsonl"), has("golden     75"));
  CHECK_THAT(here.page("projsim view old.jsonl new.jsonl --ignore hp"),
             has("no difference in 10 ticks"));
  here.run("tail -8 old.jsonl >late.jsonl");
  CHECK_THAT(here.page("projsim view old.jsonl late.jsonl"), has("first difference at tick 0"));
  CHECK_THAT(here.page("projsim view --peers old.jsonl late.jsonl"), has("no desync"));
  CHECK_THAT(here.page("projsim view old.jsonl new.jsonl late.jsonl"),
             has("odd one out: new.jsonl"));
}

TEST_CASE("view runs a game's scenario, with its changes and its engine's rules") {
  const WalkGame here;
  const std::string page = here.page(
      "projsim view scenarios/walk.txtpb --golden golden/walk.log --seed 7 --set params.a=maze");
  CHECK_THAT(page, has(kKnightDiffers) && has("cause: ") && !has(R"(["pos[0]")"));
  CHECK_THAT(here.read("runs"), has("maze") && has("7"));
  CHECK_THAT(here.page("projsim view scenarios/walk.txtpb --golden old.jsonl"),
             has(kKnightDiffers));
  CHECK_THAT(here.page("projsim view golden/walk.log"), has(R"("entities":[["knight")"));
}

TEST_CASE("check --html draws a game's failure without running the game again") {
  const WalkGame here;
  REQUIRE(here.run("projsim check --html out").code == 1);
  CHECK_THAT(here.read("out/pages/walk.html"), has(kKnightDiffers) && has(R"({"when":6,)"));
  CHECK(here.run("grep -o seed runs").out == "seed\n");
  REQUIRE(here.run("rm golden/walk.log; projsim check --html out").code == 1);
  CHECK_THAT(here.read("out/pages/walk.html"), has("the scenario has no golden"));
}

TEST_CASE("a still of traces has each path, and the entities at one tick") {
  const WalkTraces here;
  // The walk is 9 long, and fills the 880 pixels between margins of 40.
  CHECK_THAT(here.run("projsim view old.jsonl new.jsonl -o - --format svg").out,
             has("y up, with entities at tick 6") && has("M40.0 40.0L") && has(kKnightDiffers));
  CHECK_THAT(here.run("projsim view old.jsonl -o - --format svg --from top --tick 9").out,
             has("y down") && has(R"(<circle cx="920.0")"));
}

TEST_CASE("a trace that is too large for a page is thinned, and view says so") {
  const Workspace here;
  std::string rows;
  for (int tick = 0; tick < 2000; ++tick) {
    rows += fmt::format("{{\"tick\":{0},\"dump\":\"{0:x<10000}\"}}\n", tick);
  }
  here.write("a.jsonl", rows);
  CHECK_THAT(here.run("projsim view a.jsonl -o a.html").err, has("note: ") && has("one tick in"));
  CHECK(here.read("a.html").size() < rows.size() / 2);
}

TEST_CASE("view refuses traces and options that do not go together, and writes nothing") {
  const WalkGame here;
  here.write("bad.jsonl", "{\"tick\":1}\n{\"tock\":2}\n");
  here.write("sums.jsonl", "{\"tick\":1,\"sum\":2}\n");
  for (const auto& [arguments, message] :
       {std::pair("old.jsonl bad.jsonl", "bad.jsonl:2"),
        {"old.jsonl scenarios/walk.txtpb", "this is a scenario"},
        {"old.jsonl --seed 1", "only for a scenario"},
        {"scenarios/walk.txtpb --ignore hp", "only for traces"},
        {"old.jsonl new.jsonl --golden old.jsonl", "--golden is for one trace"},
        {"old.jsonl --peers", "two or more"},
        {"old.jsonl --ignore hq", "matches no field"},
        {"old.jsonl --columns entity=Who", "no row has it"},
        {"- - <old.jsonl", "only one file can be standard input"},
        {"old.jsonl --format svg --tick 10", "the run has ticks 0 to 9"},
        {"sums.jsonl --format svg", "nothing has a position"}}) {
    const Outcome outcome = here.run(fmt::format("projsim view -o a.html {}", arguments));
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has(message));
  }
  CHECK(!here.exists("a.html"));
  CHECK_THAT(here.run("projsim view old.jsonl new.jsonl -o new.jsonl --format html").err,
             has("would overwrite"));
}

}  // namespace
}  // namespace projsim::test
