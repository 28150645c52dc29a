// The reasons that the simulator gives for whom an explosion hurt.
#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

TEST_CASE("a blast names the reason for each actor near it, and hurts only those it says") {
  using enum BlastLine::Verdict;
  const std::string text = "world { actors " + ball("open", 1, {3, 0, 0}) + "actors " +
                           ball("hidden", 1, {0, 0, 4}) + "actors " + ball("far", 1, {-7, 0, 0}) +
                           "actors " + ball("high", 1, {0, 4, 0}) + "actors " +
                           ball("remote", 1, {0, 0, -12}) + wall_at(2) + "}" +
                           one_shot("lifetime: 0.01 explosion { radius: 5 damage: 90 height: 2 }");
  Simulation simulation(load(text).scenario);
  simulation.record_debug_shapes();
  std::vector<BlastShape> blasts;
  while (simulation.status() == Status::kRunning) {
    simulation.step();
    const DebugShapes shapes = simulation.debug_shapes();
    blasts.insert(blasts.end(), shapes.blasts.begin(), shapes.blasts.end());
  }
  REQUIRE(blasts.size() == 1);
  std::map<std::string, BlastLine> lines;
  for (const BlastLine& line : blasts[0].lines) {
    lines[simulation.scenario()[line.actor].name] = line;
  }
  CHECK(lines.size() == 4);  // "remote" is beyond twice the radius.
  CHECK(lines.at("open").verdict == kHurt);
  CHECK(lines.at("high").verdict == kAboveOrBelow);
  CHECK(lines.at("far").verdict == kOutOfRange);
  CHECK(std::abs(real(lines.at("far").distance) - 6) < 1e-6);
  CHECK(lines.at("hidden").verdict == kBehindCover);
  CHECK(simulation.scenario()[lines.at("hidden").cover.value_or(lines.at("open").actor)].name ==
        "wall");
  CHECK(std::abs(real(lines.at("hidden").blocked_at.z) - 2) < 1e-3);

  const Played unrecorded(text);
  CHECK(unrecorded.one("splash").field("target") == "open");
  CHECK(unrecorded.digest() == simulation.digest());
}

}  // namespace
}  // namespace projsim::test
