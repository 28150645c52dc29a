#include "sim/launchers/numbering.h"
#include "sim/step/phases.h"

namespace projsim {
namespace {

/// Where a shot starts, and which way it faces before any aim.
struct Muzzle {
  Vec3 position;
  Frame frame;
  Vec3 offset{};
};

Muzzle muzzle_of(const FireCommand& fire, const World& world, const Seconds& time) {
  const Scenario& scenario = world.scenario();
  const Launcher& launcher = scenario[fire.launcher];
  const ProjectileType& type = scenario[fire.type];
  const Pose owner = launcher.owner ? world.pose_of(*launcher.owner, time) : Pose{};
  Muzzle muzzle{fire.position ? *fire.position : owner.to_parent(launcher.position),
                {fire.direction ? *fire.direction : owner.rotation.apply(launcher.direction), {}}};
  // Most shots have no use for the rest of the frame, which takes a square root.
  if (type.offset != Vec3{} || type.attitude) {
    muzzle.frame = Frame::looking(muzzle.frame.forward, owner.rotation.apply(scenario.up));
    muzzle.offset = muzzle.frame.apply(type.offset);
    muzzle.position = muzzle.position + muzzle.offset;
  }
  return muzzle;
}

void run(const Context& context, const FireCommand& command, std::uint32_t index,
         Numbering& numbering) {
  const Launcher& launcher = context.scenario[command.launcher];
  const Seconds now = context.clock.seconds(context.now);
  const ProjectileId id{launcher.name, context.now, numbering.next(command)};
  if (launcher.owner && !context.state.actors.is_alive(*launcher.owner)) {
    context.events.push_back({context.now, to_fixed(now), std::nullopt, nullptr,
                              events::NoFire{launcher.name, "owner_killed"}});
    return;
  }
  const Shot shot{id, index, command.type, command.launcher, hash_of(id)};
  auto [position, frame, offset] = muzzle_of(command, context.world, now);
  position = short_of_walls(context, shot, now, position - offset, position);
  bool unreachable = false;
  if (command.aim) {
    const AimedShot aimed = aim_command(command, context.now, context.world, context.clock);
    frame = Frame::looking(aimed.direction, context.scenario.up);
    unreachable = aimed.miss != Fixed{};
  }
  launch(context,
         {shot, now, position, frame, frame.forward * command.speed, command.rewind, unreachable});
}

void run(const Context& context, const ProfileCommand& command, std::uint32_t /*index*/,
         Numbering& /*numbering*/) {
  Actors& actors = context.state.actors;
  Actors::Changes changes = actors.changes_of(command.actor);
  if (changes.profile == command.profile || !actors.is_alive(command.actor)) {
    return;
  }
  changes.profile = command.profile;
  actors.change(command.actor, std::move(changes));
  context.events.push_back(
      {context.now, to_fixed(context.clock.seconds(context.now)), std::nullopt, nullptr,
       events::Profile{context.scenario[command.actor].name, actors.profile(command.actor)->name}});
}

}  // namespace

AimedShot aim_command(const FireCommand& command, Tick tick, const World& world,
                      const Clock& clock) {
  const Scenario& scenario = world.scenario();
  const ProjectileType& type = scenario[command.type];
  const Seconds now = clock.seconds(tick);
  const auto target = [&](const Seconds& later) {
    const auto* body = std::get_if<BodyId>(&command.aim->target);
    if (body == nullptr) {
      return std::get<Vec3>(command.aim->target);
    }
    const Sight sight = Sight::instant(narrow<Seconds::kBits>(now + later), command.rewind);
    return world.pose_of(*body, sight.of(scenario[*body]).end).position;
  };
  const auto own_speed = [](const auto& movement) {
    if constexpr (requires { movement.speed; }) {
      return movement.speed;
    } else {
      return Fixed{};
    }
  };
  const Fixed speed = std::visit(own_speed, type.movement);
  return solve_aim({type, speed != Fixed{} ? speed : command.speed,
                    muzzle_of(command, world, now).position, target, command.aim->high_arc},
                   scenario, clock);
}

void run_commands(const Context& context, std::span<const std::uint32_t> due) {
  if (due.empty()) {
    return;
  }
  Numbering numbering(context.scenario, due);
  for (const std::uint32_t index : due) {
    std::visit([&](const auto& command) { run(context, command, index, numbering); },
               context.scenario.timeline[index].action);
  }
}

}  // namespace projsim
