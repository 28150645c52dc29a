// Where the time of a run's steps goes.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>
#include <vector>

namespace projsim {

/// The stages of a step, in the order in which they run.
enum class StepStage : std::uint8_t {
  kPrepare,    ///< Moving actors, indexing the bodies that move, and waking projectiles.
  kIntegrate,  ///< Moving and hashing each projectile as if nothing were in its way.
  kCull,       ///< Finding the bodies near each path.
  kSweep,      ///< Testing each path exactly against those bodies.
  kResolve,    ///< Applying the rules of contacts, steering and timers.
  kApply,      ///< Sorting the outcomes, dealing damage and emitting events.
  kCommands,   ///< Running actions and commands, which includes launching.
  kDigest,     ///< Hashing the events and the rest of the state.
};

inline constexpr std::array<std::string_view, 8> kStepStageNames{
    "prepare", "integrate", "cull", "sweep", "resolve", "apply", "commands", "digest"};

/// The time by the clock in each `StepStage`. With several threads, it is the sum over all of them.
using StageTimes = std::array<std::chrono::nanoseconds, kStepStageNames.size()>;

struct StepProfile {
  StageTimes times{};
  // The rest count each projectile once in each step, by how the step took it.
  std::uint64_t in_cohorts = 0;  ///< Integrated together with the others of its launch.
  std::uint64_t alone = 0;       ///< Integrated by itself.
  std::uint64_t asleep = 0;
  /// Resolved whether or not it met anything, by the index of its type. It may be empty.
  std::vector<std::uint64_t> busy{};
};

}  // namespace projsim
