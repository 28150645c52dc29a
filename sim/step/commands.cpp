#include "sim/launchers/muzzle.h"
#include "sim/launchers/numbering.h"
#include "sim/step/phases.h"

namespace projsim {
namespace {

void fire(const Context& context, const FireCommand& command, Birth birth, const Seconds& now) {
  const Launcher& launcher = context.scenario[command.launcher];
  const Fixed time = to_fixed(now);
  if (launcher.owner && !context.state.actors.exists(*launcher.owner)) {
    context.events.push_back(
        {context.now, time, std::nullopt, nullptr, events::NoFire{launcher.name, "owner_killed"}});
    return;
  }

  const ProjectileType& type = context.scenario[command.type];
  const ProjectileId id{launcher.name, context.now, birth.number};
  const auto [position, velocity] = muzzle(command, launcher, context.world, now);
  context.emit(time, id, type, events::Fire{type.name, position, velocity});
  if (!in_range(position)) {
    context.emit(time, id, type, events::End{EndReason::kBounds, position});
    return;
  }
  context.state.projectiles.add({.position = position,
                                 .velocity = velocity,
                                 .origin = position,
                                 .launch_velocity = velocity,
                                 .travelled = {},
                                 .fired = context.now,
                                 .key = hash_of(id),
                                 .type = command.type,
                                 .launcher = command.launcher},
                                birth);
}

}  // namespace

void run_commands(const Context& context, std::span<const std::uint32_t> due) {
  if (due.empty()) {
    return;
  }
  const Seconds now = context.clock.seconds(context.now);
  Numbering numbering(context.scenario, due);
  for (const std::uint32_t index : due) {
    const auto& command = std::get<FireCommand>(context.scenario.timeline[index].action);
    fire(context, command, {index, numbering.next(command)}, now);
  }
}

}  // namespace projsim
