#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

/// "drifts" has drifted, "duel" has another outcome, "new" has no golden, and "same" is the same.
struct Mixed : Project {
  Mixed() {
    write("scenarios/drifts.txtpb", kDuel);
    write("scenarios/same.txtpb", kDuel);
    run("projsim accept");
    edit("scenarios/drifts.txtpb", "speed: 48", "speed: 48.001");
    change("amount: 40", "amount: 30");
    write("scenarios/new.txtpb", kDuel);
  }

  std::string failing() const {
    return run("projsim check | sed -n 's|FAIL scenarios/||p' | xargs").out;
  }
};

TEST_CASE("accept rewrites only what differs, and says what changed") {
  const Mixed here;
  const Outcome outcome = here.run("touch -d 2001-01-01 golden/*; projsim accept");
  CHECK(outcome.code == 0);
  CHECK_THAT(outcome.out, has("updated golden/duel.log") && has("knight survives") &&
                              has("created golden/new.log") && has("3 written, 1 unchanged"));
  CHECK(here.run("find golden -type f -mtime +365").out == "golden/same.log\n");
}

TEST_CASE("accept --only drift leaves changed outcomes, and missing goldens, failing") {
  const Mixed here;
  CHECK(here.run("projsim accept --only drift").code == 1);
  CHECK(here.failing() == "duel.txtpb new.txtpb\n");
}

TEST_CASE("accept --review asks for each, and writes only on a yes") {
  const Mixed here;
  CHECK(here.run("projsim accept --review").code == 1);  // With no input at all.
  CHECK(here.failing() == "drifts.txtpb duel.txtpb new.txtpb\n");
  const Outcome outcome = here.run(R"(printf 'n\nwhat\nY\nq\n' | projsim accept --review)");
  CHECK_THAT(outcome.out,
             has("REVIEW scenarios/duel.txtpb") && has("knight survives") && has("accept? [y]es"));
  CHECK(here.failing() == "drifts.txtpb new.txtpb\n");
  CHECK(here.run("echo a | projsim accept --review").code == 0);
  CHECK(here.failing() == "\n");
}

TEST_CASE("accept refuses a scenario whose expectations fail, and goes on to the rest") {
  const Mixed here;
  const std::string golden = here.read("golden/duel.log");
  here.change("timeline", "expect { event: 'kill' } timeline");
  const Outcome outcome = here.run("projsim accept");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("REFUSED scenarios/duel.txtpb"));
  CHECK(here.read("golden/duel.log") == golden);
  CHECK(here.failing() == "duel.txtpb\n");
}

TEST_CASE(
    "a summary golden is a few kilobytes, has the same digest, and catches what a full one does") {
  const Project here;
  for (int x = 10; x < 210; ++x) {
    here.change(
        "world {",
        fmt::format(
            "timeline {{ times: 100 every: 90 fire {{ launcher: 'bow' position {{ x: {0} }} }} }} "
            "world {{ solids {{ name: 'crate{0}' shape {{ sphere {{ radius: 0.4 }} }} "
            "position {{ x: {0} z: 2 }} }}",
            x));
  }
  here.run("projsim accept; cp golden/duel.log full.log");
  here.change("world {", "golden_detail: SUMMARY world {");
  CHECK(here.run("projsim check && projsim accept").code == 0);

  const std::string summary = here.read("golden/duel.log");
  CHECK(summary.size() < 3000);
  CHECK_THAT(summary,
             has("total launcher bow shots=20003 impacts=20000 hits=3 kills=1 damage=120\n") &&
                 has("total target knight hits=3 kills=1 damage=120") &&
                 has("total target * impacts=17700\n"));
  CHECK_THAT(summary, has("digest " + here.run("tail -n 1 full.log | cut -c 8-").out));
  CHECK(here.run("projsim diff full.log golden/duel.log").code == 0);
  CHECK(here.run("projsim run scenarios/duel.txtpb --detail full | cmp - full.log").code == 0);

  here.edit("golden/duel.log", "shots=20003", "shots=20004");
  CHECK(here.run("projsim check").code == 1);
  here.write("golden/duel.log", summary);
  here.change("speed: 48", "speed: 48.000001");
  CHECK_THAT(here.run("projsim check --tolerance 1").out,
             has("FAIL") && has("the totals are the same") && has("differs in ticks 0 to"));
  here.change("every: 90", "every: 95");
  CHECK(here.run("projsim accept --only drift").code == 1);
  here.change("amount: 40", "amount: 30");
  CHECK_THAT(here.run("projsim check").out,
             has("knight survives") && has("bow: 0 kills (was 1), 90 damage (was 120)"));
}

TEST_CASE("accept --only drift never takes a change to a summary for drift") {
  const Project here;
  here.change("world {", "golden_detail: SUMMARY world {");
  here.change("health: 100", "");
  here.change("times: 3", "times: 1");
  here.change("timeline {",
              "launchers { name: 'slow' projectile: 'arrow' speed: 24 } "
              "timeline { tick: 30 fire { launcher: 'slow' } } timeline {");
  REQUIRE(here.run("projsim accept").code == 0);
  here.change("speed: 24", "speed: 12");  // The second hit comes 25 ticks later.
  const Outcome outcome = here.run("projsim accept --only drift");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("the totals are the same"));
}

TEST_CASE("accept --prune removes nothing while any scenario is invalid, however it is hidden") {
  const Project here;
  here.write("scenarios/a/lib.txtpb", kDuel);
  here.write("scenarios/a/stays.txtpb", kDuel);
  here.write("scenarios/a/moves.txtpb", "imports: 'rate.txtpb' " + kDuel);
  here.write("scenarios/a/rate.txtpb", "tick_rate: 60");
  here.run("projsim accept; mkdir scenarios/z; mv scenarios/a/moves.txtpb scenarios/z");
  here.write("scenarios/a/lib.txtpb", "tick_rate: 60");  // Its golden is now an orphan too.
  const std::vector<std::string> files = here.files();
  for (const std::string arguments : {"", "scenarios/a", "--filter lib", "scenarios/a/lib.txtpb"}) {
    CAPTURE(arguments);
    const Outcome outcome = here.run("projsim accept --prune " + arguments);
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.out, has("nothing is pruned while scenarios/z/moves.txtpb is invalid"));
    CHECK(here.files() == files);
  }
  CHECK_THAT(here.run("mv scenarios/z/moves.txtpb scenarios/z/moves.txtbp; "
                      "projsim accept --prune scenarios/a")
                 .out,
             has("nothing is pruned while scenarios/z/moves.txtbp is invalid"));

  here.run("rm scenarios/z/*");
  here.write("scenarios/z/moves.txtpb", kDuel + "expect { event: 'impact' }");
  CHECK_THAT(here.run("projsim accept --prune").out,
             has("nothing is pruned while scenarios/z/moves.txtpb has no golden"));
  here.write("scenarios/z/moves.txtpb", kDuel);
  CHECK_THAT(here.run("projsim accept --prune").out, has("1 written, 2 unchanged, 2 removed\n"));
}

const std::string kCommitAll =
    "git init -q && git add -A && git -c user.name=t -c user.email=t@example.com commit -qm all";

TEST_CASE("accept compares a renamed scenario with its old golden, with or without git") {
  for (const bool has_git : {false, true}) {
    for (const std::string arguments : {"--prune", "scenarios/far/joust.txtpb", "--filter joust"}) {
      CAPTURE(has_git, arguments);
      const Project here;
      here.run(has_git ? kCommitAll : "true");
      here.change("amount: 40", "amount: 10");
      here.run("mkdir scenarios/far && mv scenarios/duel.txtpb scenarios/far/joust.txtpb");
      CHECK_THAT(here.run("projsim accept " + arguments).out,
                 has("created golden/far/joust.log") && has("its old golden is golden/duel.log") &&
                     has("knight survives") &&
                     has(has_git ? "damage.amount 40 → 10 (scenarios/far/joust.txtpb:5)"
                                 : "projectile arrow changed"));
      CHECK(here.exists("golden/duel.log") == (arguments != "--prune"));
    }
  }
}

TEST_CASE("accept --review asks about a rename, and a no keeps the old golden") {
  const Project here;
  here.change("amount: 40", "amount: 10");
  here.run("mv scenarios/duel.txtpb scenarios/joust.txtpb");
  const std::vector<std::string> files = here.files();
  const Outcome outcome = here.run(R"(printf 'n\ny\n' | projsim accept --review --prune)");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("REVIEW scenarios/joust.txtpb") && has("knight survives"));
  CHECK(here.files() == files);
}

TEST_CASE("check reports a rename once, and its hint moves the golden") {
  const Project here;
  here.run("mkdir 'scenarios/a b' && mv scenarios/duel.txtpb 'scenarios/a b/joust.txtpb'");
  CHECK_THAT(here.run("projsim check").out,
             has("its old golden is golden/duel.log\n  the behaviour is the same\n") &&
                 has("0 passed, 1 failed\n") && !has("accept"));
  here.edit("scenarios/a b/joust.txtpb", "amount: 40", "amount: 10");
  CHECK_THAT(here.run("projsim check").out, has("the behaviour changed") && has("knight survives"));
  here.edit("scenarios/a b/joust.txtpb", "amount: 10", "amount: 40");
  here.run("projsim check | sed -n 's/.*to move the golden: //p' | sh");
  CHECK(here.run("projsim check").out == "1 passed, 0 failed\n");
}

TEST_CASE("an unrelated scenario is not taken for a rename") {
  for (const bool has_git : {false, true}) {
    const Project here;
    here.run(has_git ? kCommitAll : "true");
    here.run("rm scenarios/duel.txtpb");
    here.write(
        "scenarios/flare.txtpb",
        "projectiles { name: 'flare' speed: 5 lifetime: 1 } "
        "launchers { name: 'gun' projectile: 'flare' } timeline { fire { launcher: 'gun' } }");
    CHECK_THAT(here.run("projsim check").out, has("0 passed, 2 failed") && !has("renamed"));
  }
}

TEST_CASE("accept --prune keeps the last scenario's golden, and says how to remove it") {
  const Project here;
  for (const std::string removal : {"rm scenarios/duel.txtpb", "rmdir scenarios"}) {
    const Outcome outcome = here.run(removal + " && projsim accept --prune");
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err, has("remove its golden yourself"));
    CHECK(here.exists("golden/duel.log"));
  }
}

TEST_CASE("accept replaces a golden that has conflict markers, and reports no error") {
  const Project here;
  here.edit("golden/duel.log", "digest", "<<<<<<< HEAD\ndigest");
  CHECK(here.run("projsim accept").out ==
        "updated golden/duel.log\n"
        "  the old golden had conflict markers, so it was replaced without a comparison\n"
        "1 written, 0 unchanged\n");
}

TEST_CASE("a stale-header notice names a change of golden_detail") {
  const Project here;
  here.change("world {", "golden_detail: SUMMARY world {");
  CHECK_THAT(here.run("projsim accept").out, has("is stale: golden_detail is now SUMMARY\n"));
  here.change("SUMMARY", "FULL");
  CHECK_THAT(here.run("projsim check").out, has("is stale: golden_detail is now FULL\n"));
}

TEST_CASE("accept --review gives the old and new values of a cause, as check does") {
  const Project here;
  here.run(kCommitAll);
  here.change("amount: 40", "amount: 30");
  for (const std::string command : {"check", "accept --review"}) {
    CHECK_THAT(here.run("projsim " + command).out,
               has("cause: arrow damage.amount 40 → 30 (scenarios/duel.txtpb:5)\n"));
  }
}

TEST_CASE("accept --review ends the line of its prompt when the answers are piped") {
  const Project here;
  here.change("amount: 40", "amount: 30");
  CHECK_THAT(here.run("projsim accept --review").out, has("[q]uit: \n0 written"));
  CHECK_THAT(here.run("echo y | projsim accept --review").out, has("[q]uit: \nupdated"));
}

TEST_CASE("init makes a project that passes check at once") {
  const Workspace here;
  CHECK(here.run("projsim init 'my game' && cd 'my game' && projsim check").code == 0);
  CHECK(here.files() ==
        std::vector<std::string>{"my game/.gitattributes", "my game/.github/workflows/projsim.yml",
                                 "my game/golden/.gitignore", "my game/golden/first_duel.log",
                                 "my game/scenarios/first_duel.txtpb"});
  CHECK(here.run("cd 'my game'; git init -q; git check-attr eol golden/first_duel.log").out ==
        "golden/first_duel.log: eol: lf\n");
}

TEST_CASE("init overwrites nothing") {
  const Workspace here;
  const std::vector<std::string> mine{".gitattributes", ".gitlab-ci.yml", "golden/.gitignore",
                                      "scenarios/first_duel.txtpb"};
  for (const std::string& name : mine) {
    here.write(name, "mine");
  }
  CHECK_THAT(here.run("projsim init --ci gitlab").out,
             has("kept .gitlab-ci.yml") && has("add these lines"));
  CHECK(here.files() == mine);
  CHECK(here.run("cat .gitattributes .gitlab-ci.yml scenarios/*").out == "mineminemine");
}

TEST_CASE("an option with nothing after its = does not take the next argument") {
  const Project here;
  const Outcome outcome = here.run("projsim accept --golden-dir=$UNSET scenarios");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, has("--golden-dir: the value is empty"));
  CHECK_FALSE(here.exists("scenarios/duel.log"));
}

}  // namespace
}  // namespace projsim::test
