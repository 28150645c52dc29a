#pragma once

#include "proto/load/build_context.h"

namespace projsim {

/// Adds the solids and actors to the scenario.
void build_bodies(BuildContext& context);

}  // namespace projsim
