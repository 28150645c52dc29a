#include "sim/runtime/commands.h"

#include "sim/weapons/gun.h"
#include "sim/weapons/strikes.h"

namespace projsim {
namespace {

template <class... Kinds>
bool is_any_of(const Command::Action& command) {
  return (std::holds_alternative<Kinds>(command) || ...);
}

/// A body that is dead, removed or not yet spawned obeys only the commands that are listed here.
bool is_ignored(const Command::Action& command, const Actors& actors) {
  const BodyOrLauncher subject = subject_of(command);
  const auto* actor = std::get_if<BodyId>(&subject);
  if (actor != nullptr && actors.needs_creating(*actor)) {
    return !std::holds_alternative<CreateCommand>(command);
  }
  return actor != nullptr &&
         (!actors.is_alive(*actor) || actors.presence(*actor) == Presence::kAway) &&
         !is_any_of<SpawnCommand, SwitchCommand, ProfileCommand, LabelCommand, CreateCommand,
                    DestroyCommand>(command);
}

void for_each_due(const Scenario& scenario, const DueCommands& due, const auto& visit) {
  for (const std::uint32_t index : due.from_timeline) {
    prefetch_after(scenario.timeline, index, 4);
    visit(scenario.timeline[index].action);
  }
  for (const std::size_t place : due.order) {
    visit(due.given[place]);
  }
}

/// Records the actor if `command` is a spawn or an instant move. A later pose in that tick is then
/// instant too, or a game that sets poses in every tick would sweep the actor across the gap.
void record_teleport(const Command::Action& command, std::set<BodyId>& teleported) {
  const auto* move = std::get_if<MoveCommand>(&command);
  if (const auto* spawn = std::get_if<SpawnCommand>(&command)) {
    teleported.insert(spawn->actor);
  } else if (const auto* create = std::get_if<CreateCommand>(&command)) {
    teleported.insert(create->body);
  } else if (move != nullptr && move->position && move->duration == Tick{}) {
    teleported.insert(move->actor);
  }
}

/// Throws `Overspend` before any memory is taken if the tick's volleys would exceed the budget.
void check_volley_budget(const WeaponContext& context, const DueCommands& due) {
  if (std::uint64_t{due.from_timeline.size()} * limits::kCount <=
      context.scenario.budget.live_projectiles) {
    return;
  }
  std::uint64_t count = 0;
  for_each_due(context.scenario, due, [&](const Command::Action& command) {
    const auto* fire = std::get_if<FireCommand>(&command);
    count += fire != nullptr ? count_of(*fire, context.scenario) : 0;
  });
  context.budget.check_live_count(count);
}

void start_animation(const WeaponContext& context, BodyId body) {
  if (const std::optional<Actor>& actor = context.scenario[body].actor; actor && actor->animation) {
    animate(context, body, *actor->animation, std::nullopt);
  }
}

/// Has an `operator()` for each kind of command.
struct CommandExecutor {
  ItemRunner& runner;
  const WeaponContext& context;
  const std::set<BodyId>& teleported;
  Strikes& strikes;

  void operator()(const FireCommand& command) const { fire_volley(context, {command}); }

  void operator()(const ProfileCommand& command) const {
    set_profile(context, {}, command.actor, command.profile);
  }

  void operator()(const InputCommand& command) const {
    const bool is_trigger =
        command.action.empty() && context.scenario[command.launcher].rounds_per_minute;
    switch (command.kind) {
      case InputCommand::Kind::kPress:
        is_trigger ? pull_trigger(context, command.launcher)
                   : runner.press(command.launcher, command.action);
        break;
      case InputCommand::Kind::kRelease:
        is_trigger ? release_trigger(context, command.launcher)
                   : runner.release(command.launcher, command.action);
        break;
      case InputCommand::Kind::kInterrupt:
        runner.interrupt(command.launcher, "interrupted", [&](const Action& action) {
          return command.action.empty() || action.name == command.action;
        });
        break;
    }
  }

  void operator()(const EquipCommand& command) const {
    command.holsters ? runner.holster(command.launcher) : runner.equip(command.launcher);
  }

  void operator()(const SwapCommand& command) const {
    runner.swap_set(command.launcher, command.set);
  }

  void operator()(const SpawnCommand& command) const {
    const Body& body = context.scenario[command.actor];
    despawn(command.actor);
    const Body motion{.name = body.name,
                      .position = command.position.value_or(body.position),
                      .rotation = command.rotation.value_or(body.rotation),
                      .velocity = body.velocity,
                      .keyframes = command.position || command.rotation ? std::vector<Keyframe>()
                                                                        : body.keyframes,
                      .loops = body.loops,
                      .strafe = body.strafe};
    context.actors.spawn(command.actor, starting_now(motion));
    if (!body.actor->animation && context.world.skeleton_of(command.actor) != nullptr) {
      pose_hitboxes(context, command.actor, {});
    }
    finish_spawn(command.actor);
  }

  void operator()(const CreateCommand& command) const {
    const Body& body = context.scenario[command.body];
    if (body.has_motion()) {
      context.actors.spawn(command.body, starting_now(body));
    }
    context.actors.change(command.body, [&](Actors::Changes& changes) {
      changes.overrides = {.presence = Presence::kOn,
                           .spawned = to_fixed(context.instant()),
                           .team = command.team,
                           .layer = command.layer};
    });
    finish_spawn(command.body);
  }

  void operator()(const DestroyCommand& command) const {
    if (context.actors.changes_of(command.body).overrides.is_destroyed) {
      return;
    }
    emit(events::Remove{context.name_of(command.body)});
    despawn(command.body);
    runner.reset_items_of(command.body);
    if (context.scenario[command.body].is_created) {
      for (const Launcher& launcher : context.scenario.launchers) {
        if (launcher.owner == command.body) {
          context.pools.drop_those_of(launcher.name);
        }
      }
    }
    context.actors.change(command.body, [](Actors::Changes& changes) {
      changes.overrides.is_destroyed = true;
      changes.overrides.aim_target = AimTarget{};  // So that it keeps no other body remembered.
    });
  }

  void operator()(const LabelCommand& command) const {
    if (context.actors.changes_of(command.body).overrides.is_destroyed) {
      return;
    }
    context.actors.change(command.body, [&](Actors::Changes& changes) {
      changes.overrides.team = command.team ? command.team : changes.overrides.team;
      changes.overrides.layer = command.layer ? command.layer : changes.overrides.layer;
    });
    if (command.team) {
      emit(events::SetTeam{context.name_of(command.body), *command.team});
    }
    if (command.layer) {
      emit(events::SetLayer{context.name_of(command.body), *command.layer});
    }
  }

  void operator()(const DamageCommand& command) const {
    const Fixed damage =
        damage_taken(profile_against(context, command.actor, {}), command.element, command.amount);
    const auto element =
        command.element.empty() ? std::nullopt : std::optional<std::string_view>(command.element);
    deal_damage(
        context, [&](const Event::Details& details) { emit(details); }, command.actor, damage,
        [&](Fixed dealt, std::optional<Fixed> health) {
          return events::Damage{context.name_of(command.actor), dealt, health, element};
        });
  }

  void operator()(const EndCommand& command) const {
    const ProjectileId id{context.scenario[command.launcher].name, command.fired, command.number,
                          command.lineage};
    if (Projectile* projectile = context.projectiles.find(handle_of(id))) {
      context.world.prepare({context.instant(), context.instant()});
      end_projectile(context, *projectile,
                     command.detonates ? EndReason::kDetonated : EndReason::kRemoved);
    }
  }

  void operator()(const MoveCommand& command) const {
    move_actor(context, command);
    const auto degrees =
        command.rotation ? std::optional(degrees_of(*command.rotation)) : std::nullopt;
    const Fixed seconds = to_fixed(context.clock.seconds(command.duration));
    emit(events::Move{context.name_of(command.actor), command.position, degrees, command.velocity,
                      command.duration != Tick{} ? std::optional(seconds) : std::nullopt});
  }

  void operator()(const AimCommand& command) const {
    context.actors.change(command.actor, [&](Actors::Changes& changes) {
      changes.overrides.aim_target = {command.target, command.point};
    });
    const auto name =
        command.target ? std::optional(context.name_of(*command.target)) : std::nullopt;
    emit(events::Aim{context.name_of(command.actor), name, command.point});
    if (const auto [target, point] = context.actors.aim_target(command.actor);
        command.turns && (target || point)) {
      face(context, command.actor, target ? context.position_of(*target) : *point, {});
    }
  }

  void operator()(const HealCommand& command) const {
    if (const std::optional<Fixed> before = context.actors.health(command.actor)) {
      const Fixed after =
          std::min(*before + command.amount, *context.scenario[command.actor].actor->health);
      context.actors.deal(command.actor, *before - after);
      emit(events::Heal{context.name_of(command.actor), after - *before, after});
    }
  }

  void operator()(const RemoveCommand& command) const {
    emit(events::Remove{context.name_of(command.actor)});
    despawn(command.actor);
  }

  void operator()(const SwitchCommand& command) const {
    std::holds_alternative<BodyId>(command.subject) ? runner.switch_body({}, command)
                                                    : runner.switch_launcher(command);
  }

  void operator()(const StateCommand& command) const {
    const Actor& actor = *context.scenario[command.actor].actor;
    const BodyOverrides before = context.actors.changes_of(command.actor).overrides;
    context.actors.change(command.actor, [&](Actors::Changes& changes) {
      changes.overrides.state = command.state ? command.state : before.state;
      changes.overrides.stance = command.stance ? command.stance : before.stance;
    });
    emit(events::SetState{context.name_of(command.actor), command.state, command.stance});
    if (command.state && command.state != before.state.value_or(actor.state)) {
      runner.notify_items_of(command.actor, Hook::kOwnerState);
    }
    if (command.stance && command.stance != before.stance.value_or(actor.stance)) {
      runner.notify_items_of(command.actor, Hook::kOwnerStance);
    }
  }

  void operator()(const StatCommand& command) const {
    set_stat(context, {}, command.subject, command.name, command.value);
  }

  void operator()(const StrikeCommand& command) const {
    if (context.actors.is_in_play(command.actor)) {
      strikes.strike_nearest(context, command);
    }
  }

  void operator()(const PoseCommand& pose) const {
    if (!teleported.contains(pose.actor)) {
      return;
    }
    move_actor(context, {pose.actor, pose.position, pose.rotation, pose.velocity});
    if (!pose.hitboxes.empty()) {
      pose_hitboxes(context, pose.actor, pose.hitboxes);
    }
  }

  void operator()(const AnimateCommand& command) const {
    const bool is_new =
        context.actors.changes_of(command.actor).overrides.spawned == to_fixed(context.instant());
    animate(context, command.actor, command.animation,
            is_new ? std::nullopt : std::optional(command.fade));
  }

  void emit(const Event::Details& details) const { context.emit({}, details); }

  Track starting_now(const Body& body) const {
    return Track::starting_at(to_fixed(context.instant()), body, context.scenario.seed);
  }

  void finish_spawn(BodyId body) const {
    start_animation(context, body);
    context.world.invalidate_index();
    emit(events::Spawn{context.name_of(body), context.position_of(body)});
    runner.reset_items_of(body);
    runner.notify_items_of(body, Hook::kWake);
  }

  void despawn(BodyId actor) const {
    context.actors.change(
        actor, [](Actors::Changes& changes) { changes.overrides.presence = Presence::kAway; });
    runner.interrupt_items_of(actor);
    runner.run_queue();
    release_stuck_in(context, actor);
  }
};

}  // namespace

void start_animations(const WeaponContext& context) {
  for (std::uint32_t index = 0; index < context.scenario.bodies.size(); ++index) {
    if (context.actors.may_exist(BodyId{index})) {
      start_animation(context, BodyId{index});
    }
  }
}

void apply_poses(const WeaponContext& context, const DueCommands& due) {
  std::set<BodyId> teleported;
  std::map<BodyId, MoveCommand> poses;
  for_each_due(context.scenario, due, [&](const Command::Action& command) {
    record_teleport(command, teleported);
    if (const auto* pose = std::get_if<PoseCommand>(&command);
        pose != nullptr && !teleported.contains(pose->actor) &&
        !is_ignored(command, context.actors)) {
      if (!pose->hitboxes.empty()) {
        pose_hitboxes(context, pose->actor, pose->hitboxes);
      }
      auto& [actor, position, rotation, velocity, duration] = poses[pose->actor];
      position = pose->position ? pose->position : position;
      rotation = pose->rotation ? pose->rotation : rotation;
      velocity = pose->velocity ? pose->velocity : velocity;
    }
  });

  WeaponContext before = context;
  before.now = std::max(context.now - Tick{1}, Tick{});
  for (const auto& [actor, pose] : poses) {
    // A move's velocity starts when the actor reaches the position, or at once if there is none.
    if (pose.position || pose.rotation) {
      move_actor(before, {actor, pose.position, pose.rotation,
                          pose.position ? pose.velocity : std::nullopt, context.now - before.now});
    }
    if (pose.velocity && !pose.position) {
      move_actor(context, {.actor = actor, .velocity = pose.velocity});
    }
  }
}

void run_commands(ItemRunner& runner, const DueCommands& due) {
  const WeaponContext& context = runner.context();
  check_volley_budget(context, due);
  std::set<BodyId> teleported;
  Strikes strikes;
  for_each_due(context.scenario, due, [&](const Command::Action& command) {
    record_teleport(command, teleported);
    if (!is_ignored(command, context.actors)) {
      std::visit(CommandExecutor{runner, context, teleported, strikes}, command);
    }
    runner.run_queue();
  });
}

}  // namespace projsim
