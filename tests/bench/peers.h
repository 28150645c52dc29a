// Other engines, at the same work. They log nothing and hash nothing, and work in floats on one
// thread. Their set-up is timed from when their faces are ready.
#pragma once

#include <numbers>

#include "tests/bench/timing.h"
#include "tests/bench/workloads.h"

namespace projsim::bench {

enum class Rays : std::uint8_t { kSingle, kPackets, kStream };

/// Every shot must be a `Round::kBullet`.
/// The default tree is quicker to build, and slower to search.
enum class EmbreeTree : std::uint8_t { kBest, kDefault };
Run run_embree(const Workload& work, Rays rays, EmbreeTree tree = EmbreeTree::kBest);

/// Whether crates and hitboxes are convex shapes, or triangles.
enum class Solids : std::uint8_t { kBoxes, kMeshes };

/// Only boxes can be penetrated.
Run run_bullet(const Workload& work, Solids solids);

inline constexpr float kStep = 1.0F / kTickRate;
/// What gravity adds to the velocity in a step.
inline constexpr float kFall = static_cast<float>(kGravity) * kStep;

inline float radians(double degrees) {
  return static_cast<float>(degrees * std::numbers::pi / 180);
}

/// Times a peer's ticks. `step(live, tally)` moves each `Flight`, and removes those that end.
/// `pose(seconds)` puts the rigs where they were then.
template <class Flight>
void time_ticks(const Workload& work, Run& run, auto pose, auto step) {
  const std::vector<Flight> shots(work.shots.begin(), work.shots.end());
  std::vector<Flight> live;
  live.reserve(shots.size());
  const Stopwatch watch;
  std::size_t fired = 0;
  for (int tick = 0; fired < shots.size() || !live.empty(); ++tick) {
    if (!work.rigs.empty()) {
      pose(1.0 * tick / kTickRate - work.rewind);
    }
    run.tally.projectile_ticks += live.size();
    step(live, run.tally);
    for (; fired < shots.size() && work.shots[fired].tick == tick; ++fired) {
      live.push_back(shots[fired]);
    }
  }
  run.steps = watch.seconds();
}

}  // namespace projsim::bench
