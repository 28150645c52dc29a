// The events of launchers that are used as items. The `Event` names the launcher and the action.
#pragma once

#include <projsim/numbers.h>

#include <array>
#include <optional>
#include <string_view>

namespace projsim::events {

/// The launcher was told to fire, and could not.
struct NoFire {
  static constexpr std::string_view kName = "no_fire";
  static constexpr std::array kFields{"reason"};
  std::string_view reason;
};

/// The launcher was told to fire with an empty chamber.
struct DryFire {
  static constexpr std::string_view kName = "dry_fire";
};

struct Reload {
  static constexpr std::string_view kName = "reload";
  static constexpr std::array kFields{"chamber", "reserve"};
  Fixed chamber;
  std::optional<Fixed> reserve{};  ///< Unset if the reserve is endless.
};

struct Signal {
  static constexpr std::string_view kName = "signal";
  static constexpr std::array kFields{"name", "target", "elapsed", "hook"};
  std::string_view name;
  std::optional<std::string_view> target{};
  std::optional<Fixed> elapsed{};  ///< On an update, the seconds since the action started.
  std::optional<std::string_view> hook{};
};

struct ActionStart {
  static constexpr std::string_view kName = "action_start";
};

struct ActionEnd {
  static constexpr std::string_view kName = "action_end";
  static constexpr std::array kFields{"reason"};
  std::string_view reason;
};

struct ActionFail {
  static constexpr std::string_view kName = "action_fail";
  static constexpr std::array kFields{"reason"};
  std::string_view reason;
};

/// The item's charge is full, or was cut short.
struct Charge {
  static constexpr std::string_view kName = "charge";
  static constexpr std::array kFields{"value"};
  Fixed value;
};

struct Equip {
  static constexpr std::string_view kName = "equip";
};

struct Holster {
  static constexpr std::string_view kName = "holster";
};

struct SwapSet {
  static constexpr std::string_view kName = "swap_set";
  static constexpr std::array kFields{"name"};
  std::string_view name;
};

struct ModeStart {
  static constexpr std::string_view kName = "mode_start";
  static constexpr std::array kFields{"name"};
  std::string_view name;
};

struct ModeEnd {
  static constexpr std::string_view kName = "mode_end";
  static constexpr std::array kFields{"name", "interrupted"};
  std::string_view name;
  bool interrupted = false;
};

struct Mark {
  static constexpr std::string_view kName = "mark";
  static constexpr std::array kFields{"name"};
  std::string_view name;
};

struct Combo {
  static constexpr std::string_view kName = "combo";
  static constexpr std::array kFields{"name", "step"};
  std::string_view name;  ///< The name of the combo's branch.
  Fixed step;
};

/// An action of the owner's other items was blocked or unblocked.
struct Block {
  static constexpr std::string_view kName = "block";
  static constexpr std::array kFields{"name", "state"};
  std::optional<std::string_view> name{};  ///< Unset if every action is meant.
  std::string_view state;
};

struct TriggerEnter {
  static constexpr std::string_view kName = "trigger_enter";
  static constexpr std::array kFields{"target", "part", "position", "normal"};
  std::string_view target;
  std::optional<std::string_view> part{};
  Vec3 position;
  Vec3 normal;
};

struct TriggerExit {
  static constexpr std::string_view kName = "trigger_exit";
  static constexpr std::array kFields{"target"};
  std::string_view target;
};

/// The item's actions passed a limit, which stops the run.
struct Runaway {
  static constexpr std::string_view kName = "runaway";
  static constexpr std::array kFields{"reason"};
  std::string_view reason;
};

}  // namespace projsim::events
