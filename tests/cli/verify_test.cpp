#include <set>

#include "cli/verify/trials.h"
#include "tests/support/catch.h"
#include "tests/support/planted.h"
#include "tests/support/project.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

/// The report on a fault. Without the fault, the scenario must pass.
std::string verify_with(const std::string& fault, const std::string& scenario) {
  const Workspace here;
  here.write("a.txtpb", scenario);
  CHECK(here.run("projsim_faulty verify a.txtpb").code == 0);
  CHECK(here.run("FAULT=" + fault + " projsim verify a.txtpb").code == 0);
  const Outcome outcome = here.run("FAULT=" + fault + " projsim_faulty verify a.txtpb");
  CHECK(outcome.code == 1);
  return outcome.out;
}

TEST_CASE("verify catches state that is kept outside the simulation") {
  // The two runs take turns, so the fifth step of all is in tick 3.
  CHECK_THAT(verify_with("global", kHalving),
             has("when it is loaded and run again:") &&
                 has("tick 3 (0.05 s): projectile sling@0, position.z"));
}

TEST_CASE("verify catches a dependence on how work is shared among threads") {
  CHECK_THAT(verify_with("threads", kVolleys),
             has("on 2 threads") && has("tick 21 (0.35 s): projectile bow@20, position.x"));
}

TEST_CASE("verify catches a dependence on the order of a list") {
  // Two walls in one place. The shot gets there in 0.105 s, and the tie must go to the first name.
  const std::string report = verify_with(
      "order", "world {" + wall_at(10.5, "a") + wall_at(10.5, "b") + "}" + one_shot("speed: 100"));
  CHECK_THAT(report, has("lists reversed") &&
                         has("tick 7 (0.117 s): projectile gun@0, target of its impact event") &&
                         has("plain  a\n") && has("trial  b\n"));
}

TEST_CASE("verify names state that a save leaves out, at the tick of the save") {
  CHECK_THAT(verify_with("save", kVolleys),
             has("fresh simulator") && has("tick 20 (0.333 s): projectile bow@20, origin.y") &&
                 has("plain  1.5  0x0000000180000000") && has("trial  0    0x0000000000000000"));
}

TEST_CASE("verify catches a rollback that keeps something of the future") {
  // The first hit is in tick 13, and it runs 8 ticks ahead.
  CHECK_THAT(verify_with("rollback", kDuel), has("rolled back") &&
                                                 has("tick 5 (0.083 s): actor knight, health") &&
                                                 has("plain  100") && has("trial  60"));
}

TEST_CASE("verify catches a tick that is skipped though it is not idle") {
  CHECK_THAT(verify_with("idle", kDuel),
             has("idle ticks") && has("tick 20 (0.333 s): actor knight, health"));
}

TEST_CASE("verify catches a short cut that differs from the full step") {
  CHECK_THAT(verify_with("drift", kVolleys),
             has("no short cuts") && has("tick 37 (0.617 s): projectile bow@23.2, position.y"));
}

TEST_CASE("a reversal reaches the simulator's lists, and keeps the order within a tick") {
  const std::string text = "world {" + wall_at(1, "a") + wall_at(2, "b") + R"(actors { name: "c" } }
    projectiles { name: "p" }
    launchers { name: "x" projectile: "p" } launchers { name: "y" projectile: "p" }
    timeline { tick: 1 times: 2 every: 4 fire { launcher: "x" } }
    timeline { tick: 5 fire { launcher: "y" } }
    timeline { tick: 6 fire { launcher: "y" } })";
  const std::string inlined =
      load_scenario("a.txtpb", {.read = reading({{"a.txtpb", text}}), .with_inlined = true})
          .inlined;
  const Scenario scenario = load_rearranged(inlined, "a", reversed).scenario;
  CHECK(scenario.bodies[0].name + scenario.bodies[1].name + scenario.bodies[2].name == "cba");
  CHECK(scenario.launchers[0].name == "y");
  CHECK(std::vector{scenario.timeline[0].tick.count, scenario.timeline[1].tick.count,
                    scenario.timeline[2].tick.count} == std::vector<std::int64_t>{6, 1, 5});

  std::set<Permutation> seen;
  const Permute shuffle = shuffled_by(1);
  for (int i = 0; i < 100; ++i) {
    seen.insert(shuffle(3));
  }
  CHECK(seen.size() == 6);
}

TEST_CASE("verify takes folders and standard input, and goes on past a bad file") {
  const Project here;
  here.write("scenarios/bad.txtpb", "nonsense: 1");
  here.write("scenarios/lib.txtpb", "projectiles { name: 'a' }");
  const Outcome all = here.run("projsim verify scenarios");
  CHECK(all.code == 2);
  CHECK_THAT(all.out, has("saved at 42 of 42 ticks") && has("1 verified, 0 failed, 1 error"));
  CHECK_THAT(here.run("projsim verify - --saves 5 <scenarios/duel.txtpb").out,
             has("saved at 5 of 42 ticks"));
  CHECK(here.run("projsim verify scenarios/lib.txtpb").code == 2);
}

TEST_CASE("verify with no folder of scenarios gives the hint that check gives") {
  const Workspace here;
  const Outcome outcome = here.run("projsim verify");
  CHECK(outcome.code == 2);
  CHECK_THAT(outcome.err, has("projsim init"));
  CHECK(outcome.err == here.run("projsim check").err);
}

}  // namespace
}  // namespace projsim::test
