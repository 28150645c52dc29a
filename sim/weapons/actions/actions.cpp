// Starts, plays and ends actions.
#include "sim/weapons/actions/runner.h"
#include "sim/weapons/gun.h"

namespace projsim {
namespace {

/// Returns the tick of the next update, counted from the action's start so that rounding does not
/// accumulate. It rounds up, unless the time is within `kTolerance` past a whole tick.
Tick next_update(const ActiveAction& playing, const Period& interval) {
  constexpr Unit kTolerance{Unit::one().raw / 1'000'000};
  const auto count = Int<63>(static_cast<std::int64_t>(playing.updates + 1));
  const auto rest = count * exact(interval.fraction) + exact(Unit::one() - kTolerance);
  return playing.started + Tick{to_int64(count * Int<63>(interval.whole.count) +
                                         divide_down(rest, exact(Unit::one())))};
}

/// Returns the tick at which a trigger shape closes, or if it never does, at which its swing ends.
Tick end_of_swing(const ActiveAction& playing, const TriggerShape& shape, const Clock& clock) {
  const Tick swung =
      shape.swing.empty() ? Tick{} : clock.ticks(to_seconds(shape.swing.back().time));
  return playing.started + shape.until.value_or(std::max(swung, shape.from + Tick{1}));
}

}  // namespace

std::optional<Fixed> charge_of(const ActiveAction& playing, Tick now) {
  if (!playing.charge_from || now >= playing.charge_full) {
    return playing.charge_from ? std::optional(kOne) : std::nullopt;
  }
  return kOne * fraction_of(Int<63>((now - *playing.charge_from).count),
                            Int<63>((playing.charge_full - *playing.charge_from).count));
}

std::optional<Tick> next_item_deadline(Tick next, const Items& items, const Actors& actors,
                                       const ActionTable& action_table, const Scenario& scenario) {
  std::optional<Tick> first;
  const auto consider = [&](Tick tick) {
    first = std::max(std::min(first.value_or(tick), tick), next);
  };
  if (next == Tick{} && !action_table.with_actions().empty()) {
    consider(next);
  }
  for (const auto& [name, entry] : items.changed()) {
    const auto& [launcher, item] = entry;
    if (!item.timers.empty()) {
      consider(item.timers.front().deadline);
    }
    if (const auto due = next_gun_deadline(scenario[launcher], item.gun, actors)) {
      consider(*due);
    }
    const bool loses_timers = std::any_of(item.timers.begin(), item.timers.end(),
                                          std::mem_fn(&Timer::can_be_cancelled)) &&
                              !items.why_unusable(launcher, actors).empty();
    if (!item.buffered.empty() || loses_timers || item.slowed_until != Tick{}) {
      consider(next);
    }
    if (!item.playing) {
      continue;
    }
    const ActiveAction& playing = *item.playing;
    const CompiledAction& compiled = action_table.action(launcher, playing.action);
    const Action& action = compiled.definition;
    if (scenario.last_tick) {
      consider(*scenario.last_tick);
    }
    if (action.duration) {
      consider(playing.started + *action.duration);
    }
    if (compiled.updates) {
      consider(next_update(playing, action.update_interval));
    }
    if (action.trigger &&
        (!action.trigger->until || next <= playing.started + *action.trigger->until)) {
      consider(playing.started + action.trigger->from + Tick{1});
    }
  }
  return first;
}

std::vector<LauncherId> ItemRunner::playing_items() const {
  std::vector<LauncherId> launchers;
  for (const auto& [name, entry] : context_.items.changed()) {
    if (entry.item.playing) {
      launchers.push_back(entry.launcher);
    }
  }
  return launchers;
}

const CompiledAction* ItemRunner::find_action(LauncherId launcher, std::string_view name) const {
  const CompiledAction* common = nullptr;
  for (const CompiledAction& action : action_table_.actions(launcher)) {
    const Action& definition = action.definition;
    if (definition.name == name && definition.set == context_.items.set_of(launcher)) {
      return &action;
    }
    common = definition.name == name && definition.set.empty() ? &action : common;
  }
  return common;
}

std::string_view ItemRunner::why_cannot_start(LauncherId launcher,
                                              const CompiledAction& action) const {
  if (!is_usable(launcher)) {
    return unusable_reason(launcher);
  }
  if (context_.items.is_holstered(launcher)) {
    return "holstered";
  }
  const auto blocks_it = [&](const ProcessorRef& ref, std::string_view /*subject*/) {
    const auto& blocks = ref.processor().blocks;
    return ref.launcher != launcher && blocks && blocks(action.definition);
  };
  if (find_stored(launcher, blocks_it)) {
    return "blocked";
  }
  if (const CompiledAction* active = active_action(launcher);
      active != nullptr &&
      (active == &action || active->definition.priority > action.definition.priority)) {
    return "busy";
  }
  const std::map<std::string, Tick>& cooldowns = item(launcher).cooldowns;
  if (const auto cooldown = cooldowns.find(action.key);
      cooldown != cooldowns.end() && context_.now < cooldown->second) {
    return "cooldown";
  }
  return are_met(action.definition.requirements, launcher) ? "" : "condition";
}

void ItemRunner::press(LauncherId launcher, std::string_view name) {
  release(launcher, name);  // A second press implies a release in between.
  ItemState& state = item(launcher);
  if (const std::string earlier = state.take_buffered(); !earlier.empty()) {
    fail(launcher, action_table_.action(launcher, earlier), "replaced");
  }
  const CompiledAction* action = find_action(launcher, name);
  if (action == nullptr) {
    emit(launcher, events::ActionFail{"other_set"}, name);
    return;
  }
  const std::string_view refusal = try_to_start(launcher, *action);
  if (!refusal.empty() && action->definition.buffer == Tick{}) {
    fail(launcher, *action, refusal);
  } else if (!refusal.empty()) {
    state.buffered = action->key;
    state.buffered_until = context_.now + action->definition.buffer;
  }
}

void ItemRunner::retry_buffered_presses() {
  for (const auto& [name, entry] : context_.items.changed()) {
    const auto& [launcher, state] = entry;
    if (state.buffered.empty()) {
      continue;
    }
    const CompiledAction& action = action_table_.action(launcher, state.buffered);
    const std::string_view refusal = find_action(launcher, action.definition.name) == &action
                                         ? try_to_start(launcher, action)
                                         : "other_set";
    if (refusal.empty() || context_.now >= state.buffered_until) {
      item(launcher).take_buffered();
      if (!refusal.empty()) {
        fail(launcher, action, refusal);
      }
    }
  }
}

void ItemRunner::fail(LauncherId launcher, const CompiledAction& action, std::string_view reason) {
  emit(launcher, events::ActionFail{reason}, action.definition.name);
  notify_action(launcher, action, Hook::kActionFailure);
  run_queue();
}

std::string_view ItemRunner::try_to_start(LauncherId launcher, const CompiledAction& action) {
  if (const CompiledAction* old = active_action(launcher);
      old != nullptr && why_cannot_start(launcher, action).empty()) {
    interrupt(launcher, "taken_over", [&](const Action& one) { return &one == &old->definition; });
    run_queue();
  }
  if (const std::string_view refusal = why_cannot_start(launcher, action); !refusal.empty()) {
    return refusal;
  }
  const Action& definition = action.definition;
  ItemState& state = item(launcher);
  state.playing = {action.key, context_.now};
  parts_run_.insert({launcher, action.index});
  if (definition.cooldown != Tick{}) {
    state.cooldowns[action.key] = context_.now + definition.cooldown;
  }
  emit(launcher, events::ActionStart{}, definition.name);
  notify_action(launcher, action, Hook::kActionStart);
  trigger({launcher, &action}, On::kStart, {});
  for (const Mark& mark : definition.marks) {
    schedule({launcher, &action}, Timer::Kind::kActionMark, mark.time, {.mark = mark.name});
  }
  run_queue();
  if (state.playing && definition.duration == Tick{}) {
    end_normally(launcher, "duration");
  }
  return {};
}

void ItemRunner::release(LauncherId launcher, std::string_view name) {
  const auto is_released = [&](const CompiledAction& action) {
    return action.definition.name == name && !action.definition.ignores_release;
  };
  if (ItemState& state = item(launcher);
      !state.buffered.empty() && is_released(action_table_.action(launcher, state.buffered))) {
    fail(launcher, action_table_.action(launcher, state.take_buffered()), "released");
  }
  if (const CompiledAction* action = active_action(launcher);
      action != nullptr && is_released(*action)) {
    end_normally(launcher, "released");
  }
}

ActiveAction ItemRunner::stop_playing(LauncherId launcher, std::string_view reason) {
  const std::string_view name = active_action(launcher)->definition.name;
  ActiveAction playing = *std::exchange(item(launcher).playing, std::nullopt);
  for (Timer& timer : item(launcher).timers) {
    if (timer.action == playing.action && !timer.payload.charge) {
      timer.payload.charge = charge_of(playing, context_.now);
    }
  }
  emit(launcher, events::ActionEnd{reason}, name);
  return playing;
}

void ItemRunner::end_normally(LauncherId launcher, std::string_view reason) {
  const CompiledAction& action = *active_action(launcher);
  const ActiveAction playing = stop_playing(launcher, reason);
  const TriggerPayload payload{.charge = charge_of(playing, context_.now)};
  for (const TriggerContact& contact : playing.touching) {
    end_contact(launcher, action, contact);
  }
  notify_action(launcher, action, Hook::kActionRelease, payload);
  notify_action(launcher, action, Hook::kActionExit, payload);
  trigger({launcher, &action}, On::kRelease, payload);
  run_queue();
}

void ItemRunner::interrupt(LauncherId launcher, std::string_view reason,
                           const std::function<bool(const Action&)>& matches) {
  const auto ends = [&](const std::string& key) {
    return !matches || matches(action_table_.action(launcher, key).definition);
  };
  const CompiledAction* active = active_action(launcher);
  const bool stops = active != nullptr && ends(active->key);
  if (stops) {
    stop_playing(launcher, reason);
  }
  cancel(launcher,
         [&](const Timer& timer) { return timer.can_be_cancelled() && ends(timer.action); });
  if (stops) {
    notify_action(launcher, *active, Hook::kActionExit);
  }
}

void ItemRunner::play_actions() {
  sweep_triggers();
  for (const LauncherId launcher : playing_items()) {
    const CompiledAction* action = active_action(launcher);
    if (action == nullptr || !is_usable(launcher)) {
      continue;
    }
    const Action& definition = action->definition;
    // Any processor may end the action, so `playing` is tested again after each update.
    std::optional<ActiveAction>& playing = item(launcher).playing;
    while (playing && action->updates &&
           next_update(*playing, definition.update_interval) <= context_.now &&
           item(launcher).runaway.empty() && is_usable(launcher)) {
      ++playing->updates;
      trigger({launcher, action}, On::kUpdate,
              {.elapsed = to_fixed(context_.clock.seconds(context_.now - playing->started))});
      run_queue();
    }
    if (playing && definition.duration && context_.now >= playing->started + *definition.duration) {
      end_normally(launcher, "duration");
    }
  }
}

// Nothing that a requirement reads changes in an idle tick, so such ticks can still be skipped.
void ItemRunner::end_failing_actions() {
  // Ending one action can make another fail, so the loop repeats until a pass ends none.
  for (bool is_settled = false; !std::exchange(is_settled, true);) {
    for (const LauncherId launcher : playing_items()) {
      const CompiledAction* action = active_action(launcher);
      if (action == nullptr) {
        continue;
      }
      const auto fails = [&](const Requirement& one) {
        return !one.only_at_start && one.kind != Requirement::Kind::kComboStep &&
               one.kind != Requirement::Kind::kInWater && !is_met(one, launcher);
      };
      const std::vector<Requirement>& requirements = action->definition.requirements;
      if (!is_usable(launcher)) {
        interrupt(launcher, unusable_reason(launcher));
        run_queue();
      } else if (std::any_of(requirements.begin(), requirements.end(), fails)) {
        end_normally(launcher, "condition");
      }
      is_settled = is_settled && item(launcher).playing.has_value();
    }
  }
}

void ItemRunner::end_finished_actions() {
  const auto is_guarding = [&](LauncherId launcher) {
    const CompiledAction& action = *active_action(launcher);
    const std::vector<Processor>& processors = action.definition.processors;
    return !action.updates &&
           std::any_of(processors.begin(), processors.end(),
                       [](const Processor& one) { return one.kind == "damageable"; });
  };
  const auto is_finished = [&](const ItemState& state, const Action& action) {
    const auto is_awaited = [&](const Timer& timer) {
      return timer.action == state.playing->action && timer.kind != Timer::Kind::kDelay &&
             timer.can_be_cancelled();
    };
    return !action.duration && std::none_of(state.timers.begin(), state.timers.end(), is_awaited) &&
           (!action.trigger ||
            context_.now >= end_of_swing(*state.playing, *action.trigger, context_.clock));
  };
  const auto end_those = [&](bool that_guard) {
    for (const LauncherId launcher : playing_items()) {
      if (item(launcher).playing && is_guarding(launcher) == that_guard &&
          is_finished(item(launcher), active_action(launcher)->definition)) {
        end_normally(launcher, "timeline_over");
      }
    }
    end_failing_actions();
  };
  end_those(false);
  // A guard stays up for as long as a shot or a blow may still reach it.
  const auto playing = playing_items();
  if (context_.projectiles.size() == 0 &&
      std::all_of(playing.begin(), playing.end(), is_guarding)) {
    end_those(true);
  }
}

}  // namespace projsim
