#include "cli/lockstep/lockstep.h"
#include "tests/support/catch.h"
#include "tests/support/planted.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

struct WithScenario : Workspace {
  explicit WithScenario(const std::string& scenario) { write("a.txtpb", scenario); }

  void script(const std::string& name, const std::string& lines) const {
    write(name, "#!/bin/sh\n" + lines);
    std::filesystem::permissions(path(name), std::filesystem::perms::owner_all);
  }
};

TEST_CASE("bisect places a change of rounding at its tick and field") {
  const WithScenario here(kHalving);
  const Outcome found =
      here.run("projsim bisect a.txtpb --against 'FAULT=rounding projsim_faulty'");
  CHECK(found.code == 1);
  CHECK(found.out ==
        "the inputs are the same\n"
        "first divergence at tick 32 (0.533 s): projectile sling@0, velocity.z\n"
        "  here   0.0000000002  0x0000000000000001\n"
        "  other  0             0x0000000000000000\n");
  const Outcome same = here.run("projsim bisect a.txtpb --against projsim_faulty");
  CHECK(same.code == 0);
  CHECK_THAT(same.out, has("no divergence") && has(here.run("projsim run a.txtpb --digest").out));
}

TEST_CASE("bisect places a drift of one bit that moves no event, asking for one tick's state") {
  const WithScenario here(kVolleys);
  here.script("an other", R"(echo "$@" >>calls; FAULT=drift exec projsim_faulty "$@")");
  CHECK(here.run("'./an other' run a.txtpb --format jsonl; rm calls").out ==
        here.run("projsim run a.txtpb --format jsonl").out);
  CHECK_THAT(here.run("projsim bisect a.txtpb --against 'an other'").out,
             EndsWith(drift_report("here ", "other")));
  CHECK(here.read("calls") == "state a.txtpb --hashes\nstate a.txtpb --tick 37\n");
}

TEST_CASE("the other side is given the same limits") {
  const WithScenario here(kVolleys);
  here.script("other", R"(echo "$@" >>calls; exec projsim "$@")");
  CHECK(
      here.run(
              "PROJSIM_LIMITS=ticks=5000 projsim bisect a.txtpb --against other --limit events=900")
          .code == 0);
  CHECK(here.read("calls") == "state a.txtpb --hashes --limit=ticks=5000 --limit=events=900\n");
}

TEST_CASE("bisect names the field of an event that leaves no trace in the state") {
  const WithScenario here(kVolleys);
  CHECK_THAT(here.run("projsim bisect a.txtpb --against 'FAULT=normal projsim_faulty'").out,
             EndsWith("tick 64 (1.067 s): projectile bow@23.2, normal.z of its impact event\n"
                      "  here   -1  0xffffffff00000000\n"
                      "  other  1   0x0000000100000000\n"));
}

TEST_CASE("a machine that lacks the files is sent the scenario") {
  const WithScenario here(kVolleys);
  // As ssh does, it hands its arguments to another shell, in another folder.
  here.script("remote", R"(echo Welcome; cd /; FAULT=drift exec sh -c "projsim_faulty $*")");
  const Outcome found = here.run("projsim bisect a.txtpb --against 'sh remote'");
  CHECK_THAT(found.out, EndsWith(drift_report("here ", "other")));
  CHECK_THAT(found.err, has("the scenario was sent on standard input"));

  here.write("b;echo oops >&2;exit 3", kVolleys);
  const Outcome odd = here.run("projsim bisect b* --against 'sh remote'");
  CHECK(odd.out == found.out);
  CHECK(odd.err.empty());
}

TEST_CASE("bisect first says where the inputs differ") {
  const WithScenario here(kDuel);
  here.write("stale/a.txtpb", kDuel + "projectiles { name: 'unused' }");
  here.edit("stale/a.txtpb", "amount: 40", "amount: 30");
  here.edit("stale/a.txtpb", "z: 20.5", "z: 21");
  const Outcome found = here.run("projsim bisect a.txtpb --against 'cd stale; projsim'");
  CHECK_THAT(found.out, StartsWith(R"(the inputs differ: projectile arrow, world
  world.solids["wall"].position.z: 20.5 (here), 21 (other)
  projectiles["arrow"].damage.amount: 40 (here), 30 (other)
  if the other projsim's files)") &&
                            has("tick 13 (0.217 s): projectile bow@0, damage of its hit event"));
  CHECK(here.run("projsim bisect a.txtpb --send --against 'cd stale; projsim'").code == 0);
}

TEST_CASE("an other that fails, or is no projsim, is an error and not a divergence") {
  const WithScenario here(kVolleys);
  here.script("flaky", R"([ "$3" = --hashes ] && export FAULT=drift; exec projsim_faulty "$@")");
  here.script("cut", R"(projsim "$@" | head -n 5)");
  const auto error = [&](const std::string& other) {
    const Outcome outcome = here.run("projsim bisect a.txtpb --against " + other);
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  CHECK_THAT(error("no-such-program"), has("exited with 127") && has("not found"));
  CHECK_THAT(error("a.txtpb"), has("cannot be run"));
  CHECK_THAT(error("true"), has("did not print the full output"));
  CHECK_THAT(error("./cut"), has("did not print the full output"));
  here.script("late", R"(projsim "$@"; echo a leak >&2; exit 3)");
  CHECK_THAT(error("./late"), has("exited with 3") && has("a leak"));
  CHECK_THAT(error("'cd /; projsim </dev/null'"), has("No such file") && has("docker run -i"));
  CHECK_THAT(error("./flaky"), has("two runs of this other projsim disagree at tick 37"));
}

TEST_CASE("two recordings give the tick, and then with its state the field") {
  const WithScenario here(kVolleys);
  const auto record = [&](const std::string& options) {
    here.run("FAULT=drift projsim_faulty run a.txtpb --format pb -o b.rec " + options);
  };
  here.run("projsim run a.txtpb --format pb -o a.rec");
  CHECK(here.run("projsim bisect a.rec a.rec").code == 0);
  record("");
  const Outcome by_hash = here.run("projsim bisect a.rec b.rec");
  CHECK(by_hash.code == 1);
  CHECK_THAT(by_hash.out, has("this projsim agrees with a.rec") &&
                              has("tick 37 (0.617 s): the hash of the projectiles") &&
                              has("where b.rec was made") && has("--state-ticks 37:37"));
  record("--state-ticks 37:37");
  CHECK_THAT(here.run("projsim bisect a.rec b.rec").out, EndsWith(drift_report("a.rec", "b.rec")));
}

TEST_CASE("a machine that agrees with neither recording asks for the state of both") {
  const WithScenario here(kVolleys);
  here.run(
      "projsim run a.txtpb --format pb -o a.rec;"
      "FAULT=drift projsim_faulty run a.txtpb --format pb -o b.rec");
  CHECK_THAT(here.run("FAULT=offset projsim_faulty bisect a.rec b.rec").out,
             has("on both machines") && !has("agrees with"));
  here.run(
      "projsim run a.txtpb --format pb -o a.rec --state-ticks 30:40;"
      "FAULT=drift projsim_faulty run a.txtpb --format pb -o b.rec --state-ticks 37");
  CHECK_THAT(here.run("FAULT=offset projsim_faulty bisect a.rec b.rec").out,
             EndsWith(drift_report("a.rec", "b.rec")));
}

TEST_CASE("runs part where one has a shot that the other lacks, or stops sooner") {
  const WithScenario here(kDuel);
  const auto bisect = [&](const std::string& more) {
    here.write("b.txtpb", kDuel + more);
    return here
        .run("for n in a b; do projsim run $n.txtpb --format pb -o $n; done; projsim bisect a b")
        .out;
  };
  CHECK_THAT(
      bisect("timeline { tick: 20 fire { launcher: 'bow' } }"),
      has("timeline: 1 item (a), 2 items (b)") &&
          EndsWith("tick 20 (0.333 s): projectile bow@20, event\n  a  nothing\n  b  fire\n"));
  CHECK_THAT(bisect("timeline { tick: 99 fire { launcher: 'bow' } }"),
             has("(a) ends, at tick 73") && has("projectile bow@99, event"));
  CHECK_THAT(bisect("max_ticks: 5"), has("max_ticks: absent (a), 5 (b)") &&
                                         has("(b) ends, at tick 5") && !has("--state-ticks"));
  CHECK_THAT(here.run("head -c -40 a >cut; projsim bisect a cut").err, has("cut off"));
}

TEST_CASE("the same events in another order are a divergence") {
  const Entity first{"events", "a@0", {{"event", "end"}}};
  const Entity second{"events", "b@0", {{"event", "end"}}};
  const auto found = compare_snapshots({{first, second}}, {{second, first}}, Tick{});
  REQUIRE(found.size() == 1);
  CHECK(found[0].name == "a@0");
  CHECK(found[0].fields[0].values == std::array<RowValue, 2>{std::int64_t{1}, std::int64_t{2}});
}

}  // namespace
}  // namespace projsim::test
