// What commands and processors alike do to an actor, at the tick's own instant.
#pragma once

#include "sim/weapons/weapon_context.h"

namespace projsim {

/// "on" or "off", as events have it.
constexpr std::string_view state_word(bool is_on) { return is_on ? "on" : "off"; }

/// It logs nothing.
void move_actor(const WeaponContext& context, MoveCommand move);

/// By a turn about the world's up that takes `duration`. Unturned, an actor faces +Z; or +Y, if Z
/// is up.
void face(const WeaponContext& context, BodyId actor, const Vec3& point, Tick duration);

/// How far the item's rewind takes its owner back, with the solid that the owner stands on.
Vec3 rewound_ride(const WeaponContext& context, LauncherId item);

/// From the item's owner, or else the item, to where the item's rewind sees `body`.
Vec3 seen_offset(const WeaponContext& context, LauncherId item, BodyId body);

/// The body that `counts` whose nearest point is nearest to the actor's position, within `radius`.
std::optional<BodyId> nearest_to(const WeaponContext& context, BodyId actor, Fixed radius,
                                 const BodyFilter& counts, Fixed rewind = {});

/// With a `shield`, the profile holds only in front of the actor.
void set_profile(const WeaponContext& context, const Author& author, BodyId actor,
                 std::uint32_t profile, const std::optional<Shield>& shield = {});

/// The launcher's stat, or else its owner's; and whose it is. Nothing if neither has it.
struct StatValue {
  BodyOrLauncher holder;
  Fixed value;
};
std::optional<StatValue> find_stat(const WeaponContext& context, LauncherId launcher,
                                   const std::string& name);

/// The holder has a stat of this name.
void set_stat(const WeaponContext& context, Author author, const BodyOrLauncher& holder,
              const std::string& name, Fixed value);

}  // namespace projsim
