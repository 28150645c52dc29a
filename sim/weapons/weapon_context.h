// What launchers and their actions work on, and the phases of a step that may fire a projectile.
#pragma once

#include <projsim/encoding.h>
#include <projsim/schedule.h>

#include "sim/combat/damage.h"
#include "sim/weapons/items.h"
#include "sim/weapons/muzzle.h"
#include "sim/weapons/pools.h"

namespace projsim {

/// A shot that was aimed, for `Simulation::arcs`.
struct AimedFire {
  ProjectileId id;
  Muzzle muzzle;
  FireCommand fire;
};

/// The step's context, with the state of the launchers.
struct WeaponContext : StepContext {
  Items& items;
  Pools& pools;
  std::vector<AimedFire>& aimed;
  Numbering& numbering;
};

/// Applies them in order of time, launcher name and age; then the lifetimes that are over. Removes
/// the projectiles that have ended.
void apply_outcomes(const WeaponContext& context, std::span<const Outcome> outcomes);

void release_effects(const WeaponContext& context);

/// A projectile as it leaves its launcher or its parent.
struct Launch {
  Shot shot;
  Seconds time;
  Vec3 position;
  Frame frame;  ///< It faces the way that the shot is aimed.
  Vec3 velocity;
  Fixed rewind{};
  bool unreachable = false;
  std::optional<Fixed> charge{};
  Fixed weakness{};
  std::optional<Aim> aim{};  ///< At a point or a body.
};

/// One pull of the trigger.
struct Volley {
  FireCommand fire;
  std::string_view action{};
  std::optional<Fixed> charge{};
  Fixed weakness{};
};

/// Why a launcher can do nothing at all. Empty if it can.
std::string_view why_unusable(const Scenario& scenario, const Actors& actors, const Items& items,
                              LauncherId launcher);

/// False if nothing was fired. An event then says why.
bool fire_volley(const WeaponContext& context, Volley volley);

/// A hitscan shot is resolved whole.
void launch(const WeaponContext& context, const Launch& launch);

/// These two act at the tick's own instant, and may remove a projectile.
void strike_nearest(const WeaponContext& context, const StrikeCommand& command);
void intercept(const WeaponContext& context, const Outcome& outcome,
               const Interception& interception);

}  // namespace projsim
