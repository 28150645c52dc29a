// What the trigger shapes enter and leave in a step.
#include "sim/weapons/actions/runner.h"

namespace projsim {

std::optional<Swing> ItemRunner::swing_of(LauncherId launcher) const {
  const Item& state = item(launcher);
  const ReadyAction* action =
      state.playing ? &action_table_.action(launcher, state.playing->action) : nullptr;
  if (action == nullptr || !action->given->trigger) {
    return std::nullopt;
  }
  const TriggerShape& shape = *action->given->trigger;
  const Tick age = context_.now - state.playing->started;
  if (age <= shape.from || age > shape.until.value_or(age)) {
    return std::nullopt;
  }
  const Mode* mode = state.mode && state.mode->action == action->key
                         ? find_mode(context_.scenario[launcher], state.mode->name)
                         : nullptr;
  return mode != nullptr && !mode->swing.empty()
             ? Swing(context_, launcher, shape, mode->swing, state.mode->started)
             : Swing(context_, launcher, shape, shape.swing, state.playing->started);
}

/// The first blade to land wins a duel. Those that land together, within a 1,024th of the step,
/// both count.
void ItemRunner::sweep_triggers() {
  std::vector<std::pair<LauncherId, Swing>> swings;
  std::vector<std::pair<LauncherId, Swing::Entry>> entries;
  for (const LauncherId launcher : playing()) {
    if (const std::optional<Swing> swing = swing_of(launcher)) {
      swings.emplace_back(launcher, *swing);
      for (Swing::Entry& entry : swing->newly_touched(*item(launcher).playing)) {
        entries.emplace_back(launcher, std::move(entry));
      }
    }
  }
  std::stable_sort(entries.begin(), entries.end(),
                   [](const auto& a, const auto& b) { return a.second.time < b.second.time; });
  const Seconds together = shift_down(context_.clock.step(), 10);
  for (auto next = entries.begin(); next != entries.end();) {
    // A blade that meets two bodies at once deals with one and then the other.
    for (const auto last = next->second.time + together;
         next != entries.end() && next->second.time <= last && !has(landing_, next->first);
         ++next) {
      enter(next->first, next->second.touched);
    }
    drain();
    landing_.clear();
  }
  for (const auto& [launcher, swing] : swings) {
    leave_what_is_clear(launcher, swing);
  }
}

void ItemRunner::enter(LauncherId launcher, const Touched& touched) {
  std::optional<Playing>& playing = item(launcher).playing;
  if (!playing || !is_usable(launcher)) {
    return;
  }
  const ReadyAction& action = action_table_.action(launcher, playing->action);
  const Body& body = context_.scenario[touched.body];
  landing_.push_back(launcher);
  playing->touching.push_back(touched);
  if (action.given->trigger->once) {
    playing->entered.push_back(touched.body);
  }
  context_.emit(author(launcher, &action),
                events::TriggerEnter{body.name, part_named(body, touched.part), touched.position,
                                     touched.normal});
  hook(launcher, action, Hook::kTriggerEnter, {touched});
  trigger({launcher, &action}, On::kTriggerEnter, {touched});
}

void ItemRunner::leave_what_is_clear(LauncherId launcher, const Swing& swing) {
  std::optional<Playing>& playing = item(launcher).playing;
  if (!playing) {
    return;
  }
  const ReadyAction& action = action_table_.action(launcher, playing->action);
  const bool closes = context_.now - playing->started == action.given->trigger->until;
  for (const Touched& touched : take_if(playing->touching, [&](const Touched& one) {
         return closes || !swing.still_touches(one.body);
       })) {
    leave(launcher, action, touched);
  }
  drain();
}

void ItemRunner::leave(LauncherId launcher, const ReadyAction& action, const Touched& touched) {
  context_.emit(author(launcher, &action),
                events::TriggerExit{context_.scenario[touched.body].name});
  hook(launcher, action, Hook::kTriggerExit, {touched});
  trigger({launcher, &action}, On::kTriggerExit, {touched});
}

}  // namespace projsim
