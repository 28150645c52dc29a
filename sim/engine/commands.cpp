#include "sim/engine/commands.h"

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
  for (const Command::Action& command : due.given) {
    visit(command);
  }
}

class Commander {
 public:
  explicit Commander(ItemRunner& runner)
      : runner_(runner), context_(runner.context()), actors_(context_.state.actors) {}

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
    actors_.change(command.actor, [&](Actors::Changes& changes) {
      changes = {.conduct = {.presence = Presence::kOn, .spawned = to_fixed(context_.instant())}};
      // From the start of time, so that its earlier life leaves no trace.
      changes.legs.push_back({{}, Track::starting_at(to_fixed(context_.instant()), motion)});
    });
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
      changes.conduct.gaze = {command.target, command.point};
    });
    emit(events::Aim{name_of(command.actor),
                     command.target ? std::optional(name_of(*command.target)) : std::nullopt,
                     command.point});
    if (const auto [target, point] = actors_.gaze(command.actor);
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
    const Conduct before = actors_.changes_of(command.actor).conduct;
    actors_.change(command.actor, [&](Actors::Changes& changes) {
      changes.conduct.state = command.state ? command.state : before.state;
      changes.conduct.stance = command.stance ? command.stance : before.stance;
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

  void operator()(const PoseCommand& /*command*/) const {}  // It ran before the step.

 private:
  void emit(const Event::Details& details) const { context_.emit({}, details); }
  std::string_view name_of(BodyId body) const { return context_.scenario[body].name; }
  bool is_here(BodyId actor) const { return takes_commands(actors_, actor); }

  void take_away(BodyId actor) const {
    actors_.change(actor,
                   [](Actors::Changes& changes) { changes.conduct.presence = Presence::kAway; });
    runner_.drop_items_of(actor);
    runner_.drain();
    release_stuck_in(context_, actor);
  }

  ItemRunner& runner_;
  const Context& context_;
  Actors& actors_;
};

}  // namespace

void take_poses(const Context& context, Due due) {
  due.planned = due.planned.first(context.shortcuts.any_poses ? due.planned.size() : 0);
  Context before = context;
  before.now = std::max(context.now - Tick{1}, Tick{});
  for_each_due(context.scenario, due, [&](const Command::Action& command) {
    if (const auto* pose = std::get_if<PoseCommand>(&command);
        pose != nullptr && takes_commands(context.state.actors, pose->actor)) {
      move_actor(before, {pose->actor, pose->position, pose->rotation, pose->velocity,
                          context.now - before.now});
    }
  });
}

void run_commands(ItemRunner& runner, Due due) {
  for_each_due(runner.context().scenario, due, [&](const Command::Action& command) {
    std::visit(Commander(runner), command);
    runner.drain();
  });
}

}  // namespace projsim
