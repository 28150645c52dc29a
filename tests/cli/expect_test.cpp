#include "tests/support/catch.h"
#include "tests/support/project.h"
#include "tests/support/shooting_range.h"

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

/// Each of six shots, half a second apart, misses half the time, and two hits kill. The kill comes
/// with shot 2, 3, 4, 5 or 6 in 0.25, 0.5, 0.6875, 0.8125 and 0.8906 of the runs, added up.
Outcome run_over_seeds(const std::string& expectation) {
  const Workspace here;
  here.write("a.txtpb", kRange + "expect { target: 'foe' " + expectation + " }");
  here.edit("a.txtpb", "amount: 10", "amount: 50 miss_chance: 0.5");
  return here.run("projsim run a.txtpb --digest");
}

TEST_CASE("an expectation can span seeds, at a percentile or in a share of the runs") {
  const std::string hits = "event: 'hit' seeds: 1000 ";
  const std::string kills = "event: 'kill' seeds: 1000 ";
  for (const auto& [expectation, failure] : std::vector<std::pair<std::string, std::string>>{
           {hits + "percentile: 60 count: 4", ""},
           {hits + "percentile: 60 count: 3",
            "at percentile 60 of 1000 runs, expected 3 hit events"},
           {hits + "percentile: 50 total_damage { min: 100 max: 100 }", ""},
           {hits + "percentile: 5 total_damage { min: 100 }", "but it is 50"},
           {"seeds: 1000 percentile: 10 time_to_kill { max: 0.5 }", ""},
           {"seeds: 1000 percentile: 60 time_to_kill { max: 1 }", "but it is 1.5 s"},
           {"seeds: 1000 percentile: 95 time_to_kill { max: 99 }", "of the runs had no kill"},
           {kills + "share_of_runs { min: 0.86 max: 0.92 }", ""},
           {kills + "share_of_runs { min: 0.95 }", "but holds in 0.8"},
           {kills, "of 1000 runs\n    with --seed "},
           {hits, ""}}) {
    const Outcome outcome = run_over_seeds(expectation);
    CAPTURE(expectation);
    CHECK(outcome.code == (failure.empty() ? 0 : 1));
    CHECK_THAT(outcome.err, has(failure));
  }
}

TEST_CASE("a percentile or a share that cannot be checked is an error") {
  CHECK_THAT(run_over_seeds("percentile: 50").err, has("percentile needs a number of seeds"));
  CHECK_THAT(run_over_seeds("seeds: 9 share_of_runs { min: 90 }").err, has("write 90% as 0.9"));
  CHECK_THAT(run_over_seeds("seeds: 9 share_of_runs { max: 1 }").err, has("can never fail"));
}

}  // namespace
}  // namespace projsim::test
