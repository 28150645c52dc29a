// Everything that a processor works with during one call.
#pragma once

#include "sim/weapons/actions/runner.h"

namespace projsim {

struct ProcessorContext : WeaponContext {
  ItemRunner& runner;
  ProcessorRef ref;
  TriggerPayload payload{};

  const Launcher& launcher() const { return scenario[ref.launcher]; }
  ItemState& item() const { return items.edit(ref.launcher); }
  std::vector<LauncherId> inventory() const { return runner.inventory_of(ref.launcher); }
  /// Call this only from a processor whose setup requires an owner.
  BodyId owner() const { return *launcher().owner; }

  /// Returns the processor's own action if that is playing, or else null.
  ActiveAction* playing() const {
    std::optional<ActiveAction>& active = item().playing;
    return active && active->action == ref.action->key ? &*active : nullptr;
  }

  /// Returns the action's charge from 0 to 1: now, or as it was when the action ended.
  Fixed charge() const {
    const ActiveAction* active = playing();
    return payload.charge.value_or(active != nullptr ? charge_of(*active, now).value_or(Fixed{})
                                                     : Fixed{});
  }

  /// Returns the contact that triggered the processor, or else all the trigger shape's contacts.
  std::vector<TriggerContact> contacts() const {
    if (payload.contact) {
      return {*payload.contact};
    }
    return playing() != nullptr ? playing()->touching : std::vector<TriggerContact>();
  }

  /// Returns the actors among the `contacts`. With no contacts, it returns the owner's aim target.
  std::vector<BodyId> targets() const {
    std::vector<BodyId> bodies;
    for (const TriggerContact& contact : contacts()) {
      bodies.push_back(contact.body);
    }
    if (const std::optional<BodyId> target = owners_aim(ref.launcher).target;
        target && bodies.empty()) {
      bodies.push_back(*target);
    }
    std::erase_if(bodies,
                  [&](BodyId body) { return !scenario[body].actor || !actors.exists(body); });
    return bodies;
  }

  /// Returns the lag-compensated offset to `body` from the owner, or from a launcher that has none.
  Vec3 offset_to(BodyId body) const {
    const Vec3 from = launcher().owner ? position_of(owner()) : launcher().position;
    return world.pose_of(body, QueryTime::earlier(instant(), launcher().rewind)).position - from -
           platform_rewind_offset(*this, ref.launcher);
  }

  EventSource source() const { return {launcher().name, ref.action->definition.name}; }
  void emit(const Event::Details& details) const { WeaponContext::emit(source(), details); }
  auto emitter() const {
    return [this](const Event::Details& details) { emit(details); };
  }

  /// Returns a new random stream on each call, independent of every other processor's.
  RandomStream random() const {
    return RandomStream(scenario.seed, runner.count_draw(ref), launcher().name)
        .about(ref.action->key)
        .about(ref.processor().random_key)
        .about(now);
  }

  // These report the processor's result, which triggers the later processors that wait for it.
  void complete() const { complete_if(true); }
  void report_interrupted() const { complete_if(false); }
  void complete_if(bool succeeded) const {
    runner.trigger({ref.launcher, ref.action, ref.index + 1},
                   succeeded ? On::kPrevCompleted : On::kPrevInterrupted, payload);
  }

  /// Completes after `duration`, or is interrupted if the action is forced to end first. A wait
  /// keeps a held action going after the timeline is over.
  void wait(Tick duration) const { runner.schedule(ref, Timer::Kind::kWait, duration, payload); }

  /// Cancels the processor's waits and its mode's marks.
  void cancel_waits() const {
    runner.cancel(ref.launcher, [&](const Timer& timer) {
      return (timer.kind == Timer::Kind::kWait || timer.kind == Timer::Kind::kModeMark) &&
             is_mine(timer);
    });
  }

  /// Keeps a value for the processor's later calls, in place of any under the same `subject`.
  void store(std::string_view subject = {}, Fixed value = {}) const {
    take_stored(subject);
    item().stored_values.push_back({ref.action->key, ref.index, std::string(subject), value});
  }

  bool has_stored(std::string_view subject = {}) const {
    const std::vector<StoredValue>& values = item().stored_values;
    return std::any_of(values.begin(), values.end(), [&](const StoredValue& stored) {
      return is_mine(stored) && stored.subject == subject;
    });
  }

  /// Removes and returns the processor's values under `subject`, or by default all of them.
  std::vector<StoredValue> take_stored(std::optional<std::string_view> subject = {}) const {
    return take_if(item().stored_values, [&](const StoredValue& stored) {
      return is_mine(stored) && subject.value_or(stored.subject) == stored.subject;
    });
  }

  /// Finds a processor of the same kind, on any of the owner's items, with a value under `subject`.
  std::optional<ValueHolder> find_same_kind(std::string_view subject = {}) const {
    return runner.find_stored(ref.launcher, [&](const ProcessorRef& other, std::string_view name) {
      return name == subject &&
             other.processor().definition.kind == ref.processor().definition.kind;
    });
  }

 private:
  bool is_mine(const auto& state) const {
    return state.processor == ref.index && state.action == ref.action->key;
  }
};

}  // namespace projsim
