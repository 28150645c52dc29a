#include "tests/support/catch.h"
#include "tests/support/project.h"

namespace projsim::test {
namespace {

// In the duel, arrows are fired at ticks 0, 30 and 60, and hit at (0, 0, 10) 12.5 ticks later.
Outcome run_with(const std::string& expectation) {
  const Workspace here;
  here.write("a.txtpb", kDuel + "expect { " + expectation + " }");
  here.edit("a.txtpb", "speed: 48", "speed: 48 extra { key: 'tip' value: 'iron' }");
  return here.run("projsim run a.txtpb --digest");
}

TEST_CASE("each kind of expectation holds when it is true, and fails when it is just false") {
  const auto [holds, fails] = GENERATE(table<std::string, std::string>({
      {"event: 'kill' target: 'knight'", "event: 'impact' target: 'wall'"},
      {"event: 'hit' count: 3", "event: 'hit' count: 2"},
      {"event: 'impact' count: 0", "event: 'kill' count: 0"},
      {"event: 'hit' count_range { min: 2 max: 3 }", "event: 'hit' count_range { max: 2 }"},
      {"event: 'kill' projectile: 'bow@60' launcher: 'bow'", "event: 'kill' projectile: 'bow@30'"},
      {"event: 'hit' tick: 13", "event: 'hit' tick: 12"},
      {"position { z: 10.0009 }", "position { z: 10.0011 }"},
      {"position { z: 10.4 } tolerance: 0.5", "position { x: 0.4 z: 10.4 } tolerance: 0.5"},
      {"where { field: 'health' equals: 20 }", "where { field: 'health' equals: 20.01 }"},
      {"where { field: 'damage' min: 40 max: 40 }", "where { field: 'damage' min: 40.001 }"},
      {"where { field: 'normal' near { z: -1 } }", "where { field: 'normal' near { z: 1 } }"},
      {"where { field: 'velocity.z' min: 48 }", "where { field: 'velocity.x' min: 48 }"},
      {"where { field: 'extra.tip' is: 'iron' }", "where { field: 'extra.tip' is: 'fire' }"},
      {"where { field: 'reason' is: 'impact' }", "where { field: 'reason' is: 'lifetime' }"},
      {"event: 'kill' where { field: 'time' max: 1.21 }",
       "event: 'kill' where { field: 'time' max: 1.2 }"},
      {"event: 'fire' count: 2 after { event: 'hit' }", "event: 'fire' after { event: 'kill' }"},
      {"event: 'hit' count: 3 before { event: 'kill' }", "event: 'kill' before { event: 'hit' }"},
      {"event: 'hit' count: 0 after { event: 'kill' }",
       "event: 'hit' count: 0 after { event: 'impact' }"},
      {"target: 'knight' total_damage { min: 120 max: 120 }",
       "launcher: 'bow' total_damage { max: 119 }"},
      {"target: 'wall' total_damage { max: 0 }", "projectile: 'bow@0' total_damage { min: 41 }"},
      {"target: 'knight' time_to_kill { min: 1 max: 1 }",
       "target: 'knight' time_to_kill { max: 0.99 }"},
      {"target: 'knight' projectile: 'bow@60' time_to_kill { max: 9 }",
       "target: 'knight' projectile: 'bow@0' time_to_kill { max: 9 }"},
  }));
  CAPTURE(holds, fails);
  CHECK(run_with(holds).code == 0);
  CHECK(run_with(fails).code == 1);
}

TEST_CASE("a failure has its place, what was expected, and the nearest event") {
  CHECK_THAT(run_with("description: 'A quick second hit' event: 'hit' tick: 40").err,
             has("a.txtpb:8:1: A quick second hit: expected at least 1 hit event with tick 40, but "
                 "found 0\n"
                 "    nearest: 43 0.7083333333 hit bow@30 target=knight"));
  CHECK_THAT(run_with("event: 'hit' count: 2").err, has("but found 3\n    the last: 73"));
  CHECK_THAT(run_with("event: 'kill' before { event: 'hit' }").err,
             has("nearest, but too late: 73"));
  CHECK_THAT(run_with("target: 'knight' time_to_kill { max: 0.5 }").err,
             has("at most 0.5 s, but it is 1 s"));
}

TEST_CASE("an expectation fails check though the golden matches, and is not part of the log") {
  const Project here;
  here.change("timeline", "expect { event: 'impact' } timeline");
  const Outcome outcome = here.run("projsim check");
  CHECK(outcome.code == 1);
  CHECK_THAT(outcome.out, has("expected at least 1 impact") && !has("stale") && !has("to accept"));
}

}  // namespace
}  // namespace projsim::test
