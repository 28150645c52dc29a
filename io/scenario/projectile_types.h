#pragma once

#include <functional>

#include "io/scenario/build_context.h"

namespace projsim {

/// Where a field of a projectile was last set, since each may come from another message.
using Blame = std::function<Place(const char* field)>;

Filter build_filter(const v1::Filter& written, const Place& place, BuildContext& context);

/// `shot` has everything that it inherits or is given. Its speed is not part of the type, and
/// its spawns are left to the caller.
ProjectileType build_projectile_type(const v1::Projectile& shot, const Blame& blame,
                                     BuildContext& context);

}  // namespace projsim
