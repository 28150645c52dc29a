#include "sim/runtime/debug_shapes.h"

namespace projsim {

DebugShapes lasting_shapes(const WeaponContext& context, const ActionTable& action_table) {
  DebugShapes shapes;
  for (const Projectile* projectile : context.projectiles.in_order_of_id()) {
    const ProjectileType& type = context.scenario[projectile->shot.type];
    const ExtendedState& state = projectile->state();
    const Flight flight = context.projectiles.flight_of(*projectile);
    if (type.cloud && state.is_held()) {
      const Tick age = context.now - state.cloud_start;
      shapes.clouds.push_back({projectile->shot.id, flight.position,
                               cloud_radius(*type.cloud, age, state.cloud_loss, context.clock),
                               type.cloud->height, age >= type.cloud->delay});
    }
    const bool is_timed = type.explosion && !type.explosion->only_on_impact;
    if (type.proximity || is_timed) {
      shapes.fuses.push_back(
          {projectile->shot.id, type.proximity ? type.proximity->radius : Fixed{},
           type.proximity && context.now - flight.fired >= type.proximity->arming,
           is_timed ? std::optional(deadline_of(type, flight, state)) : std::nullopt});
    }
  }
  for (const auto& [name, entry] : context.items.changed()) {
    if (entry.item.playing) {
      const CompiledAction& action =
          action_table.action(entry.launcher, entry.item.playing->action);
      if (action.definition.trigger) {
        shapes.blades.push_back(blade_shape_of(context, entry.launcher, action));
      }
    }
  }
  for (const auto& [body, changes] : context.actors.changed()) {
    if (changes.shield && context.actors.is_in_play(body)) {
      shapes.shields.push_back({body, {changes.shield->arc}});
    }
  }
  return shapes;
}

}  // namespace projsim
