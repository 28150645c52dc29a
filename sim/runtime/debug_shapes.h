// Gathers the shapes of `Simulation::debug_shapes` from the state.
#pragma once

#include <projsim/debug_shapes.h>

#include "sim/weapons/actions/runner.h"

namespace projsim {

/// Returns every shape but the blasts, as it is after the tick `context.now`.
DebugShapes lasting_shapes(const WeaponContext& context, const ActionTable& action_table);

}  // namespace projsim
