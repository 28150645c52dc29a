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
  void fields(auto&& field) const { for_each_field(*this, field); }
};

/// The launcher was told to fire with an empty chamber.
struct DryFire {
  static constexpr std::string_view kName = "dry_fire";
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct Reload {
  static constexpr std::string_view kName = "reload";
  static constexpr std::array kFields{"chamber", "reserve"};
  Fixed chamber;
  std::optional<Fixed> reserve{};  ///< Unset if the reserve is endless.
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct Signal {
  static constexpr std::string_view kName = "signal";
  static constexpr std::array kFields{"name", "target", "elapsed", "hook"};
  std::string_view name;
  std::optional<std::string_view> target{};
  std::optional<Fixed> elapsed{};  ///< On an update, the seconds since the action started.
  std::optional<std::string_view> hook{};
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct ActionStart {
  static constexpr std::string_view kName = "action_start";
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct ActionEnd {
  static constexpr std::string_view kName = "action_end";
  static constexpr std::array kFields{"reason"};
  std::string_view reason;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct ActionFail {
  static constexpr std::string_view kName = "action_fail";
  static constexpr std::array kFields{"reason"};
  std::string_view reason;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

/// The item's charge is full, or was cut short.
struct Charge {
  static constexpr std::string_view kName = "charge";
  static constexpr std::array kFields{"value"};
  Fixed value;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct Equip {
  static constexpr std::string_view kName = "equip";
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct Holster {
  static constexpr std::string_view kName = "holster";
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct SwapSet {
  static constexpr std::string_view kName = "swap_set";
  static constexpr std::array kFields{"name"};
  std::string_view name;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct ModeStart {
  static constexpr std::string_view kName = "mode_start";
  static constexpr std::array kFields{"name"};
  std::string_view name;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct ModeEnd {
  static constexpr std::string_view kName = "mode_end";
  static constexpr std::array kFields{"name", "interrupted"};
  std::string_view name;
  bool interrupted = false;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct Mark {
  static constexpr std::string_view kName = "mark";
  static constexpr std::array kFields{"name"};
  std::string_view name;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct Combo {
  static constexpr std::string_view kName = "combo";
  static constexpr std::array kFields{"name", "step"};
  std::string_view name;  ///< The name of the combo's branch.
  Fixed step;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

/// An action of the owner's other items was blocked or unblocked.
struct Block {
  static constexpr std::string_view kName = "block";
  static constexpr std::array kFields{"name", "state"};
  std::optional<std::string_view> name{};  ///< Unset if every action is meant.
  std::string_view state;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct TriggerEnter {
  static constexpr std::string_view kName = "trigger_enter";
  static constexpr std::array kFields{"target", "part", "position", "normal"};
  std::string_view target;
  std::optional<std::string_view> part{};
  Vec3 position;
  Vec3 normal;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

struct TriggerExit {
  static constexpr std::string_view kName = "trigger_exit";
  static constexpr std::array kFields{"target"};
  std::string_view target;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

/// The item's actions passed a limit, which stops the run.
struct Runaway {
  static constexpr std::string_view kName = "runaway";
  static constexpr std::array kFields{"reason"};
  std::string_view reason;
  void fields(auto&& field) const { for_each_field(*this, field); }
};

}  // namespace projsim::events
