// How an action starts, plays and ends.
#include "sim/weapons/actions/runner.h"

namespace projsim {
namespace {

/// Update `number` is due that many intervals after the start, so no remainder is lost.
Tick tick_of_update(const Playing& playing, const Period& interval, std::uint64_t number) {
  constexpr Unit kForgiven{Unit::one().raw / 1'000'000};
  const auto count = Int<63>(static_cast<std::int64_t>(number));
  const auto rest = count * exact(interval.fraction) + exact(Unit::one() - kForgiven);
  return playing.started + Tick{to_int64(count * Int<63>(interval.whole.count) +
                                         divide_down(rest, exact(Unit::one())))};
}

/// The last tick for which a trigger may still move or be waited for.
Tick end_of_swing(const Playing& playing, const TriggerShape& shape, const Clock& clock) {
  const Tick swung =
      shape.swing.empty() ? Tick{} : clock.ticks(to_seconds(shape.swing.back().time));
  return playing.started + shape.until.value_or(std::max(swung, shape.from + Tick{1}));
}

}  // namespace

Fixed charge_of(const Playing& playing, Tick now) {
  if (!playing.charge_from || now >= playing.charge_full) {
    return playing.charge_from ? kOne : Fixed{};
  }
  return kOne * share_of(Int<63>((now - *playing.charge_from).count),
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
    const bool loses_timers = std::any_of(item.timers.begin(), item.timers.end(),
                                          std::mem_fn(&Timer::can_be_cancelled)) &&
                              !why_unusable(scenario, actors, items, launcher).empty();
    if (!item.buffered.empty() || loses_timers) {
      consider(next);
    }
    if (!item.playing) {
      continue;
    }
    const Playing& playing = *item.playing;
    const ReadyAction& ready = action_table.action(launcher, playing.action);
    const Action& action = *ready.given;
    if (scenario.last_tick) {
      consider(*scenario.last_tick);
    }
    if (action.duration) {
      consider(playing.started + *action.duration);
    }
    if (ready.updates) {
      consider(tick_of_update(playing, action.update_interval, playing.updates + 1));
    }
    if (action.trigger &&
        (!action.trigger->until || next <= playing.started + *action.trigger->until)) {
      consider(playing.started + action.trigger->from + Tick{1});
    }
  }
  return first;
}

std::vector<LauncherId> ItemRunner::playing() const {
  std::vector<LauncherId> launchers;
  for (const auto& [name, entry] : context_.items.changed()) {
    if (entry.item.playing) {
      launchers.push_back(entry.launcher);
    }
  }
  return launchers;
}

const ReadyAction* ItemRunner::find_action(LauncherId launcher, std::string_view name) const {
  const ReadyAction* common = nullptr;
  for (const ReadyAction& action : action_table_.actions(launcher)) {
    if (action.given->name == name && action.given->set == context_.items.set_of(launcher)) {
      return &action;
    }
    common = action.given->name == name && action.given->set.empty() ? &action : common;
  }
  return common;
}

std::string_view ItemRunner::why_not(LauncherId launcher, const ReadyAction& action) {
  const Item& state = item(launcher);
  if (!is_usable(launcher) || context_.items.is_holstered(launcher)) {
    return is_usable(launcher)
               ? "holstered"
               : why_unusable(context_.scenario, context_.actors, context_.items, launcher);
  }
  for (const auto& [turn, memo] : memos_in_kit(launcher)) {
    if (turn.station().launcher != launcher && turn.behaviour().blocks(*action.given)) {
      return "blocked";
    }
  }
  if (state.playing && (state.playing->action == action.key ||
                        action_table_.action(launcher, state.playing->action).given->priority >
                            action.given->priority)) {
    return "busy";
  }
  if (const auto cooldown = state.cooldowns.find(action.key);
      cooldown != state.cooldowns.end() && context_.now < cooldown->second) {
    return "cooldown";
  }
  return all_hold(action.given->requirements, launcher, {}, *this) ? "" : "condition";
}

void ItemRunner::press(LauncherId launcher, std::string_view name) {
  release(launcher, name);  // An input cannot be pressed twice without that.
  Item& state = item(launcher);
  if (const std::string earlier = std::exchange(state.buffered, {}); !earlier.empty()) {
    fail(launcher, action_table_.action(launcher, earlier), "replaced");
  }
  state.buffered_until = {};
  const ReadyAction* action = find_action(launcher, name);
  if (action == nullptr) {
    context_.emit({context_.scenario[launcher].name, name}, events::ActionFail{"other_set"});
    return;
  }
  const std::string_view obstacle = try_to_start(launcher, *action);
  if (!obstacle.empty() && action->given->buffer == Tick{}) {
    fail(launcher, *action, obstacle);
  } else if (!obstacle.empty()) {
    state.buffered = action->key;
    state.buffered_until = context_.now + action->given->buffer;
  }
}

void ItemRunner::retry_presses() {
  for (const auto& [name, entry] : context_.items.changed()) {
    if (entry.item.buffered.empty()) {
      continue;
    }
    const ReadyAction& action = action_table_.action(entry.launcher, entry.item.buffered);
    const std::string_view obstacle = find_action(entry.launcher, action.given->name) == &action
                                          ? try_to_start(entry.launcher, action)
                                          : "other_set";
    if (obstacle.empty() || context_.now >= entry.item.buffered_until) {
      item(entry.launcher).buffered.clear();
      item(entry.launcher).buffered_until = {};
      if (!obstacle.empty()) {
        fail(entry.launcher, action, obstacle);
      }
    }
  }
}

void ItemRunner::fail(LauncherId launcher, const ReadyAction& action, std::string_view reason) {
  context_.emit(author(launcher, &action), events::ActionFail{reason});
  hook(launcher, action, Hook::kActionFailure);
  drain();
}

std::string_view ItemRunner::try_to_start(LauncherId launcher, const ReadyAction& action) {
  Item& state = item(launcher);
  if (state.playing && why_not(launcher, action).empty()) {
    const Action* old = action_table_.action(launcher, state.playing->action).given;
    interrupt(launcher, "taken_over", [&](const Action& one) { return &one == old; });
    drain();
  }
  if (const std::string_view obstacle = why_not(launcher, action); !obstacle.empty()) {
    return obstacle;
  }
  state.playing = {action.key, context_.now};
  parts_run_.insert({launcher, place_of(launcher, action)});
  if (action.given->cooldown != Tick{}) {
    state.cooldowns[action.key] = context_.now + action.given->cooldown;
  }
  context_.emit(author(launcher, &action), events::ActionStart{});
  hook(launcher, action, Hook::kActionStart);
  trigger({launcher, &action}, On::kStart, {});
  for (const Mark& mark : action.given->marks) {
    schedule({launcher, &action}, Timer::Kind::kActionMark, mark.time, {.mark = mark.name});
  }
  drain();
  if (state.playing && action.given->duration == Tick{}) {
    end_normally(launcher, "duration");
  }
  return {};
}

void ItemRunner::release(LauncherId launcher, std::string_view name) {
  if (Item& state = item(launcher); !state.buffered.empty()) {
    const ReadyAction& waiting = action_table_.action(launcher, state.buffered);
    if (waiting.given->name == name && !waiting.given->ignores_release) {
      state.buffered.clear();
      state.buffered_until = {};
      fail(launcher, waiting, "released");
    }
  }
  const std::optional<Playing>& playing = item(launcher).playing;
  const Action* action = playing ? action_table_.action(launcher, playing->action).given : nullptr;
  if (action != nullptr && action->name == name && !action->ignores_release) {
    end_normally(launcher, "released");
  }
}

Playing ItemRunner::stop_playing(LauncherId launcher, std::string_view reason) {
  Item& state = item(launcher);
  Playing playing = *std::exchange(state.playing, std::nullopt);
  for (Timer& timer : state.timers) {
    if (playing.charge_from && timer.action == playing.action && !timer.cause.charge) {
      timer.cause.charge = charge_of(playing, context_.now);
    }
  }
  context_.emit(author(launcher, &action_table_.action(launcher, playing.action)),
                events::ActionEnd{reason});
  return playing;
}

void ItemRunner::end_normally(LauncherId launcher, std::string_view reason) {
  const Playing playing = stop_playing(launcher, reason);
  const ReadyAction& action = action_table_.action(launcher, playing.action);
  const Cause cause{.charge = playing.charge_from ? std::optional(charge_of(playing, context_.now))
                                                  : std::nullopt};
  for (const Touched& touched : playing.touching) {
    leave(launcher, action, touched);
  }
  hook(launcher, action, Hook::kActionRelease, cause);
  hook(launcher, action, Hook::kActionExit, cause);
  trigger({launcher, &action}, On::kRelease, cause);
  drain();
}

void ItemRunner::interrupt(LauncherId launcher, std::string_view reason,
                           const std::function<bool(const Action&)>& is_meant) {
  const auto ends = [&](const std::string& key) {
    return !is_meant || is_meant(*action_table_.action(launcher, key).given);
  };
  const ReadyAction* stopped = nullptr;
  if (const std::optional<Playing>& playing = context_.items[launcher].playing;
      playing && ends(playing->action)) {
    stopped = &action_table_.action(launcher, stop_playing(launcher, reason).action);
  }
  cancel(launcher,
         [&](const Timer& timer) { return timer.can_be_cancelled() && ends(timer.action); });
  if (stopped != nullptr) {
    hook(launcher, *stopped, Hook::kActionExit);
  }
}

void ItemRunner::play_actions() {
  sweep_triggers();
  for (const LauncherId launcher : playing()) {
    play(launcher);
  }
}

/// Any processor may end the action, so it looks again after each has run.
void ItemRunner::play(LauncherId launcher) {
  std::optional<Playing>& playing = item(launcher).playing;
  if (!playing || !is_usable(launcher)) {
    return;
  }
  const ReadyAction& ready = action_table_.action(launcher, playing->action);
  const Action& action = *ready.given;
  while (playing && ready.updates &&
         tick_of_update(*playing, action.update_interval, playing->updates + 1) <= context_.now &&
         item(launcher).runaway.empty() && is_usable(launcher)) {
    ++playing->updates;
    trigger({launcher, &ready}, On::kUpdate,
            {.elapsed = to_fixed(context_.clock.seconds(context_.now - playing->started))});
    drain();
  }
  if (playing && action.duration && context_.now >= playing->started + *action.duration) {
    end_normally(launcher, "duration");
  }
}

/// Nothing that a requirement reads changes in an idle tick, so those can be skipped.
void ItemRunner::release_what_fails() {
  for (bool is_settled = false; !std::exchange(is_settled, true);) {
    for (const LauncherId launcher : playing()) {
      const std::optional<Playing>& playing = item(launcher).playing;
      if (!playing) {
        continue;
      }
      const auto fails = [&](const Requirement& one) {
        return !one.only_at_start && one.kind != Requirement::Kind::kComboStep &&
               !holds(one, launcher, {}, *this);
      };
      const std::vector<Requirement>& all =
          action_table_.action(launcher, playing->action).given->requirements;
      if (!is_usable(launcher)) {
        interrupt(launcher,
                  why_unusable(context_.scenario, context_.actors, context_.items, launcher));
        drain();
      } else if (std::any_of(all.begin(), all.end(), fails)) {
        end_normally(launcher, "condition");
      }
      is_settled = is_settled && playing.has_value();
    }
  }
}

void ItemRunner::release_what_is_done() {
  for (const LauncherId launcher : playing()) {
    const Item& state = item(launcher);
    if (!state.playing) {
      continue;
    }
    const Action& action = *action_table_.action(launcher, state.playing->action).given;
    const auto is_awaited = [&](const Timer& timer) {
      return timer.action == state.playing->action && timer.kind != Timer::Kind::kDelay &&
             timer.can_be_cancelled();
    };
    if (!action.duration && std::none_of(state.timers.begin(), state.timers.end(), is_awaited) &&
        (!action.trigger ||
         context_.now >= end_of_swing(*state.playing, *action.trigger, context_.clock))) {
      end_normally(launcher, "timeline_over");
    }
  }
}

}  // namespace projsim
