// The mutable state of launchers: their items and pools. Each struct's `fields` lists its members
// once, for hashing, saving and listing. The state refers to an action by its `key_of`.
#pragma once

#include <projsim/events/items.h>
#include <projsim/math/algebra.h>
#include <projsim/queries.h>

#include <map>
#include <utility>

#include "sim/world/actors.h"

namespace projsim {

/// Where a trigger shape first met a body.
struct TriggerContact {
  BodyId body{};
  std::string part{};
  Vec3 position{};
  Vec3 normal{};
  Vec3 velocity{};
  BlockId block = 0;

  static constexpr void fields(auto& contact, auto&& field) {
    field("body", contact.body);
    field("part", contact.part);
    field("position", contact.position);
    field("normal", contact.normal);
    field("velocity", contact.velocity);
    field("block", contact.block);
  }
  friend bool operator==(const TriggerContact&, const TriggerContact&) = default;
};

/// The data that a trigger gives a processor. It is kept through delays, and passed on to the
/// processors that the first one triggers.
struct TriggerPayload {
  std::optional<TriggerContact> contact{};
  std::optional<Fixed> elapsed{};  ///< The seconds since the action started, for an update.
  std::optional<Fixed> charge{};   ///< The charge at the time that the action ended.
  std::string mark{};

  static constexpr void fields(auto& payload, auto&& field) {
    field("touched", payload.contact);
    field("elapsed", payload.elapsed);
    field("charge", payload.charge);
    field("mark", payload.mark);
  }
  friend bool operator==(const TriggerPayload&, const TriggerPayload&) = default;
};

/// A future call of a processor.
struct Timer {
  enum class Kind : std::uint8_t {
    kDelay,     ///< Runs a processor that has been triggered.
    kWait,      ///< Completes a processor that is waiting.
    kModeMark,  ///< A mark of the mode that the processor started.
    kActionMark,
    kAlarm,  ///< An alarm is never cancelled.
  };

  Tick deadline;
  Kind kind = Kind::kDelay;
  std::string action;
  std::uint32_t processor = 0;
  TriggerPayload payload;

  bool can_be_cancelled() const { return kind != Kind::kAlarm; }

  static constexpr void fields(auto& timer, auto&& field) {
    field("deadline", timer.deadline);
    field("kind", timer.kind);
    field("action", timer.action);
    field("processor", timer.processor);
    field("cause", timer.payload);
  }
  friend bool operator==(const Timer&, const Timer&) = default;
};

constexpr std::string_view to_string(Timer::Kind kind) {
  return std::array{"delay", "wait", "mode_mark", "action_mark", "lasting"}.at(
      static_cast<std::size_t>(kind));
}

/// A value that a processor keeps between its runs.
struct StoredValue {
  std::string action;
  std::uint32_t processor = 0;
  std::string subject;
  Fixed value;

  static constexpr void fields(auto& stored, auto&& field) {
    field("action", stored.action);
    field("processor", stored.processor);
    field("subject", stored.subject);
    field("value", stored.value);
  }
  friend bool operator==(const StoredValue&, const StoredValue&) = default;
};

/// The action that an item is playing.
struct ActiveAction {
  std::string action;
  Tick started;
  std::uint64_t updates = 0;
  std::optional<Tick> charge_from{};
  Tick charge_full{};
  std::vector<TriggerContact> touching{};
  std::vector<BodyId> entered{};  ///< The bodies that a `once` trigger shape has entered.

  static constexpr void fields(auto& playing, auto&& field) {
    field("action", playing.action);
    field("started", playing.started);
    field("updates", playing.updates);
    field("charge_from", playing.charge_from);
    field("charge_full", playing.charge_full);
    field("touching", playing.touching);
    field("entered", playing.entered);
  }
  friend bool operator==(const ActiveAction&, const ActiveAction&) = default;
};

/// The mode that an item is playing, and the processor that started it.
struct ActiveMode {
  std::string name;
  Tick started;
  std::string action;
  std::uint32_t processor = 0;

  static constexpr void fields(auto& mode, auto&& field) {
    field("name", mode.name);
    field("started", mode.started);
    field("action", mode.action);
    field("processor", mode.processor);
  }
  friend bool operator==(const ActiveMode&, const ActiveMode&) = default;
};

/// The degrees by which recent rounds have turned a launcher, and widened its cone.
struct Kick {
  Fixed up{};
  Fixed side{};
  Fixed bloom{};

  static constexpr void fields(auto& kick, auto&& field) {
    field("up", kick.up);
    field("side", kick.side);
    field("bloom", kick.bloom);
  }
  friend bool operator==(const Kick&, const Kick&) = default;
};

/// The state of a launcher's trigger, reload, recoil and bloom.
struct GunState {
  bool is_held = false;
  Tick ready{};     ///< The first tick in which the next round may leave.
  Fixed overdue{};  ///< The fraction of a tick by which `ready` is after that round's exact time.
  std::uint32_t burst_fired = 0;  ///< The rounds so far of a burst that is not finished.
  bool is_reloading = false;      ///< The reload finishes at `ready`.
  Kick kick{};                    ///< As it was at the tick `kicked`, before any recovery.
  Tick kicked{};

  static constexpr void fields(auto& gun, auto&& field) {
    field("held", gun.is_held);
    field("ready", gun.ready);
    field("overdue", gun.overdue);
    field("burst_fired", gun.burst_fired);
    field("reloading", gun.is_reloading);
    field("kick", gun.kick);
    field("kicked", gun.kicked);
  }
  friend bool operator==(const GunState&, const GunState&) = default;
};

struct ItemState {
  // Each of the first five members, while unset, has the value that the scenario gives it.
  std::optional<bool> holstered{};
  std::optional<bool> disabled{};
  std::optional<std::string> set{};
  std::optional<std::uint32_t> chamber{};
  std::optional<std::uint32_t> reserve{};
  Stats stats{};
  std::optional<ActiveAction> playing{};
  std::string buffered{};  ///< The action whose press is buffered, if any.
  Tick buffered_until{};   ///< The last tick at which the buffered press is tried.
  std::optional<ActiveMode> mode{};
  std::uint32_t combo_step = 0;
  Tick combo_until{};                        ///< The last tick at which the combo goes on.
  std::vector<Timer> timers{};               ///< In order of deadline, and then of age.
  std::vector<StoredValue> stored_values{};  ///< The oldest comes first.
  std::map<std::string, Tick> cooldowns{};
  std::string runaway{};  ///< The limit that the item's actions exceeded, if any.
  Tick slowed_until{};    ///< The last tick that a hit stop slows.
  Fixed slowness{};       ///< The fraction of each such tick that its modes and marks lose.
  Fixed lag{};            ///< What they have lost, short of a whole tick.
  GunState gun{};

  static constexpr void fields(auto& item, auto&& field) {
    field("holstered", item.holstered);
    field("disabled", item.disabled);
    field("set", item.set);
    field("chamber", item.chamber);
    field("reserve", item.reserve);
    field("stats", item.stats);
    field("playing", item.playing);
    field("buffered", item.buffered);
    field("buffered_until", item.buffered_until);
    field("mode", item.mode);
    field("combo_step", item.combo_step);
    field("combo_until", item.combo_until);
    field("timers", item.timers);
    field("memos", item.stored_values);
    field("cooldowns", item.cooldowns);
    field("runaway", item.runaway);
    field("slowed_until", item.slowed_until);
    field("slowness", item.slowness);
    field("lag", item.lag);
    field("gun", item.gun);
  }
  friend bool operator==(const ItemState&, const ItemState&) = default;

  std::uint32_t combo_step_at(Tick now) const { return now <= combo_until ? combo_step : 0; }

  /// Clears the buffered press, and returns its action's key.
  std::string take_buffered() {
    buffered_until = {};
    return std::exchange(buffered, {});
  }
};

/// The state of every launcher as an item. Only the items that have been touched take memory.
class Items {
 public:
  struct Entry {
    LauncherId launcher{};
    ItemState item{};
  };

  /// `scenario` must outlast this object.
  explicit Items(const Scenario& scenario) : scenario_(&scenario) {}

  /// The items that may have changed, by name.
  const std::map<std::string_view, Entry>& changed() const { return changed_; }

  const ItemState& operator[](LauncherId id) const {
    static const ItemState kUntouched;
    const auto entry = changed_.find(launcher(id).name);
    return entry != changed_.end() ? entry->second.item : kUntouched;
  }
  /// The reference stays valid for as long as this object lasts.
  ItemState& edit(LauncherId id) {
    return changed_.try_emplace(launcher(id).name, Entry{id}).first->second.item;
  }

  /// Forgets a created launcher, whose state is blank, before its place is freed.
  void forget(LauncherId id) { changed_.erase(launcher(id).name); }

  bool is_holstered(LauncherId id) const {
    return (*this)[id].holstered.value_or(launcher(id).holstered);
  }
  bool is_disabled(LauncherId id) const {
    return (*this)[id].disabled.value_or(launcher(id).disabled);
  }

  /// Returns why the item can do nothing at all, or "" if it is usable.
  std::string_view why_unusable(LauncherId id, const Actors& actors) const {
    if (const std::optional<BodyId> owner = launcher(id).owner;
        owner && !actors.is_in_play(*owner)) {
      return actors.is_alive(*owner) ? "owner_absent" : "owner_killed";
    }
    return is_disabled(id) ? "disabled" : "";
  }

  /// Returns the item's current set of actions, or "" if it has no sets.
  std::string_view set_of(LauncherId id) const {
    const std::optional<std::string>& set = (*this)[id].set;
    const std::vector<std::string>& sets = launcher(id).sets;
    return set ? *set : sets.empty() ? std::string_view() : sets.front();
  }

  /// These return a number of rounds, or nothing if the supply is endless.
  std::optional<std::uint32_t> chamber(LauncherId id) const {
    const std::optional<Ammo>& ammo = launcher(id).ammo;
    return ammo ? std::optional((*this)[id].chamber.value_or(ammo->chamber)) : std::nullopt;
  }
  std::optional<std::uint32_t> reserve(LauncherId id) const {
    const std::optional<Ammo>& ammo = launcher(id).ammo;
    return (*this)[id].reserve || !ammo ? (*this)[id].reserve : ammo->reserve;
  }

  /// Moves up to `most` rounds from the reserve to the chamber. The launcher must have ammo.
  events::Reload reload(LauncherId id, std::uint32_t most) {
    const std::uint32_t room = launcher(id).ammo->chamber - *chamber(id);
    const std::optional<std::uint32_t> supply = reserve(id);
    const std::uint32_t taken = std::min({room, supply.value_or(room), most});
    ItemState& item = edit(id);
    item.chamber = *chamber(id) + taken;
    item.reserve = supply ? std::optional(*supply - taken) : std::nullopt;
    return {as_fixed(*item.chamber),
            supply ? std::optional(as_fixed(*item.reserve)) : std::nullopt};
  }

  /// Adds a round to the chamber if that has room and may take it, or else to the reserve.
  void give_round(LauncherId id, bool to_reserve) {
    if (!to_reserve && chamber(id) && chamber(id) < launcher(id).ammo->chamber) {
      edit(id).chamber = *chamber(id) + 1;
    } else if (reserve(id)) {
      edit(id).reserve = *reserve(id) + 1;
    }
  }

 private:
  const Launcher& launcher(LauncherId id) const { return (*scenario_)[id]; }

  const Scenario* scenario_;
  std::map<std::string_view, Entry> changed_;
};

/// Each launcher has one pool for each pooled type of projectile that it fires. Slots count from 1.
struct Pools {
  /// The names of the launcher and of the projectile type.
  using Name = std::pair<std::string, std::string>;

  struct Stock {
    std::uint32_t made = 0;
    std::vector<std::uint32_t> parked{};  ///< The free slots. The last is the next to be used.
  };

  std::map<Name, Stock> all;

  bool has_free(const Name& name, const Pool& rule) const {
    const auto stock = all.find(name);
    return stock == all.end() || !stock->second.parked.empty() ||
           stock->second.made < rule.size.value_or(INT32_MAX);
  }

  void drop_those_of(const std::string& launcher) {
    for (auto pool = all.lower_bound({launcher, {}});
         pool != all.end() && pool->first.first == launcher;) {
      pool = all.erase(pool);
    }
  }

  /// Returns a free slot, or nothing if every slot is in use or destroyed.
  std::optional<std::uint32_t> take(const Name& name, const Pool& rule) {
    Stock& stock = all[name];
    if (stock.parked.empty()) {
      return stock.made < rule.size.value_or(INT32_MAX) ? std::optional(++stock.made)
                                                        : std::nullopt;
    }
    const std::uint32_t slot = stock.parked.back();
    stock.parked.pop_back();
    return slot;
  }
};

/// Returns the mark of this name in the action, or else in one of the launcher's modes, or null.
inline const Mark* find_mark(const Launcher& launcher, const Action& action,
                             std::string_view name) {
  const Mark* mark = find_by_name(action.marks, name);
  for (const Mode& mode : launcher.modes) {
    mark = mark != nullptr ? mark : find_by_name(mode.marks, name);
  }
  return mark;
}

}  // namespace projsim
