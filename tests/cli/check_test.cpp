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
  CHECK_THAT(missing.out, has("it has no golden: logs/a/it's.log"));
  here.run("projsim check cases --golden-dir logs | sed -n 's/.*to accept: //p' | sh");
  CHECK(here.run("projsim check cases --golden-dir logs").code == 0);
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
  CHECK_THAT(outcome.out, has("scenarios/bad.txtpb:1:1: error") && has("1 passed, 1 failed"));
}

TEST_CASE("diff exits with 0 for equal logs, 1 for unequal ones and 2 for what is no log") {
  const Project here;
  CHECK(here.run("projsim run scenarios/duel.txtpb | projsim diff golden/duel.log -").code == 0);
  here.change("speed: 48", "speed: 48.001");
  const Outcome outcome =
      here.run("projsim run scenarios/duel.txtpb | projsim diff golden/duel.log -");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("tick 0 (0 s): bow@0, velocity") && has("(0,0,48.001)"));
  CHECK(here.run("projsim diff golden/duel.log scenarios/duel.txtpb").code == 2);
}

}  // namespace
}  // namespace projsim::test
