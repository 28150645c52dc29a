// Deflects or destroys a projectile that an actor or another projectile strikes in flight. Both
// happen at the tick's time, not partway through a step.
#pragma once

#include "sim/weapons/weapon_context.h"

namespace projsim {

/// Carries out the strike commands of one tick, which share an index of the projectiles.
class Strikes {
 public:
  void strike_nearest(const WeaponContext& context, const StrikeCommand& command);

 private:
  void update_index(const WeaponContext& context);

  std::vector<Projectile*> indexed_;
  Tree tree_;
  /// How many of `Projectiles::new_targets` the index covers. Unset until it is built.
  std::optional<std::size_t> covered_;
};

void intercept(const WeaponContext& context, const Outcome& outcome,
               const Interception& interception);

}  // namespace projsim
