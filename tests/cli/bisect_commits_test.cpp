#include <fmt/format.h>

#include "tests/support/catch.h"
#include "tests/support/planted.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

/// A repository in game/, with temporary files in tmp/.
struct History : Workspace {
  History() {
    run("mkdir tmp; git init -q -b main game; git config --global user.name a; git config --global "
        "user.email a@b");
  }

  Outcome in_game(const std::string& command) const {
    return run(R"(export TMPDIR="$PWD/tmp"; cd game; )" + command);
  }

  void commit(const std::string& subject) const {
    in_game("git add -A; git commit -q --allow-empty -m '" + subject + "'");
  }

  void idle(int commits) const {
    in_game(
        fmt::format("for n in $(seq {}); do git commit -q --allow-empty -m idle; done", commits));
  }

  /// Every file, git's own and temporary ones too. Git may make packed-refs at any time.
  std::string everything() const {
    return run("git -C game pack-refs; find game tmp | sort; find game -type f | sort | xargs "
               "cksum")
        .out;
  }
};

struct DataHistory : History {
  DataHistory() {
    write("game/data/weapons.txtpb", "projectiles { name: 'base' damage { amount: 40 } }");
    write("game/duel.txtpb", "imports: 'data/weapons.txtpb'" + kDuel);
    edit("game/duel.txtpb", "damage { amount: 40 }", "extends: 'base'");
    commit("start");
    in_game("git tag v1");
    idle(3);
  }

  void set_damage(const std::string& amount, const std::string& subject) const {
    write("game/data/weapons.txtpb",
          "projectiles { name: 'base' damage { amount: " + amount + " } }");
    commit(subject);
  }
};

/// Its "engine" is a script that the build writes, from the name of a fault.
struct EngineHistory : History {
  EngineHistory() {
    write("volleys.txtpb", kVolleys);
    write("game/.gitignore", "engine\n");
    write("game/build.sh", R"sh(test "$(cat fault)" != typo || exit 1
printf '#!/bin/sh\nFAULT=%s exec projsim_faulty "$@"' "$(cat fault)" >engine; chmod +x engine
echo built >>fault)sh");
    set_fault("none", "start");
    in_game("git tag v1");
  }

  void set_fault(const std::string& fault, const std::string& subject) const {
    write("game/fault", fault);
    commit(subject);
  }
};

TEST_CASE("bisect finds the commit that changed the data, and leaves the checkout alone") {
  const DataHistory here;
  here.set_damage("40.0", "tidy up");
  here.set_damage("oops", "slip");
  here.idle(4);
  here.set_damage("40", "mend the slip");
  here.set_damage("30", "nerf arrows");
  const std::string commit = here.in_game("git rev-parse HEAD").out;
  here.idle(2);
  here.write("game/duel.txtpb", "work in progress");
  here.write("game/.git/hooks/post-checkout", "#!/bin/sh\ntouch $HOME/work/game/hooked");
  here.in_game("chmod +x .git/hooks/post-checkout; git add duel.txtpb");
  const std::string before = here.everything();

  // As in a hook, git's variables point at the checkout.
  const Outcome found = here.in_game(
      "cd data; GIT_DIR=$PWD/../.git GIT_WORK_TREE=$PWD/.. GIT_INDEX_FILE=$PWD/../.git/index "
      "projsim bisect ../duel.txtpb --good v1 --bad main");
  CHECK(found.code == 1);
  CHECK_THAT(found.err, has("skip ") && has("data/weapons.txtpb:1:"));
  CHECK_THAT(found.out, Catch::Matchers::StartsWith("the inputs differ: ") &&
                            has("first bad commit: " + commit + "  nerf arrows") &&
                            has("knight survives") &&
                            has(R"(projectiles["base"].damage.amount: 40 (good), 30 (bad))") &&
                            has("tick 13 (0.217 s): projectile bow@0, damage of its hit event"));
  CHECK((here.everything() == before));
}

TEST_CASE("a scenario that is newer than the break runs on each commit's data") {
  const DataHistory here;
  here.set_damage("30", "nerf arrows");
  here.set_damage("20", "and again");
  here.write("game/new/repro.txtpb",
             "imports: '../duel.txtpb' timeline { fire { launcher: 'bow' } }");
  CHECK_THAT(here.in_game("projsim bisect new/repro.txtpb --good v1").out,
             has("  nerf arrows") && has("a later commit changes the run again"));
}

TEST_CASE("bisect follows a scenario that was renamed, and says when yours stands in") {
  const DataHistory here;
  here.in_game("git mv duel.txtpb joust.txtpb");
  here.commit("rename");
  here.edit("game/joust.txtpb", "speed: 48", "speed: 50");
  here.write("game/new.txtpb", kDuel);
  here.commit("speed up");
  CHECK_THAT(here.in_game("projsim bisect joust.txtpb --good v1").out, has("  speed up\n"));
  CHECK_THAT(here.in_game("projsim bisect new.txtpb --good v1").err, has("run your copy of it"));
  here.edit("game/joust.txtpb", "speed: 50", "speed: 51");
  CHECK_THAT(here.in_game("projsim bisect joust.txtpb --good v1").err, has("not committed"));
}

TEST_CASE("each commit's data is used in a sparse checkout, and through a path from outside") {
  const DataHistory here;
  here.set_damage("30", "nerf arrows");
  here.write("outside.txtpb", "imports: 'game/duel.txtpb' timeline { fire { launcher: 'bow' } }");
  CHECK_THAT(here.in_game("projsim bisect ../outside.txtpb --good v1").out, has("  nerf arrows\n"));
  CHECK_THAT(
      here.in_game("projsim bisect ../outside.txtpb --good v1 --program $(command -v projsim)").err,
      has("every commit reads your copy"));
  here.in_game("git sparse-checkout set --no-cone /duel.txtpb");
  CHECK_THAT(here.in_game("projsim bisect duel.txtpb --good v1").out, has("  nerf arrows\n"));
}

TEST_CASE("a break among commits that cannot run is narrowed down to them") {
  const DataHistory here;
  here.set_damage("oops", "slip");
  here.set_damage("30", "mend it wrongly");
  CHECK_THAT(here.in_game("projsim bisect duel.txtpb --good v1").out,
             has("one of these") && has(" slip\n") && has(" mend it wrongly\n"));
}

TEST_CASE("bisect follows a break into a merged branch") {
  const DataHistory here;
  here.in_game("git checkout -q -b side v1");
  here.idle(2);
  here.set_damage("30", "nerf arrows");
  here.idle(2);
  here.in_game("git checkout -q main; git merge -q --no-edit side");
  CHECK_THAT(here.in_game("projsim bisect duel.txtpb --good main~1").out, has("  nerf arrows\n"));
}

TEST_CASE("bisect says when the two ends agree, or cannot be used") {
  const DataHistory here;
  const Outcome same = here.in_game("projsim bisect duel.txtpb --good v1");
  CHECK(same.code == 0);
  CHECK_THAT(same.out, has("no divergence"));
  here.set_damage("oops", "slip");
  const std::string before = here.everything();
  const auto error = [&](const std::string& options) {
    const Outcome outcome = here.in_game("projsim bisect " + options);
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  CHECK_THAT(error("duel.txtpb --good v2"), has(R"("v2" is no commit)"));
  CHECK_THAT(error("duel.txtpb --good main --bad v1"), has("swap them"));
  CHECK_THAT(error("duel.txtpb --good v1"), has("--bad must be a commit that runs"));
  CHECK_THAT(error("duel.txtpb --good v1 --program x --build 'echo no compiler; false'"),
             has("no compiler"));
  CHECK_THAT(error("duel.txtpb --good v1 --build make"), has("--build needs --program"));
  here.write("apart.txtpb", kDuel);
  CHECK_THAT(error("../apart.txtpb --good v1"), has("no commit can change it"));
  CHECK_THAT(error("duel.txtpb --bad v1"), has("see projsim bisect --help"));
  CHECK((here.everything() == before));
}

TEST_CASE("bisect builds each commit of an engine, and ends with the bit that drifted") {
  const EngineHistory here;
  here.idle(3);
  here.set_fault("typo", "break the build");
  here.idle(3);
  here.set_fault("none", "mend the build");
  here.set_fault("drift", "optimise the step");
  here.idle(2);
  const std::string before = here.everything();
  const Outcome found = here.in_game(
      "projsim bisect ../volleys.txtpb --good v1 --build 'sh build.sh' --program $PWD/engine "
      ">../out;"
      "sed 's/^  //' ../out");
  CHECK_THAT(found.err, has("(it does not build"));
  CHECK_THAT(found.out, Catch::Matchers::StartsWith("the inputs are the same") &&
                            has("\noptimise the step\n") && has("the simulator changed") &&
                            Catch::Matchers::EndsWith(drift_report("good", "bad ")));
  CHECK((here.everything() == before));
}

TEST_CASE("an interrupted bisect ends its build, and leaves nothing behind") {
  const EngineHistory here;
  here.set_fault("drift", "optimise the step");
  const std::string before = here.everything();
  for (const auto& [signal, code] :
       {std::pair("INT", "130"), std::pair("QUIT", "131"), std::pair("TERM", "143")}) {
    // The build starts a helper, and then interrupts the projsim that started it.
    here.write("slow.sh",
               fmt::format("sleep 600 & echo $! >$HOME/helper; kill -{} $1; wait", signal));
    const Outcome outcome = here.in_game(
        "ulimit -c 0; env --default-signal sh -c 'exec projsim bisect ../volleys.txtpb --good v1 "
        "--program "
        "engine "
        R"(--build "sh $HOME/work/slow.sh $$"'; echo $?; )"
        "grep -s '^State:.*[RS] (' /proc/$(cat $HOME/helper)/status");
    CHECK(outcome.out == std::string(code) + "\n");
    CHECK((here.everything() == before));
  }
}

}  // namespace
}  // namespace projsim::test
