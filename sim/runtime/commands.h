#pragma once

#include <span>

#include "sim/weapons/actions/runner.h"

namespace projsim {

/// The commands of one tick, in order.
struct Due {
  std::span<const std::uint32_t> planned;  ///< By their places in the timeline.
  std::span<const Command::Action> given;
  std::vector<std::size_t> order;  ///< Of those.
};

/// Before the step. It leaves a pose that follows a jump of the same actor.
void take_poses(const WeaponContext& context, const Due& due);

/// All the others.
void run_commands(ItemRunner& runner, const Due& due);

}  // namespace projsim
