#include "sim/runtime/commands.h"

#include <map>
#include <set>

namespace projsim {
namespace {

/// A command for an actor that is dead, or is yet to be spawned, does nothing.
bool takes_commands(const Actors& actors, BodyId actor) {
  return actors.is_alive(actor) && actors.presence(actor) != Presence::kAway;
}

void for_each_due(const Scenario& scenario, const Due& due, const auto& visit) {
  for (const std::uint32_t index : due.from_timeline) {
    prefetch_after(scenario.timeline, index, 4);
    visit(scenario.timeline[index].action);
  }
  for (const std::size_t place : due.order) {
    visit(due.given[place]);
  }
}

/// Tracks the actors that a spawn or an instant move has teleported in this tick. Such an actor is
/// not swept to its pose, or a game that poses it in every tick would drag it across the gap.
class Teleports {
 public:
  void note(const Command::Action& command) {
    const auto* move = std::get_if<MoveCommand>(&command);
    if (const auto* spawn = std::get_if<SpawnCommand>(&command)) {
      actors_.insert(spawn->actor);
    } else if (move != nullptr && move->position && move->duration == Tick{}) {
      actors_.insert(move->actor);
    }
  }

  bool has(BodyId actor) const { return actors_.contains(actor); }

 private:
  std::set<BodyId> actors_;
};

/// Throws `Overspend` before any memory is taken if the tick's volleys would pass the budget.
void check_volley_budget(const WeaponContext& context, const Due& due) {
  if (std::uint64_t{due.from_timeline.size()} * limits::kCount <=
      context.scenario.budget.live_projectiles) {
    return;
  }
  std::uint64_t count = 0;
  for_each_due(context.scenario, due, [&](const Command::Action& command) {
    const auto* fire = std::get_if<FireCommand>(&command);
    count += fire != nullptr ? count_of(*fire, context.scenario) : 0;
  });
  context.budget.foresee(count);
}

class CommandExecutor {
 public:
  CommandExecutor(ItemRunner& runner, const Teleports& teleports)
      : runner_(runner),
        teleports_(teleports),
        context_(runner.context()),
        actors_(context_.actors) {}

  void operator()(const FireCommand& command) const { fire_volley(context_, {command}); }

  void operator()(const ProfileCommand& command) const {
    set_profile(context_, {}, command.actor, command.profile);
  }

  void operator()(const InputCommand& command) const {
    switch (command.kind) {
      case InputCommand::Kind::kPress:
        runner_.press(command.launcher, command.action);
        break;
      case InputCommand::Kind::kRelease:
        runner_.release(command.launcher, command.action);
        break;
      case InputCommand::Kind::kInterrupt:
        runner_.interrupt(command.launcher, "interrupted", [&](const Action& action) {
          return command.action.empty() || action.name == command.action;
        });
        break;
    }
  }

  void operator()(const EquipCommand& command) const {
    command.holsters ? runner_.holster(command.launcher) : runner_.equip(command.launcher);
  }

  void operator()(const SwapCommand& command) const {
    runner_.swap_set(command.launcher, command.set);
  }

  void operator()(const SpawnCommand& command) const {
    const Body& body = context_.scenario[command.actor];
    despawn(command.actor);
    const Body motion{.position = command.position.value_or(body.position),
                      .rotation = command.rotation.value_or(body.rotation),
                      .velocity = body.velocity,
                      .keyframes = command.position || command.rotation ? std::vector<Keyframe>()
                                                                        : body.keyframes};
    actors_.spawn(command.actor, Track::starting_at(to_fixed(context_.instant()), motion));
    context_.world.forget_preparation();
    emit(events::Spawn{body.name,
                       context_.world.pose_of(command.actor, context_.instant()).position});
    runner_.reset_items_of(command.actor);
  }

  void operator()(const MoveCommand& command) const {
    if (accepts(command.actor)) {
      move_actor(context_, command);
      emit(events::Move{
          name_of(command.actor), command.position,
          command.rotation ? std::optional(degrees_of(*command.rotation)) : std::nullopt,
          command.velocity,
          command.duration != Tick{}
              ? std::optional(to_fixed(context_.clock.seconds(command.duration)))
              : std::nullopt});
    }
  }

  void operator()(const AimCommand& command) const {
    if (!accepts(command.actor)) {
      return;
    }
    actors_.change(command.actor, [&](Actors::Changes& changes) {
      changes.overrides.aim_target = {command.target, command.point};
    });
    emit(events::Aim{name_of(command.actor),
                     command.target ? std::optional(name_of(*command.target)) : std::nullopt,
                     command.point});
    if (const auto [target, point] = actors_.aim_target(command.actor);
        command.turns && (target || point)) {
      face(context_, command.actor,
           target ? context_.world.pose_of(*target, context_.instant()).position : *point, {});
    }
  }

  void operator()(const HealCommand& command) const {
    const std::optional<Fixed> before = actors_.health(command.actor);
    if (before && accepts(command.actor)) {
      const Fixed after =
          std::min(*before + command.amount, *context_.scenario[command.actor].actor->health);
      actors_.deal(command.actor, *before - after);
      emit(events::Heal{name_of(command.actor), after - *before, after});
    }
  }

  void operator()(const RemoveCommand& command) const {
    if (accepts(command.actor)) {
      emit(events::Remove{name_of(command.actor)});
      despawn(command.actor);
    }
  }

  void operator()(const SwitchCommand& command) const {
    std::holds_alternative<BodyId>(command.subject) ? runner_.switch_body({}, command)
                                                    : runner_.switch_launcher(command);
  }

  void operator()(const StateCommand& command) const {
    if (!accepts(command.actor)) {
      return;
    }
    const Actor& actor = *context_.scenario[command.actor].actor;
    const BodyOverrides before = actors_.changes_of(command.actor).overrides;
    actors_.change(command.actor, [&](Actors::Changes& changes) {
      changes.overrides.state = command.state ? command.state : before.state;
      changes.overrides.stance = command.stance ? command.stance : before.stance;
    });
    emit(events::SetState{name_of(command.actor), command.state, command.stance});
    if (command.state && command.state != before.state.value_or(actor.state)) {
      runner_.notify_items_of(command.actor, Hook::kOwnerState);
    }
    if (command.stance && command.stance != before.stance.value_or(actor.stance)) {
      runner_.notify_items_of(command.actor, Hook::kOwnerStance);
    }
  }

  void operator()(const StatCommand& command) const {
    if (const auto* actor = std::get_if<BodyId>(&command.subject);
        actor == nullptr || accepts(*actor)) {
      set_stat(context_, {}, command.subject, command.name, command.value);
    }
  }

  void operator()(const StrikeCommand& command) const {
    if (actors_.is_in_play(command.actor)) {
      strike_nearest(context_, command);
    }
  }

  void operator()(const PoseCommand& pose) const {
    if (teleports_.has(pose.actor) && accepts(pose.actor)) {
      move_actor(context_, {pose.actor, pose.position, pose.rotation, pose.velocity});
    }
  }

 private:
  void emit(const Event::Details& details) const { context_.emit({}, details); }
  std::string_view name_of(BodyId body) const { return context_.scenario[body].name; }
  bool accepts(BodyId actor) const { return takes_commands(actors_, actor); }

  void despawn(BodyId actor) const {
    actors_.change(actor,
                   [](Actors::Changes& changes) { changes.overrides.presence = Presence::kAway; });
    runner_.interrupt_items_of(actor);
    runner_.run_queue();
    release_stuck_in(context_, actor);
  }

  ItemRunner& runner_;
  const Teleports& teleports_;
  const WeaponContext& context_;
  Actors& actors_;
};

}  // namespace

void apply_poses(const WeaponContext& context, const Due& due) {
  if (!context.fast_paths.any_poses && due.given.empty()) {
    return;
  }
  Teleports teleports;
  std::map<BodyId, PoseCommand> poses;
  for_each_due(context.scenario, due, [&](const Command::Action& command) {
    teleports.note(command);
    if (const auto* pose = std::get_if<PoseCommand>(&command);
        pose != nullptr && !teleports.has(pose->actor) &&
        takes_commands(context.actors, pose->actor)) {
      auto& [actor, position, rotation, velocity] = poses[pose->actor];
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

void run_commands(ItemRunner& runner, const Due& due) {
  check_volley_budget(runner.context(), due);
  Teleports teleports;
  for_each_due(runner.context().scenario, due, [&](const Command::Action& command) {
    teleports.note(command);
    std::visit(CommandExecutor(runner, teleports), command);
    runner.run_queue();
  });
}

}  // namespace projsim
