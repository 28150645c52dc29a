// What an owner does with its items as a whole: modes, equipping, sets and switches.
#include "sim/weapons/actions/runner.h"

namespace projsim {

std::vector<LauncherId> ItemRunner::kit_of(LauncherId launcher) const {
  const std::optional<BodyId> owner = context_.scenario[launcher].owner;
  return owner ? action_table_.items_of(*owner) : std::vector{launcher};
}

std::vector<std::pair<ProcessorContext, Memo>> ItemRunner::memos_in_kit(LauncherId launcher) {
  std::vector<std::pair<ProcessorContext, Memo>> found;
  for (const LauncherId one : kit_of(launcher)) {
    for (const Memo& memo : context_.items[one].memos) {
      found.emplace_back(ProcessorContext(*this, station_of(one, memo), {}), memo);
    }
  }
  return found;
}

void ItemRunner::start_mode(const ProcessorContext& turn, const Mode& mode) {
  for (const LauncherId launcher : kit_of(turn.station().launcher)) {
    if (const std::optional<Animation>& old = context_.items[launcher].mode) {
      ProcessorContext(*this, station_of(launcher, *old), {}).stop_waiting();
    }
  }
  turn.item().mode = {mode.name, context_.now, turn.station().action->key,
                      turn.station().processor};
  turn.emit(events::ModeStart{mode.name});
  for (const Mark& mark : mode.marks) {
    Cause cause = turn.cause();
    cause.mark = mark.name;
    schedule(turn.station(), Timer::Kind::kModeMark, mark.time, std::move(cause));
  }
  turn.wait(mode.duration);
  for (const LauncherId launcher : kit_of(turn.station().launcher)) {
    hook_item(launcher, Hook::kOwnerMode);
  }
}

void ItemRunner::end_mode(const ProcessorContext& turn, events::ModeEnd ending) {
  if (const std::optional<Animation> mode = std::exchange(turn.item().mode, std::nullopt)) {
    ending.name = find_mode(turn.launcher(), mode->name)->name;
    turn.emit(ending);
    for (const LauncherId launcher : kit_of(turn.station().launcher)) {
      hook_item(launcher, Hook::kOwnerMode);
    }
  }
}

void ItemRunner::equip(LauncherId launcher) {
  if (!context_.items.is_holstered(launcher)) {
    return;
  }
  const std::string& slot = context_.scenario[launcher].slot;
  for (const LauncherId other : kit_of(launcher)) {
    if (!slot.empty() && context_.scenario[other].slot == slot) {
      holster(other);
    }
  }
  item(launcher).holstered = false;
  context_.emit(author(launcher), events::Equip{});
  hook_item(launcher, Hook::kEquip);
}

void ItemRunner::holster(LauncherId launcher) {
  if (context_.items.is_holstered(launcher)) {
    return;
  }
  item(launcher).holstered = true;
  interrupt(launcher, "holstered");
  context_.emit(author(launcher), events::Holster{});
  hook_item(launcher, Hook::kUnequip);
}

void ItemRunner::swap_set(LauncherId launcher, const std::string& set) {
  const auto tell_set = [&](Hook about) {
    for (const ReadyAction& action : action_table_.actions(launcher)) {
      if (action.given->set == context_.items.set_of(launcher)) {
        hook(launcher, action, about);
      }
    }
  };
  if (context_.items.set_of(launcher) != set) {
    interrupt(launcher, "set_swapped");
    tell_set(Hook::kSetExit);
    item(launcher).set = set;
    context_.emit(author(launcher), events::SwapSet{set});
    tell_set(Hook::kSetEnter);
  }
}

void ItemRunner::switch_launcher(const SwitchCommand& command) {
  const LauncherId launcher = std::get<LauncherId>(command.subject);
  if (context_.items.is_disabled(launcher) != command.on) {
    return;
  }
  item(launcher).disabled = !command.on;
  context_.emit(author(launcher), events::SetActive{std::nullopt, state_word(command.on)});
  if (!command.on) {
    interrupt(launcher, "disabled");
  }
}

void ItemRunner::switch_body(const Author& author, const SwitchCommand& command) {
  const BodyId body = std::get<BodyId>(command.subject);
  Actors& actors = context_.actors;
  if (actors.presence(body) != (command.on ? Presence::kOff : Presence::kOn) ||
      !actors.is_alive(body)) {
    return;
  }
  actors.change(body, [&](Actors::Changes& changes) {
    changes.overrides.presence = command.on ? Presence::kOn : Presence::kOff;
  });
  context_.emit(author, events::SetActive{context_.scenario[body].name, state_word(command.on)});
  if (!command.on) {
    drop_items_of(body);
  }
}

void ItemRunner::drop_items_of(BodyId owner) {
  for (const LauncherId launcher : action_table_.items_of(owner)) {
    interrupt(launcher, "owner_absent");
  }
}

void ItemRunner::issue_items_to(BodyId owner) {
  for (const LauncherId launcher : action_table_.items_of(owner)) {
    Item fresh;
    fresh.timers = take_if(item(launcher).timers,
                           [](const Timer& timer) { return !timer.can_be_cancelled(); });
    fresh.runaway = item(launcher).runaway;
    item(launcher) = std::move(fresh);
  }
  tell_items_of(owner, Hook::kWake);
}

void ItemRunner::tell_items_of(BodyId owner, Hook hook) {
  for (const LauncherId launcher : action_table_.items_of(owner)) {
    hook_item(launcher, hook);
  }
}

}  // namespace projsim
