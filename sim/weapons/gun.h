// What makes a launcher a gun: a trigger with a rate of fire, reloading, recoil and bloom.
#pragma once

#include "sim/weapons/weapon_context.h"

namespace projsim {

/// Holds down the trigger, and fires any round that is due at once.
void pull_trigger(const WeaponContext& context, LauncherId id);
/// Lets go of the trigger. A burst that has started is still finished.
void release_trigger(const WeaponContext& context, LauncherId id);

/// Finishes the reloads that are due. This comes before a tick's commands.
void finish_reloads(const WeaponContext& context);
/// Fires the rounds that held triggers have due. This comes after a tick's commands.
void fire_held_triggers(const WeaponContext& context);
/// Returns the tick at which a gun next fires or finishes a reload, which may be in the past.
std::optional<Tick> next_gun_deadline(const Launcher& launcher, const GunState& gun,
                                      const Actors& actors);

/// Returns the recoil and the bloom that the launcher has now, after their recovery.
Kick kick_of(const WeaponContext& context, LauncherId id);
/// Adds the recoil and the bloom of `shot`, and sets the time of the launcher's next round.
void after_round(const WeaponContext& context, LauncherId id, const ProjectileId& shot);

}  // namespace projsim
