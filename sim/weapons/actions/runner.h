// Runs the items' actions and processors through one tick.
#pragma once

#include <iterator>
#include <tuple>

#include "sim/weapons/actions/action_table.h"
#include "sim/weapons/actor_control.h"

namespace projsim {

/// Identifies one processor of one launcher.
struct ProcessorRef {
  LauncherId launcher{};
  const CompiledAction* action = nullptr;
  std::uint32_t index = 0;

  const CompiledProcessor& processor() const { return action->processors[index]; }
};

/// A processor, and a value that it has stored.
struct ValueHolder {
  ProcessorRef ref;
  Fixed value;
};

/// Lasts for one tick, and changes the items' state through its context. A trigger never runs a
/// processor at once. The processor is queued, and `run_queue` runs the queue in the order of
/// launcher name, then action index, then processor index.
class ItemRunner {
 public:
  /// The arguments must outlast the runner.
  ItemRunner(const WeaponContext& context, const ActionTable& action_table,
             std::set<ActionPart>& parts_run)
      : context_(context), action_table_(action_table), parts_run_(parts_run) {}

  const WeaponContext& context() const { return context_; }

  // The phases of a tick. The first comes before its hits, and the next three before its commands.
  /// Applies the hit stops of earlier ticks.
  void stall_animations();
  /// Runs the due timers, and interrupts unusable items. At tick 0 it first sends `Hook::kWake`.
  void run_timers();
  /// Sweeps trigger shapes, runs updates, and ends each action whose duration is over.
  void play_actions();
  void retry_buffered_presses();
  /// Ends each action whose item is unusable, or whose requirements no longer hold.
  void end_failing_actions();
  /// Once the timeline is over, ends each held action that has nothing left to wait for.
  void end_finished_actions();

  // Processors, in processor_queue.cpp.
  /// Schedules each processor of the action, from `first` on, that runs on the trigger `on`.
  void trigger(const ProcessorRef& first, On on, const TriggerPayload& payload);
  void schedule(const ProcessorRef& ref, Timer::Kind kind, Tick delay, TriggerPayload payload);
  /// Removes timers, and interrupts the processor of each wait among them.
  void cancel(LauncherId launcher, const std::function<bool(const Timer&)>& is_cancelled);
  void run_queue();
  /// Counts projectiles against the launcher's limit per tick. Returns false once it is exceeded.
  bool may_fire(LauncherId launcher, std::int64_t projectiles);
  /// Returns how many random streams the processor has taken in this tick, and counts one more.
  std::uint64_t count_draw(const ProcessorRef& ref) { return draws_[order_of(ref)]++; }
  /// Records the processor for `Simulation::parts_run`.
  void record_run(const ProcessorRef& ref) {
    parts_run_.insert({ref.launcher, ref.action->index, ref.index});
  }
  void notify_item(LauncherId launcher, Hook hook);
  /// Returns the processor that a `Timer`, a `StoredValue` or an `ActiveMode` belongs to.
  ProcessorRef ref_of(LauncherId launcher, const auto& state) const {
    return {launcher, &action_table_.action(launcher, state.action), state.processor};
  }

  // Actions, in actions.cpp.
  void press(LauncherId launcher, std::string_view name);
  void release(LauncherId launcher, std::string_view name);
  /// Forces actions to end, and cancels their timers: those that `matches`, or by default all.
  void interrupt(LauncherId launcher, std::string_view reason,
                 const std::function<bool(const Action&)>& matches = {});

  // Equipment, in equipment.cpp.
  /// Returns the launcher and its owner's other launchers, in order of name.
  std::vector<LauncherId> inventory_of(LauncherId launcher) const;
  /// Returns the first value stored in the inventory for which `matches(processor, subject)` holds.
  std::optional<ValueHolder> find_stored(LauncherId launcher, const auto& matches) const {
    for (const LauncherId one : inventory_of(launcher)) {
      for (const StoredValue& stored : context_.items[one].stored_values) {
        if (matches(ref_of(one, stored), stored.subject)) {
          return ValueHolder{ref_of(one, stored), stored.value};
        }
      }
    }
    return std::nullopt;
  }
  void equip(LauncherId launcher);
  void holster(LauncherId launcher);
  void swap_set(LauncherId launcher, const std::string& set);
  void switch_launcher(const SwitchCommand& command);
  void switch_body(const EventSource& source, const SwitchCommand& command);
  /// Interrupts the items of an owner that has left the world.
  void interrupt_items_of(BodyId owner);
  /// Returns an owner's items to their initial state.
  void reset_items_of(BodyId owner);
  void notify_items_of(BodyId owner, Hook hook);

 private:
  /// The launcher's name, the action's index and the processor's index.
  using RunOrder = std::tuple<std::string_view, std::size_t, std::uint32_t>;
  RunOrder order_of(const ProcessorRef& ref) const {
    return {context_.scenario[ref.launcher].name, ref.action->index, ref.index};
  }

  ItemState& item(LauncherId launcher) const { return context_.items.edit(launcher); }
  /// Returns the action that the item is playing, or null.
  const CompiledAction* active_action(LauncherId launcher) const {
    const std::optional<ActiveAction>& playing = context_.items[launcher].playing;
    return playing ? &action_table_.action(launcher, playing->action) : nullptr;
  }
  std::vector<LauncherId> playing_items() const;
  std::string_view unusable_reason(LauncherId launcher) const {
    return has(striking_, launcher) ? "" : context_.items.why_unusable(launcher, context_.actors);
  }
  bool is_usable(LauncherId launcher) const { return unusable_reason(launcher).empty(); }
  void emit(LauncherId launcher, const Event::Details& details,
            std::string_view action = {}) const {
    context_.emit({context_.scenario[launcher].name, action}, details);
  }

  /// Delays the item's mode and marks by this tick.
  void stall(LauncherId launcher);
  void enqueue(LauncherId launcher, Timer timer);
  void run_timer(LauncherId launcher, Timer timer);
  void stop_runaway(LauncherId launcher, std::string_view limit);
  void notify_action(LauncherId launcher, const CompiledAction& action, Hook hook,
                     const TriggerPayload& payload = {});

  /// Returns the action of this name in the item's current set, or else in no set, or else null.
  const CompiledAction* find_action(LauncherId launcher, std::string_view name) const;
  /// Returns why the action cannot start, or "" if it can.
  std::string_view why_cannot_start(LauncherId launcher, const CompiledAction& action) const;
  /// Starts the action, interrupting any other. Returns why it did not start, or "" if it did.
  std::string_view try_to_start(LauncherId launcher, const CompiledAction& action);
  void fail(LauncherId launcher, const CompiledAction& action, std::string_view reason);
  /// Takes the active action out of the item, and gives its timers the charge that it had.
  ActiveAction stop_playing(LauncherId launcher, std::string_view reason);
  void end_normally(LauncherId launcher, std::string_view reason);

  // Requirements, in requirements.cpp. `charge` is the action's, from 0 to 1.
  bool is_met(const Requirement& requirement, LauncherId launcher, Fixed charge = {}) const;
  bool are_met(const std::vector<Requirement>& requirements, LauncherId launcher,
               Fixed charge = {}) const;

  // Trigger shapes, in trigger_sweep.cpp.
  void sweep_triggers();
  void begin_contact(LauncherId launcher, const TriggerContact& contact);
  void end_contact(LauncherId launcher, const CompiledAction& action,
                   const TriggerContact& contact);

  const WeaponContext& context_;
  const ActionTable& action_table_;
  std::set<ActionPart>& parts_run_;
  std::multimap<RunOrder, std::pair<LauncherId, Timer>> queue_;  ///< The timers that are due.
  /// The items whose hits land at this moment. Each stays usable even if another kills its owner.
  std::vector<LauncherId> striking_;
  std::vector<LauncherId> stalled_;  ///< The items whose mode stands still in this tick.
  // These count what has been used in this tick.
  std::map<LauncherId, std::int64_t> runs_;
  std::map<LauncherId, std::int64_t> projectiles_;
  std::map<RunOrder, std::uint64_t> draws_;
};

/// Returns the first tick from `next` on at which an item acts without a command, if there is one.
std::optional<Tick> next_item_deadline(Tick next, const Items& items, const Actors& actors,
                                       const ActionTable& action_table, const Scenario& scenario);

/// Returns where the trigger shape of an item's active action is, through the step that ends now.
BladeShape blade_shape_of(const WeaponContext& context, LauncherId launcher,
                          const CompiledAction& action);

/// Returns the action's charge, from 0 to 1, or nothing if it has not begun to charge.
std::optional<Fixed> charge_of(const ActiveAction& playing, Tick now);

/// Removes the elements that match from `list`, and returns them. Both lists keep their order.
template <class T>
std::vector<T> take_if(std::vector<T>& list, const auto& is_taken) {
  const auto first = std::stable_partition(list.begin(), list.end(), std::not_fn(is_taken));
  std::vector<T> taken(std::make_move_iterator(first), std::make_move_iterator(list.end()));
  list.erase(first, list.end());
  return taken;
}

}  // namespace projsim
