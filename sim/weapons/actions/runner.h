#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <set>
#include <tuple>

#include "sim/weapons/actions/action_table.h"
#include "sim/weapons/actions/swing.h"

namespace projsim {

/// Works the items through one tick. Nothing that it does runs a processor at once: each is queued,
/// and `drain` runs them from the top down.
///
/// Its parts are in chain.cpp, actions.cpp, triggers.cpp and equipment.cpp.
class ItemRunner {
 public:
  /// All must outlast it.
  ItemRunner(const WeaponContext& context, const ActionTable& action_table,
             std::set<ActionPart>& parts_run)
      : context_(context), action_table_(action_table), parts_run_(parts_run) {}

  const WeaponContext& context() const { return context_; }

  // The phases of a tick, before its commands and after them.
  void run_timers();
  void play_actions();
  void retry_presses();
  void release_what_fails();
  void release_what_is_done();

  // The chain.
  /// The processors from `first` on that run on this trigger.
  void trigger(const Station& first, On on, const Cause& cause);
  void schedule(const Station& station, Timer::Kind kind, Tick later, Cause cause);
  /// A wait that is cancelled is cut short.
  void cancel(LauncherId launcher, const std::function<bool(const Timer&)>& is_cancelled);
  void drain();
  /// False, and the run is over, if its actions have now fired too many.
  bool may_fire(LauncherId launcher, std::int64_t projectiles);
  /// How many draws the processor has made in this tick before.
  std::uint64_t count_draw(const Station& station);

  /// For `Simulation::parts_run`.
  void note_run(const Station& station);

  // Actions.
  void press(LauncherId launcher, std::string_view name);
  void release(LauncherId launcher, std::string_view name);
  /// The forced ending: of the actions that `is_meant`, or of all.
  void interrupt(LauncherId launcher, std::string_view reason,
                 const std::function<bool(const Action&)>& is_meant = {});
  /// It cuts short any other of the owner's, and is a wait of the processor's.
  void start_mode(const ProcessorContext& turn, const Mode& mode);
  void end_mode(const ProcessorContext& turn, events::ModeEnd ending);

  // Equipment.
  /// With its owner's others, in order of name.
  std::vector<LauncherId> kit_of(LauncherId launcher) const;
  /// The turn of each processor of the kit that has a memo, the oldest of each item first.
  std::vector<std::pair<ProcessorContext, Memo>> memos_in_kit(LauncherId launcher);
  void equip(LauncherId launcher);
  void holster(LauncherId launcher);
  void swap_set(LauncherId launcher, const std::string& set);
  void switch_launcher(const SwitchCommand& command);
  void switch_body(const Author& author, const SwitchCommand& command);
  /// For one that has left the world.
  void drop_items_of(BodyId owner);
  /// Each is as new.
  void issue_items_to(BodyId owner);
  void tell_items_of(BodyId owner, Hook hook);

 private:
  /// What a tick has seen of one launcher.
  struct Spent {
    std::int64_t runs = 0;
    std::int64_t projectiles = 0;
  };

  /// The launcher's name, the action's place and the processor's.
  using Rank = std::tuple<std::string_view, std::size_t, std::uint32_t>;
  Rank rank_of(const Station& station) const;
  std::size_t place_of(LauncherId launcher, const ReadyAction& action) const {
    return static_cast<std::size_t>(&action - action_table_.actions(launcher).data());
  }

  Item& item(LauncherId launcher) const { return context_.items.edit(launcher); }
  Author author(LauncherId launcher, const ReadyAction* action = nullptr) const;
  Station station_of(LauncherId launcher, const auto& part) const {
    return {launcher, &action_table_.action(launcher, part.action), part.processor};
  }
  /// Those that play an action now.
  std::vector<LauncherId> playing() const;
  bool is_usable(LauncherId launcher) const {
    return has(landing_, launcher) ||
           why_unusable(context_.scenario, context_.actors, context_.items, launcher).empty();
  }

  void make_due(LauncherId launcher, Timer timer);
  void run_job(LauncherId launcher, Timer job);
  bool spend_run(LauncherId launcher);
  void run_away(LauncherId launcher, std::string_view limit);
  void hook(LauncherId launcher, const ReadyAction& action, Hook hook, const Cause& cause = {});
  void hook_item(LauncherId launcher, Hook hook);

  const ReadyAction* find_action(LauncherId launcher, std::string_view name) const;
  std::string_view why_not(LauncherId launcher, const ReadyAction& action);
  void play(LauncherId launcher);
  /// Why it could not; empty if it started.
  std::string_view try_to_start(LauncherId launcher, const ReadyAction& action);
  void fail(LauncherId launcher, const ReadyAction& action, std::string_view reason);
  /// Nothing unless it has a trigger that is open in this step.
  std::optional<Swing> swing_of(LauncherId launcher) const;
  void sweep_triggers();
  void enter(LauncherId launcher, const Touched& touched);
  void leave_what_is_clear(LauncherId launcher, const Swing& swing);
  void leave(LauncherId launcher, const ReadyAction& action, const Touched& touched);
  /// Returns it, and gives its timers the charge that it had.
  Playing stop_playing(LauncherId launcher, std::string_view reason);
  void end_normally(LauncherId launcher, std::string_view reason);

  const WeaponContext& context_;
  const ActionTable& action_table_;
  std::set<ActionPart>& parts_run_;
  /// Each is a timer that is due.
  std::multimap<Rank, std::pair<LauncherId, Timer>> queue_;
  std::vector<LauncherId> landing_;  ///< Blades that land now, even if their owners die of another.
  std::map<LauncherId, Spent> spent_;
  std::map<Rank, std::uint64_t> draws_;
};

/// When the items next need a tick. Nothing if they never will by themselves.
std::optional<Tick> next_item_deadline(Tick next, const Items& items, const Actors& actors,
                                       const ActionTable& action_table, const Scenario& scenario);

/// `charge` is that of the action, from 0 to 1.
bool holds(const Requirement& requirement, LauncherId launcher, Fixed charge,
           const ItemRunner& runner);
bool all_hold(const std::vector<Requirement>& requirements, LauncherId launcher, Fixed charge,
              const ItemRunner& runner);

Fixed charge_of(const Playing& playing, Tick now);

template <class T>
std::vector<T> take_if(std::vector<T>& list, const auto& is_taken) {
  const auto first = std::stable_partition(list.begin(), list.end(), std::not_fn(is_taken));
  std::vector<T> taken(std::make_move_iterator(first), std::make_move_iterator(list.end()));
  list.erase(first, list.end());
  return taken;
}

}  // namespace projsim
