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
  for (const std::uint32_t index : due.planned) {
    prefetch_after(scenario.timeline, index, 4);
    visit(scenario.timeline[index].action);
  }
  for (const std::size_t place : due.order) {
    visit(due.given[place]);
  }
}

/// Follows a tick's commands. After a jump an actor's pose is not swept to, or a game that poses it
/// in each tick would drag it across the way that it has jumped.
class Jumps {
 public:
  void note(const Command::Action& command) {
    const auto* move = std::get_if<MoveCommand>(&command);
    if (const auto* spawn = std::get_if<SpawnCommand>(&command)) {
      jumped_.insert(spawn->actor);
    } else if (move != nullptr && move->position && move->duration == Tick{}) {
      jumped_.insert(move->actor);
    }
  }

  bool has(BodyId actor) const { return jumped_.contains(actor); }

 private:
  std::set<BodyId> jumped_;
};

void foresee_volleys(const WeaponContext& context, const Due& due) {
  if (std::uint64_t{due.planned.size()} * limits::kCount <=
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

class Commander {
 public:
  Commander(ItemRunner& runner, const Jumps& jumps)
      : runner_(runner), jumps_(jumps), context_(runner.context()), actors_(context_.actors) {}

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
    take_away(command.actor);
    const Body motion{.position = command.position.value_or(body.position),
                      .rotation = command.rotation.value_or(body.rotation),
                      .velocity = body.velocity,
                      .keyframes = command.position || command.rotation ? std::vector<Keyframe>()
                                                                        : body.keyframes};
    actors_.spawn(command.actor, Track::starting_at(to_fixed(context_.instant()), motion));
    context_.world.forget_preparation();
    emit(events::Spawn{body.name,
                       context_.world.pose_of(command.actor, context_.instant()).position});
    runner_.issue_items_to(command.actor);
  }

  void operator()(const MoveCommand& command) const {
    if (is_here(command.actor)) {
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
    if (!is_here(command.actor)) {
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
    if (before && is_here(command.actor)) {
      const Fixed after =
          std::min(*before + command.amount, *context_.scenario[command.actor].actor->health);
      actors_.deal(command.actor, *before - after);
      emit(events::Heal{name_of(command.actor), after - *before, after});
    }
  }

  void operator()(const RemoveCommand& command) const {
    if (is_here(command.actor)) {
      emit(events::Remove{name_of(command.actor)});
      take_away(command.actor);
    }
  }

  void operator()(const SwitchCommand& command) const {
    std::holds_alternative<BodyId>(command.subject) ? runner_.switch_body({}, command)
                                                    : runner_.switch_launcher(command);
  }

  void operator()(const StateCommand& command) const {
    if (!is_here(command.actor)) {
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
      runner_.tell_items_of(command.actor, Hook::kOwnerState);
    }
    if (command.stance && command.stance != before.stance.value_or(actor.stance)) {
      runner_.tell_items_of(command.actor, Hook::kOwnerStance);
    }
  }

  void operator()(const StatCommand& command) const {
    if (const auto* actor = std::get_if<BodyId>(&command.subject);
        actor == nullptr || is_here(*actor)) {
      set_stat(context_, {}, command.subject, command.name, command.value);
    }
  }

  void operator()(const StrikeCommand& command) const {
    if (actors_.is_in_play(command.actor)) {
      strike_nearest(context_, command);
    }
  }

  void operator()(const PoseCommand& pose) const {
    if (jumps_.has(pose.actor) && is_here(pose.actor)) {
      move_actor(context_, {pose.actor, pose.position, pose.rotation, pose.velocity});
    }
  }

 private:
  void emit(const Event::Details& details) const { context_.emit({}, details); }
  std::string_view name_of(BodyId body) const { return context_.scenario[body].name; }
  bool is_here(BodyId actor) const { return takes_commands(actors_, actor); }

  void take_away(BodyId actor) const {
    actors_.change(actor,
                   [](Actors::Changes& changes) { changes.overrides.presence = Presence::kAway; });
    runner_.drop_items_of(actor);
    runner_.drain();
    release_stuck_in(context_, actor);
  }

  ItemRunner& runner_;
  const Jumps& jumps_;
  const WeaponContext& context_;
  Actors& actors_;
};

}  // namespace

void take_poses(const WeaponContext& context, const Due& due) {
  if (!context.fast_paths.any_poses && due.given.empty()) {
    return;
  }
  Jumps jumps;
  std::map<BodyId, PoseCommand> poses;
  for_each_due(context.scenario, due, [&](const Command::Action& command) {
    jumps.note(command);
    if (const auto* pose = std::get_if<PoseCommand>(&command);
        pose != nullptr && !jumps.has(pose->actor) && takes_commands(context.actors, pose->actor)) {
      auto& [actor, position, rotation, velocity] = poses[pose->actor];
      position = pose->position ? pose->position : position;
      rotation = pose->rotation ? pose->rotation : rotation;
      velocity = pose->velocity ? pose->velocity : velocity;
    }
  });

  WeaponContext before = context;
  before.now = std::max(context.now - Tick{1}, Tick{});
  for (const auto& [actor, pose] : poses) {
    // A move's velocity starts when it reaches its position; or with none, at once.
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
  foresee_volleys(runner.context(), due);
  Jumps jumps;
  for_each_due(runner.context().scenario, due, [&](const Command::Action& command) {
    jumps.note(command);
    std::visit(Commander(runner, jumps), command);
    runner.drain();
  });
}

}  // namespace projsim
