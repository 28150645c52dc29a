// The operations on actors that commands and processors share. Each acts at the tick's own instant.
#pragma once

#include "sim/weapons/weapon_context.h"

namespace projsim {

/// Returns the word that events use for a switch's state.
constexpr std::string_view on_or_off(bool is_on) { return is_on ? "on" : "off"; }

/// Changes an actor's motion. The caller emits any event.
void move_actor(const WeaponContext& context, MoveCommand move);

/// Turns an actor about the world's up axis, over `duration`, to face `point`. An unrotated actor
/// faces +Z, or +Y if Z is up.
void face(const WeaponContext& context, BodyId actor, const Vec3& point, Tick duration);

/// Returns how far the item's rewind moves its owner, by moving the solid that the owner stands on.
Vec3 platform_rewind_offset(const WeaponContext& context, LauncherId item);

/// Sets an actor's damage profile. With a `shield`, the profile holds only in front of the actor.
void set_profile(const WeaponContext& context, const EventSource& author, BodyId actor,
                 std::uint32_t profile, const std::optional<Shield>& shield = {});

struct StatValue {
  BodyOrLauncher holder;
  Fixed value;
};

/// Returns the launcher's stat of this name, or else its owner's. One of them must have it.
StatValue find_stat(const WeaponContext& context, LauncherId launcher, const std::string& name);

/// Sets a stat that `holder` has, and emits the event.
void set_stat(const WeaponContext& context, EventSource author, const BodyOrLauncher& holder,
              const std::string& name, Fixed value);

}  // namespace projsim
