#pragma once

#include "proto/load/build_context.h"

namespace projsim {

/// The messages to blame for the parts of a projectile, which may each come from another.
struct Blame {
  const Message& movement;
  const Message& filter;
};

/// `movement` is complete, and `place` is where it was last changed.
Movement build_movement(const v1::Movement& movement, const Place& place, Findings& findings);

/// `shot` has everything that it inherits or is given. Its speed is not part of the type.
ProjectileType build_projectile_type(const v1::Projectile& shot, const Blame& blame,
                                     BuildContext& context);

}  // namespace projsim
