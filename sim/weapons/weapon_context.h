// The context that launchers work in, and the parts of a step that may fire a projectile.
#pragma once

#include <projsim/encoding.h>
#include <projsim/schedule.h>

#include "sim/combat/combat.h"
#include "sim/weapons/items.h"
#include "sim/weapons/muzzle.h"
#include "sim/weapons/pools.h"

namespace projsim {

/// A shot that was aimed, kept for `Simulation::arcs`.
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

/// Applies the outcomes in order of time, launcher name and age, with expired lifetimes last.
/// Removes the projectiles that have ended.
void apply_outcomes(const WeaponContext& context, std::span<const Outcome> outcomes);

/// Ends the surface effects whose time is up.
void release_effects(const WeaponContext& context);

/// Returns a projectile's key, which seeds its random numbers and enters its state hash.
std::uint64_t hash_of(const ProjectileId& id);

/// The inverse of `as_fixed`. Any fraction is dropped.
constexpr std::uint32_t to_count(Fixed value) {
  return static_cast<std::uint32_t>(value.raw >> Fixed::kFractionBits);
}

/// A projectile as it leaves its launcher or its parent.
struct Launch {
  Shot shot;
  Seconds time;
  Vec3 position;
  Frame frame;  ///< Faces the way that the shot is aimed.
  Vec3 velocity;
  Fixed rewind{};
  bool unreachable = false;
  std::optional<Fixed> charge{};
  Fixed weakness{};
  std::optional<Aim> aim{};  ///< The target is a point or a body, never `Aim::Owners`.
};

/// One pull of the trigger.
struct Volley {
  FireCommand fire;
  std::string_view action{};
  std::optional<Fixed> charge{};
  Fixed weakness{};
};

/// Returns why a launcher can do nothing at all, or "" if it is usable.
std::string_view why_unusable(const Scenario& scenario, const Actors& actors, const Items& items,
                              LauncherId launcher);

/// Returns false if nothing was fired, after emitting an event that says why.
bool fire_volley(const WeaponContext& context, Volley volley);

/// Puts a projectile in flight. A hitscan shot is resolved completely before this returns.
void launch(const WeaponContext& context, const Launch& launch);

/// These two strike a projectile at the tick's own instant, and may remove it.
void strike_nearest(const WeaponContext& context, const StrikeCommand& command);
void intercept(const WeaponContext& context, const Outcome& outcome,
               const Interception& interception);

}  // namespace projsim
