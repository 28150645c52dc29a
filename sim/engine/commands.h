#pragma once

#include <span>

#include "sim/items/runner.h"

namespace projsim {

/// The commands of one tick, in order.
struct Due {
  std::span<const std::uint32_t> planned;  ///< By their places in the timeline.
  std::span<const Command::Action> given;
};

/// Before the step.
void take_poses(const Context& context, Due due);

/// All but the poses.
void run_commands(ItemRunner& runner, Due due);

}  // namespace projsim
