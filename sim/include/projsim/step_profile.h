// Where the time of a run's steps goes.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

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

/// The time spent in each `StepStage`. With several threads, it is the sum over all of them.
using StepProfile = std::array<std::chrono::nanoseconds, kStepStageNames.size()>;

}  // namespace projsim
