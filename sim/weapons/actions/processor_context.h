// Everything that a processor works with during one call.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/weapons/actions/runner.h"

namespace projsim {

class ProcessorContext : public WeaponContext {
 public:
  ProcessorContext(ItemRunner& runner, const ProcessorRef& ref, TriggerPayload payload = {})
      : WeaponContext(runner.context()), runner_(runner), ref_(ref), payload_(std::move(payload)) {}

  /// The runner reaches beyond the processor's own action, to other items and to switches.
  ItemRunner& runner() const { return runner_; }
  const ProcessorRef& ref() const { return ref_; }
  const TriggerPayload& payload() const { return payload_; }
  const ProcessorLogic& logic() const { return *ref_.processor().logic; }
  LauncherId launcher_id() const { return ref_.launcher; }
  const Launcher& launcher() const { return scenario[ref_.launcher]; }
  ItemState& item() const { return items.edit(ref_.launcher); }
  std::vector<LauncherId> inventory() const { return runner_.inventory_of(ref_.launcher); }
  /// Call this only from a processor whose setup requires an owner.
  BodyId owner() const { return *launcher().owner; }
  std::string_view name_of(BodyId body) const { return scenario[body].name; }

  /// Returns the processor's own action if that is playing, or else null.
  ActiveAction* playing() const {
    std::optional<ActiveAction>& active = item().playing;
    return active && active->action == ref_.action->key ? &*active : nullptr;
  }

  /// Returns the action's charge from 0 to 1: now, or as it was when the action ended.
  Fixed charge() const {
    const ActiveAction* active = playing();
    return payload_.charge.value_or(active != nullptr ? charge_of(*active, now).value_or(Fixed{})
                                                      : Fixed{});
  }

  /// Returns the contact that triggered the processor, or else all that the trigger shape touches.
  std::vector<TriggerContact> contacts() const {
    if (payload_.contact) {
      return {*payload_.contact};
    }
    return playing() != nullptr ? playing()->touching : std::vector<TriggerContact>();
  }

  /// Returns the actors among the `contacts`. With no contacts, it returns the owner's aim target.
  std::vector<BodyId> targets() const {
    std::vector<BodyId> bodies;
    for (const TriggerContact& contact : contacts()) {
      bodies.push_back(contact.body);
    }
    if (const auto target =
            bodies.empty() && launcher().owner ? actors.aim_target(owner()).target : std::nullopt) {
      bodies.push_back(*target);
    }
    std::erase_if(bodies,
                  [&](BodyId body) { return !scenario[body].actor || !actors.exists(body); });
    return bodies;
  }

  Author source() const { return {launcher().name, ref_.action->definition->name}; }
  void emit(const Event::Details& details) const { WeaponContext::emit(source(), details); }
  auto emitter() const {
    return [this](const Event::Details& details) { emit(details); };
  }

  /// Returns a new random stream on each call, independent of every other processor's.
  RandomStream random() const {
    return RandomStream(scenario.seed, runner_.count_draw(ref_), launcher().name)
        .about(ref_.action->key)
        .about(ref_.processor().random_key)
        .about(now);
  }

  // These report the processor's result, which triggers the later processors that wait for it.
  void complete() const { complete_if(true); }
  void report_interrupted() const { complete_if(false); }
  void complete_if(bool succeeded) const {
    runner_.trigger({ref_.launcher, ref_.action, ref_.index + 1},
                    succeeded ? On::kPrevCompleted : On::kPrevInterrupted, payload_);
  }

  /// Calls `on_wait_end` after `duration`, unless the action is forced to end first. A wait keeps a
  /// held action going after the timeline is over.
  void wait(Tick duration) const { runner_.schedule(ref_, Timer::Kind::kWait, duration, payload_); }

  /// Cancels the processor's waits and its mode's marks. Calls `on_wait_cancelled` for each wait.
  void cancel_waits() const {
    runner_.cancel(ref_.launcher, [&](const Timer& timer) {
      return (timer.kind == Timer::Kind::kWait || timer.kind == Timer::Kind::kModeMark) &&
             is_mine(timer);
    });
  }

  /// Calls `on_alarm` after `delay`, whatever happens to the action or the item.
  void set_alarm(Tick delay) const { runner_.schedule(ref_, Timer::Kind::kAlarm, delay, payload_); }

  /// Keeps a value for the processor's later calls, in place of any under the same `subject`.
  void store(std::string_view subject = {}, Fixed value = {}) const {
    take_stored(subject);
    item().stored_values.push_back({ref_.action->key, ref_.index, std::string(subject), value});
  }

  bool has_stored(std::string_view subject = {}) const {
    const std::vector<StoredValue>& values = item().stored_values;
    return std::any_of(values.begin(), values.end(), [&](const StoredValue& stored) {
      return is_mine(stored) && stored.subject == subject;
    });
  }

  /// Removes and returns the processor's values under `subject`, or by default under any.
  std::vector<StoredValue> take_stored(std::optional<std::string_view> subject = {}) const {
    return take_if(item().stored_values, [&](const StoredValue& stored) {
      return is_mine(stored) && subject.value_or(stored.subject) == stored.subject;
    });
  }

  /// Finds a processor of the same kind, on any of the owner's items, with a value under `subject`.
  std::optional<ValueHolder> find_holder(std::string_view subject = {}) const {
    for (const ValueHolder& holder : runner_.holders_in_inventory(ref_.launcher, subject)) {
      if (holder.ref.processor().definition->kind == ref_.processor().definition->kind) {
        return holder;
      }
    }
    return std::nullopt;
  }

 private:
  bool is_mine(const auto& state) const {
    return state.processor == ref_.index && state.action == ref_.action->key;
  }

  ItemRunner& runner_;
  ProcessorRef ref_;
  TriggerPayload payload_;
};

}  // namespace projsim
