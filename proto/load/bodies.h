#pragma once

#include "proto/load/build_context.h"

namespace projsim {

/// Adds the materials, solids, actors and volumes to the scenario.
void build_bodies(BuildContext& context);

}  // namespace projsim
