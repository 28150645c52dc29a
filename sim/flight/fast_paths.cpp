#include "sim/flight/fast_paths.h"

#include <projsim/queries.h>

#include "sim/flight/integrator.h"

namespace projsim {
namespace {

/// The bindings here name every member, so a new setting does not compile until it is added to
/// them. Decide then which paths it rules out:
/// - `is_plain`, if the setting acts in a step that hits nothing;
/// - `starts_without_extended_state`, if it needs state from the launch on;
/// - `ends_at_first_contact`, if `ProjectileStepper` or the ending must act on it at a contact;
/// - `hits_any_solid`, if it can keep a projectile from hitting a solid.
FastPaths::OfType fast_paths_for(const ProjectileType& type) {
  const auto& [name, lifetime, max_distance, radius, movement, filter, damage, extra, strike,
               pierce, penetration, ricochet, impact, actor_impact, explosion, proximity, spawns,
               attitude, offset, frozen_poses, actor_margin, pool, trail, effects, callbacks, size,
               lifetime_dice, tether, teleport, cloud, pickup, when_struck, variant,
               rewinds_poses_only] = type;
  const auto& [layers, required_tag, hit_owner, skip_team, ignore, hit_triggers, skip_actors,
               skip_solids, kinds, hit_owner_later, hit_projectiles, use_portals] = filter;
  const auto& [critical_chance, critical_multiplier, miss_chance, damage_per_speed, rounds_up,
               falloff, element, push, reaction, interactor, hit_stop, against] = strike;

  const auto* flying = std::get_if<Flying>(&movement);
  const bool plain = flying != nullptr && is_gravity_only(*flying) &&
                     flying->look_ahead == Fixed{} && !flying->in_water && !counts_distance(type) &&
                     !attitude && !proximity && !tether && !hit_owner_later && !hit_projectiles &&
                     !use_portals && !sticks_in_projectiles(type);
  const bool is_destroyed =
      std::holds_alternative<impacts::Destroy>(impact.kind) &&
      std::holds_alternative<impacts::Destroy>(actor_impact.value_or(impact).kind);
  return {.is_plain = plain,
          .starts_without_extended_state = plain && !pool && lifetime_dice.empty(),
          .ends_at_first_contact = plain && is_destroyed && !pierce && !penetration && !ricochet &&
                                   !explosion && !teleport && spawns.empty() &&
                                   miss_chance == Unit{} && damage_per_speed == Fixed{},
          .hits_any_solid = !skip_solids && layers.empty() && !required_tag && ignore.empty()};
}

}  // namespace

FastPaths::FastPaths(const Scenario& scenario) {
  for (const ProjectileType& type : scenario.projectile_types) {
    types_.push_back(fast_paths_for(type));
    any_sticks_in_projectiles |= sticks_in_projectiles(type);
    any_spawns |= !type.spawns.empty();
    any_hits_projectiles |= type.filter.hit_projectiles;
    const auto* rolling = std::get_if<Rolling>(&type.movement);
    any_sticks |= type.ricochet || (rolling != nullptr && rolling->waits);
    for (const Impact& impact : {type.impact, type.actor_impact.value_or(Impact{})}) {
      any_sticks |= std::holds_alternative<impacts::Stick>(impact.kind) ||
                    std::holds_alternative<impacts::Bounce>(impact.kind);
    }
  }
  for (const Body& body : scenario.bodies) {
    any_voxels |= voxels_of(body) != nullptr;
  }
  for (const Command& command : scenario.timeline) {
    const auto* fire = std::get_if<FireCommand>(&command.action);
    any_numbered |= fire != nullptr && fire->number;
    any_poses |= std::holds_alternative<PoseCommand>(command.action);
  }
}

}  // namespace projsim
