#pragma once

#include "io/scenario/build_context.h"
#include "io/scenario/load.h"

namespace projsim {

/// Of each material, projectile, launcher, actor type and actor, in that order and then by name.
std::vector<Description> describe_definitions(const BuildContext& context);

}  // namespace projsim
