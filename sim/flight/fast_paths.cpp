#include "sim/flight/fast_paths.h"

#include <projsim/queries.h>

#include "sim/flight/traits.h"

namespace projsim {
namespace {

bool ends_at_first_contact(const ProjectileType& type) {
  const auto destroys = [](const Impact& impact) {
    return std::holds_alternative<impacts::Destroy>(impact.kind);
  };
  return destroys(type.impact) && destroys(type.actor_impact.value_or(type.impact)) &&
         !type.pierce && !type.penetration && !type.ricochet && !type.explosion && !type.teleport &&
         type.spawns.empty() && type.strike.miss_chance == Unit{} &&
         type.strike.damage_per_speed == Fixed{};
}

bool hits_any_solid(const Filter& filter) {
  return !filter.skip_solids && filter.layers.empty() && !filter.required_tag &&
         filter.ignore.empty();
}

}  // namespace

FastPaths::FastPaths(const Scenario& scenario) {
  for (const ProjectileType& type : scenario.projectile_types) {
    const bool plain = is_plain(type) && !sticks_in_projectiles(type);
    types_.push_back({.is_plain = plain,
                      .starts_bare = plain && !type.pool && type.lifetime_dice.empty(),
                      .ends_at_first_contact = plain && ends_at_first_contact(type),
                      .hits_any_solid = hits_any_solid(type.filter)});
    any_sticks_in_projectiles = any_sticks_in_projectiles || sticks_in_projectiles(type);
    any_spawns = any_spawns || !type.spawns.empty();
    any_hits_projectiles = any_hits_projectiles || type.filter.hit_projectiles;
    const auto* rolling = std::get_if<Rolling>(&type.movement);
    any_sticks = any_sticks || type.ricochet || (rolling != nullptr && rolling->waits);
    for (const Impact& impact : {type.impact, type.actor_impact.value_or(Impact{})}) {
      any_sticks = any_sticks || std::holds_alternative<impacts::Stick>(impact.kind) ||
                   std::holds_alternative<impacts::Bounce>(impact.kind);
    }
  }
  for (const Body& body : scenario.bodies) {
    solids_.push_back(!body.actor && !body.volume);
    any_voxels = any_voxels || voxels_of(body) != nullptr;
  }
  for (const Command& command : scenario.timeline) {
    const auto* fire = std::get_if<FireCommand>(&command.action);
    any_numbered = any_numbered || (fire != nullptr && fire->number);
    any_poses = any_poses || std::holds_alternative<PoseCommand>(command.action);
  }
}

}  // namespace projsim
