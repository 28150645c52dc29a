// A game as an engine, under each command.
#include <fmt/format.h>

#include <numeric>

#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

/// The archer fires at each input, and each arrow hits ten ticks later. Arrows at both ticks 20 and
/// 70 set off a glitch. The knight walks at a speed of 0.5.
const std::string kGame = R"(import json, os, random
DAMAGE = 40
GLITCH = int(os.environ.get("GLITCH", 0))
scenario = json.load(open(os.environ["PROJSIM_PARAMS"]))
damage = int(scenario["params"].get("damage", DAMAGE)) + scenario["seed"]
shots = [json.loads(row)["tick"] for row in open(os.environ.get("PROJSIM_INPUTS", os.devnull))]
print("the game's own words")
trace = open(os.environ["PROJSIM_TRACE"], "w")
hp = 100
for tick in range(120):
    def row(**fields): print(json.dumps({"tick": tick, **fields}), file=trace)
    if tick in shots: row(event="fire", entity=f"arrow{tick}")
    if tick - 10 in shots:
        hp -= damage
        row(event="hit", entity=f"arrow{tick - 10}", target="knight", damage=damage)
        if -damage < hp <= 0: row(event="kill", target="knight")
    if GLITCH and tick == 90 and {20, 70} <= set(shots): row(event="desync")
    row(entity="knight", pos=[0, tick * 0.5], hp=hp, animation=random.random())
trace.close()
)";

struct Game : Workspace {
  Game() {
    write("game.py", kGame);
    write("projsim.txtpb", R"(
      engines { name: "game" command: ["python3", "-S", "game.py"] ignore: "*.animation" }
      engines { name: "glitchy" command: ["env", "GLITCH=1", "python3", "-S", "game.py"] ignore: "animation" })");
    fire_at({0, 30, 60});
    expect(R"(event: "kill" target: "knight")");
  }

  void fire_at(const std::vector<int>& ticks) const {
    std::string rows;
    for (const int tick : ticks) {
      rows += fmt::format("{{\"tick\":{}}}\n", tick);
    }
    write("scenarios/duel.inputs.jsonl", rows);
  }

  void expect(const std::string& fields) const {
    write("scenarios/duel.txtpb",
          R"(external { engine: "game" inputs: "duel.inputs.jsonl" } expect { )" + fields + " }");
  }

  void use_script(const std::string& script, const std::string& more = {}) const {
    write("game.sh", script);
    write("projsim.txtpb", R"(engines { name: "game" command: ["sh", "game.sh"] )" + more + " }");
  }

  void commit(const std::string& subject) const {
    run("git init -q -b main; git add -A; git -c user.name=a -c user.email=a@b commit -q "
        "--allow-empty -m '" +
        subject + "'");
  }
};

TEST_CASE(
    "a game's golden passes, and a change of state or of an event is named with both values") {
  const Game here;
  here.write("scenarios/simulated.txtpb", kDuel);
  CHECK_THAT(here.run("projsim accept").out, has("2 written"));
  CHECK_THAT(here.read("golden/duel.log"),
             has("10 event hit arrow0 damage=40 target=knight\n10 state knight hp=60\n") &&
                 !has("animation"));
  CHECK(here.run("projsim check").out == "2 passed, 0 failed\n");
  CHECK(here.run("mkdir elsewhere && cd elsewhere && projsim check ../scenarios").code == 0);
  CHECK(here.run("projsim check . && projsim validate . projsim.txtpb").code == 0);

  here.edit("game.py", "tick * 0.5", "tick * 0.5 + (tick == 77)");
  const Outcome outcome =
      here.run("projsim check --junit r.xml --markdown r.md --actual-dir actual");
  CHECK(outcome.code == 1);
  const std::string named = "first difference at tick 77: knight, pos[1]";
  CHECK_THAT(outcome.out, has(named) && has("golden  38.5") && has("now     39.5") &&
                              has("the game changed") && has("| the game's own words"));
  CHECK_THAT(here.read("r.xml"), has(named));
  CHECK_THAT(here.read("r.md"), has(named));
  CHECK_THAT(here.run("projsim diff golden/duel.log actual/duel.log").out,
             has("tick 77: knight, pos[1]"));
  CHECK(here.run("projsim check --tolerance 1").code == 0);
  here.edit("projsim.txtpb", "ignore:", "tolerance: 'pos=1' ignore:");
  CHECK(here.run("projsim check").code == 0);
}

TEST_CASE("diff --base sums up what a branch did to a game, and names the param") {
  const Game here;
  here.run("projsim accept");
  here.commit("start");
  here.edit("scenarios/duel.txtpb", "inputs:", "params { key: 'damage' value: '50' } inputs:");
  here.run("projsim accept");
  const Outcome outcome = here.run("projsim diff --base HEAD");
  CHECK(outcome.code == 1);
  CHECK_THAT(
      outcome.out,
      has("knight is killed at tick 40, 30 ticks after the first hit (was killed at tick 70") &&
          has("param damage is new"));
}

TEST_CASE("a game gets its params, seed and inputs, and runs beside projsim.txtpb with no shell") {
  const Game here;
  here.use_script(
      R"(cp "$PROJSIM_PARAMS" params; echo "${PROJSIM_INPUTS-none}" >inputs; echo '{"tick":0}' >"$PROJSIM_TRACE")");
  here.write(
      "scenarios/a/b.txtpb",
      R"x(seed: 18446744073709551615 external { engine: "game" params { key: "level" value: "\"$(x)" } })x");
  CHECK(here.run("cd scenarios/a && PROJSIM_INPUTS=stale projsim run b.txtpb --set params.n=2")
            .code == 0);
  CHECK(here.read("params") ==
        R"x({"params": {"level": "\"$(x)", "n": "2"}, "seed": 18446744073709551615})x"
        "\n");
  CHECK(here.read("inputs") == "none\n");
}

TEST_CASE("a scenario from a stranger cannot choose a command") {
  const Game here;
  const std::string engine =
      "engines { name: 'game' command: ['touch', '" + here.path("owned").string() + "'] }";
  for (const std::string folder : {"scenarios/gift/", "gift/"}) {
    here.write(folder + "projsim.txtpb", engine);
    here.write(folder + "a.txtpb", "external { engine: 'game' }");
    CHECK(here.run("projsim run " + folder + "a.txtpb").code == 0);
  }
  here.write("scenarios/gift/scenarios/a.txtpb", "external { engine: 'game' }");
  CHECK(here.run("projsim run scenarios/gift/scenarios/a.txtpb").code == 0);
  here.write("a.txtpb", "external { engine: 'game' command: 'touch' }");
  CHECK(here.run("projsim run a.txtpb").code == 2);
  CHECK_FALSE(here.exists("owned"));
}

TEST_CASE("a game that fails is an error, shows what it printed, and never damages a golden") {
  const Game here;
  here.run("projsim accept");
  const std::string golden = here.read("golden/duel.log");
  const std::string row =
      R"(echo '{"tick":0,"event":"kill","target":"knight"}' >"$PROJSIM_TRACE"; )";
  for (const auto& [script, cause] : std::vector<std::pair<std::string, std::string>>{
           {row + "exit 3", "exited with 3"},
           {row + "kill -SEGV $$", "crashed"},
           {"true", "wrote no trace"},
           {R"(: >"$PROJSIM_TRACE")", "has no rows"},
           {row + "sleep 60", "timed out after 0.5 s"},
           {row + R"(printf '{"tick":1,"ev' >>"$PROJSIM_TRACE")", "middle of line 2"},
           {row + R"(echo oops >>"$PROJSIM_TRACE")", "line 2: this line is not a JSON object"}}) {
    here.use_script("echo to stdout; echo to stderr >&2; " + script,
                    script.ends_with("60") ? "timeout: 0.5" : "");
    const Outcome outcome = here.run("projsim accept");
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.out, has(cause) && has("| to stdout") && has("| to stderr"));
    CHECK(here.read("golden/duel.log") == golden);
  }
}

TEST_CASE("accept refuses a trace that has only ticks, or whose ticks start again") {
  const Game here;
  here.expect("event: 'desync' count: 0");
  here.run("projsim accept");
  here.use_script(R"(echo '{"tick":0}' >"$PROJSIM_TRACE")");
  CHECK_THAT(here.run("projsim accept").out, has("REFUSED") && has("writes only ticks"));
  here.use_script(R"((seq 600; seq 50) | sed 's/.*/{"tick":&,"x":1}/' >"$PROJSIM_TRACE")");
  CHECK_THAT(here.run("projsim accept").out, has("ERROR") && has("goes back by 599 ticks"));
}

TEST_CASE("whatever a game started is ended with it") {
  const Game here;
  const std::string ending = GENERATE("exit 1", "sleep 60");
  here.use_script("(trap '' TERM; exec sleep 60) & echo $! >child; " + ending, "timeout: 1");
  CHECK(here.run("projsim run scenarios/duel.txtpb").code == 2);
  // A process that has ended may stay a zombie, if nothing on this machine collects it.
  CHECK(here.run("sleep 0.2; grep -s '^State:.[RS]' /proc/$(cat child)/status").out.empty());
}

TEST_CASE("mistakes in the project or the scenario are named with their place") {
  const Game here;
  const auto error = [&](const std::string& project, const std::string& scenario,
                         const std::string& command = "run") {
    here.write("projsim.txtpb", project);
    here.write("a.txtpb", scenario);
    const Outcome outcome = here.run("projsim " + command + " a.txtpb");
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  const std::string project = "engines { name: 'game' command: 'no such program' }";
  const std::string scenario = "external { engine: 'game' }";
  CHECK_THAT(error(project, "external { engine: 'gmae' }", "validate"),
             has("a.txtpb:1:20") && has("did you mean \"game\""));
  CHECK_THAT(error(project, scenario), has("is missing") && has("no shell splits"));
  CHECK_THAT(
      error("engines { name: 'game'\n timeout: -1 }", scenario),
      has("projsim.txtpb:1:1: error: an engine needs a command") && has("projsim.txtpb:2:2"));
  CHECK_THAT(error("engines { nam: 'game' }", scenario), has("projsim.txtpb:1:11"));
  CHECK_THAT(error(project, scenario + " max_ticks: 5"), has("cannot have max_ticks"));
  CHECK_THAT(error(project, "external { engine: 'game' inputs: 'gone' }"),
             has("inputs \"gone\": cannot read the file"));
  CHECK_THAT(error(project, scenario, "trace"), has("needs projsim's simulator"));
}

TEST_CASE("expectations hold a game's events and state") {
  const Game here;
  for (const auto& [fields, code] : std::vector<std::pair<std::string, int>>{
           {"event: 'hit' count: 3 total_damage { min: 120 max: 120 }", 0},
           {"event: 'hit' entity: 'arrow30' tick: 41", 1},
           {"target: 'knight' time_to_kill { min: 1 max: 1 }", 0},
           {"event: 'kill' after { event: 'hit' projectile: 'arrow60' }", 0},
           {"entity: 'knight' tick: 50 position { y: 25 } where { field: 'hp' equals: 20 }", 0},
           {"entity: 'knight' where { field: 'pos.y' min: 59 } count: 2", 0},
           {"entity: 'knight' where { field: 'hp' max: 0 } count: 0", 1},
           {"entity: 'knigt' where { field: 'hp' max: -99 } count: 0", 1},
           {"event: 'hit' where { field: 'dammage' min: 99 } count: 0", 1}}) {
    CAPTURE(fields);
    here.expect(fields);
    CHECK(here.run("projsim run scenarios/duel.txtpb --digest").code == code);
  }
  CHECK_THAT(here.run("projsim accept").out, has("REFUSED") && has("none has a field \"dammage\""));
}

TEST_CASE("an edited golden fails, and a damaged one is an error with its line") {
  const Game here;
  here.run("projsim accept");
  CHECK(here.run("sed -i 's/$/\\r/' golden/duel.log && projsim check").code == 0);
  CHECK_THAT(here.run("sed -i 's/hp=60/hp=61/' golden/duel.log; projsim check").out,
             has("knight, hp") && has("was edited"));
  const Outcome outcome = here.run("sed -i '7s/.*/=======/' golden/duel.log; projsim check");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.out, has("golden/duel.log:7"));
}

TEST_CASE("run prints a game's trace again, as a trace") {
  CHECK(Game()
            .run("projsim accept && projsim run scenarios/duel.txtpb --format jsonl | projsim diff "
                 "golden/duel.log -")
            .code == 0);
}

TEST_CASE("verify names what differs between a game's runs") {
  const Game here;
  CHECK_THAT(here.run("projsim verify scenarios").out, has("3 runs agree in 120 ticks"));
  here.edit("projsim.txtpb", "ignore: \"*.animation\"", "");
  const Outcome outcome = here.run("projsim verify scenarios --runs 2");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("not deterministic") && has("tick 0: knight, animation"));
}

TEST_CASE("sweep scores a game over its params and seeds") {
  // The seed adds to the damage. 33 never kills; 34 and 49 take three arrows, and 50 takes two.
  CHECK_THAT(Game()
                 .run("projsim sweep scenarios/duel.txtpb --set params.damage=33,49 --seeds 2 | "
                      "cut -d, -f1-8,12")
                 .out,
             has("\n33,2,3,3,1,100.5,0.5,,1\n49,2,3,3,1,148.5,1,0.75,0\n"));
  CHECK_THAT(Game()
                 .run("projsim sweep scenarios/duel.txtpb --set params.damage=33 --seeds 2 --only "
                      "kill_rate,shots_to_kill,time_to_kill_p10,hit.damage:max,hit.target")
                 .out,
             has("\n33,0.5,3,1,34,knight\n"));
}

TEST_CASE("an expectation runs a game once for each of its seeds") {
  // Only the second seed raises the damage from 33 to the 34 that kills.
  for (const auto& [share, code] : {std::pair("0.5", 0), {"0.6", 1}}) {
    Game game;
    game.expect(fmt::format("event: 'kill' seeds: 2 share_of_runs {{ min: {} }}", share));
    CHECK(game.run("projsim run scenarios/duel.txtpb --digest --set params.damage=33").code ==
          code);
  }
}

/// A hundred arrows, of which two set off the glitch.
struct GlitchyGame : Game {
  GlitchyGame() {
    std::vector<int> ticks(100);
    std::iota(ticks.begin(), ticks.end(), 0);
    fire_at(ticks);
    expect("event: 'desync' count: 0");
  }
};

TEST_CASE("bisect compares a game with another engine, or with another machine's projsim") {
  const GlitchyGame here;
  CHECK(here.run("projsim bisect scenarios/duel.txtpb --against projsim").code == 0);
  for (const std::string other :
       {"glitchy", "'env GLITCH=1 projsim'", "'env GLITCH=1 projsim' --send"}) {
    const Outcome outcome = here.run("projsim bisect scenarios/duel.txtpb --against " + other);
    CHECK(outcome.code == 1);
    CHECK_THAT(outcome.out, has("tick 90: world, event desync gained"));
  }
}

TEST_CASE("bisect finds the commit that changes a game, or the one that fails an expectation") {
  const GlitchyGame here;
  here.commit("start");
  here.commit("idle");
  here.edit("game.py", "DAMAGE = 40", "DAMAGE = 41");
  here.commit("balance");
  here.edit("game.py", "\"GLITCH\", 0", "\"GLITCH\", 1");
  here.commit("glitch");
  here.commit("idle");
  const std::string command = "projsim bisect scenarios/duel.txtpb --good HEAD~4 --build true";
  CHECK_THAT(here.run(command).out, has("\n  balance\n") && has("tick 10: arrow0, damage"));
  CHECK_THAT(here.run(command + " --expect").out,
             has("\n  glitch\n") && has("expected 0 desync events"));
}

TEST_CASE("shrink leaves only the inputs that set off the break") {
  const GlitchyGame here;
  const std::string how = GENERATE("GLITCH=1 projsim shrink", "projsim shrink --against glitchy",
                                   "projsim shrink --test 'GLITCH=1 projsim run'");
  CHECK(here.run(how + " scenarios/duel.txtpb -o small.txtpb").code == 0);
  CHECK(here.read("small.inputs.jsonl") == "{\"tick\":20}\n{\"tick\":70}\n");
  CHECK(here.run("GLITCH=1 projsim run small.txtpb").code == 1);
}

TEST_CASE("shrink never writes over the inputs, and needs a break") {
  const GlitchyGame here;
  CHECK_THAT(here.run("GLITCH=1 projsim shrink scenarios/duel.txtpb -o scenarios/duel.json").err,
             has("would overwrite"));
  here.write("other.inputs.jsonl", "mine");
  CHECK(here.run("GLITCH=1 projsim shrink scenarios/duel.txtpb -o other.txtpb").code == 2);
  CHECK(here.read("other.inputs.jsonl") == "mine");
  CHECK_THAT(here.run("projsim shrink scenarios/duel.txtpb -o small.txtpb").err,
             has("nothing to shrink"));
}

}  // namespace
}  // namespace projsim::test
