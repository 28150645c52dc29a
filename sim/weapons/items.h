// What has become of each launcher as an item. It knows actions by their keys, and each member that
// is as it starts is left out of hashes and saves.
#pragma once

#include <projsim/queries.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace projsim {

/// Where a trigger shape first met a body.
struct Touched {
  BodyId body{};
  std::string part{};
  Vec3 position{};
  Vec3 normal{};
  Vec3 velocity{};
  BlockId block = 0;

  static void fields(auto& touched, auto&& field) {
    field("body", touched.body);
    field("part", touched.part);
    field("position", touched.position);
    field("normal", touched.normal);
    field("velocity", touched.velocity);
    field("block", touched.block);
  }
  friend bool operator==(const Touched&, const Touched&) = default;
};

/// What a trigger brings with it. It lasts through delays, and goes on down a chain.
struct Cause {
  std::optional<Touched> touched{};
  std::optional<Fixed> elapsed{};
  std::optional<Fixed> charge{};  ///< As it was when the action ended.
  std::string mark{};

  static void fields(auto& cause, auto&& field) {
    field("touched", cause.touched);
    field("elapsed", cause.elapsed);
    field("charge", cause.charge);
    field("mark", cause.mark);
  }
  friend bool operator==(const Cause&, const Cause&) = default;
};

struct Timer {
  enum class Kind : std::uint8_t {
    kDelay,
    kWait,
    kModeMark,  ///< Of the mode that the processor started.
    kActionMark,
    kLasting,  ///< Nothing cancels it.
  };

  Tick deadline;
  Kind kind = Kind::kDelay;
  std::string action;
  std::uint32_t processor = 0;
  Cause cause;

  bool can_be_cancelled() const { return kind != Kind::kLasting; }

  static void fields(auto& timer, auto&& field) {
    field("deadline", timer.deadline);
    field("kind", timer.kind);
    field("action", timer.action);
    field("processor", timer.processor);
    field("cause", timer.cause);
  }
  friend bool operator==(const Timer&, const Timer&) = default;
};

constexpr std::string_view to_string(Timer::Kind kind) {
  return std::array{"delay", "wait", "mode_mark", "action_mark", "lasting"}.at(
      static_cast<std::size_t>(kind));
}

/// Something that a processor keeps between its runs.
struct Memo {
  std::string action;
  std::uint32_t processor = 0;
  std::string subject;
  Fixed value;

  static void fields(auto& memo, auto&& field) {
    field("action", memo.action);
    field("processor", memo.processor);
    field("subject", memo.subject);
    field("value", memo.value);
  }
  friend bool operator==(const Memo&, const Memo&) = default;
};

struct Playing {
  std::string action;
  Tick started;
  std::uint64_t updates = 0;
  std::optional<Tick> charge_from{};
  Tick charge_full{};
  std::vector<Touched> touching{};
  std::vector<BodyId> entered{};  ///< By a trigger that enters each only once.

  static void fields(auto& playing, auto&& field) {
    field("action", playing.action);
    field("started", playing.started);
    field("updates", playing.updates);
    field("charge_from", playing.charge_from);
    field("charge_full", playing.charge_full);
    field("touching", playing.touching);
    field("entered", playing.entered);
  }
  friend bool operator==(const Playing&, const Playing&) = default;
};

/// A mode that plays, and the processor that started it.
struct Animation {
  std::string name;
  Tick started;
  std::string action;
  std::uint32_t processor = 0;

  static void fields(auto& animation, auto&& field) {
    field("name", animation.name);
    field("started", animation.started);
    field("action", animation.action);
    field("processor", animation.processor);
  }
  friend bool operator==(const Animation&, const Animation&) = default;
};

struct Item {
  /// Whatever is unset is as the launcher has it.
  std::optional<bool> holstered{};
  std::optional<bool> disabled{};
  std::optional<std::string> set{};
  std::optional<std::uint32_t> chamber{};
  std::optional<std::uint32_t> reserve{};
  Stats stats{};
  std::optional<Playing> playing{};
  std::string buffered{};  ///< An action whose press waits for its turn,
  Tick buffered_until{};   ///< and the last tick at which it is tried.
  std::optional<Animation> mode{};
  std::uint32_t combo_step = 0;
  Tick combo_until{};           ///< The last tick at which the combo goes on.
  std::vector<Timer> timers{};  ///< By deadline, and then by age.
  std::vector<Memo> memos{};    ///< By age.
  std::map<std::string, Tick> cooldowns{};
  std::string runaway{};  ///< The limit that it passed.

  static void fields(auto& item, auto&& field) {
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
    field("memos", item.memos);
    field("cooldowns", item.cooldowns);
    field("runaway", item.runaway);
  }
  friend bool operator==(const Item&, const Item&) = default;

  std::uint32_t combo_step_at(Tick now) const { return now <= combo_until ? combo_step : 0; }
};

class Items {
 public:
  struct Entry {
    LauncherId launcher{};
    Item item{};
  };

  /// `scenario` must outlast this.
  explicit Items(const Scenario& scenario) : scenario_(&scenario) {}

  /// Those that may have changed, by name.
  const std::map<std::string_view, Entry>& changed() const { return changed_; }

  const Item& operator[](LauncherId id) const {
    static const Item kUntouched;
    const auto entry = changed_.find(launcher(id).name);
    return entry != changed_.end() ? entry->second.item : kUntouched;
  }
  /// It stays where it is for as long as this does.
  Item& edit(LauncherId id) {
    return changed_.try_emplace(launcher(id).name, Entry{id}).first->second.item;
  }

  bool is_holstered(LauncherId id) const {
    return (*this)[id].holstered.value_or(launcher(id).holstered);
  }
  bool is_disabled(LauncherId id) const {
    return (*this)[id].disabled.value_or(launcher(id).disabled);
  }

  /// Empty if it has none.
  std::string_view set_of(LauncherId id) const {
    const std::optional<std::string>& set = (*this)[id].set;
    const std::vector<std::string>& sets = launcher(id).sets;
    return set ? *set : sets.empty() ? std::string_view() : sets.front();
  }

  /// Each is unset if it is endless.
  std::optional<std::uint32_t> chamber(LauncherId id) const {
    const std::optional<Ammo>& ammo = launcher(id).ammo;
    return ammo ? std::optional((*this)[id].chamber.value_or(ammo->chamber)) : std::nullopt;
  }
  std::optional<std::uint32_t> reserve(LauncherId id) const {
    const std::optional<Ammo>& ammo = launcher(id).ammo;
    return (*this)[id].reserve || !ammo ? (*this)[id].reserve : ammo->reserve;
  }

  /// To the chamber if that has room, or else to the reserve.
  void give_round(LauncherId id) {
    if (chamber(id) && chamber(id) < launcher(id).ammo->chamber) {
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

}  // namespace projsim
