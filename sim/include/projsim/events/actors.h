// The events that commands and processors cause to actors and to the rest of the world.
#pragma once

#include <projsim/numbers.h>

#include <array>
#include <optional>
#include <string_view>

namespace projsim::events {

/// An actor changed its damage profile.
struct Profile {
  static constexpr std::string_view kName = "profile";
  static constexpr std::array kFields{"target", "name"};
  std::string_view target;
  std::string_view name;
};

/// A body was put in the world as new.
struct Spawn {
  static constexpr std::string_view kName = "spawn";
  static constexpr std::array kFields{"target", "position"};
  std::string_view target;
  Vec3 position;
};

/// A body was taken out of the world.
struct Remove {
  static constexpr std::string_view kName = "remove";
  static constexpr std::array kFields{"target"};
  std::string_view target;
};

/// A command moved an actor.
struct Move {
  static constexpr std::string_view kName = "move";
  static constexpr std::array kFields{"target", "position", "rotation", "velocity", "seconds"};
  std::string_view target;
  std::optional<Vec3> position{};
  std::optional<Vec3> rotation{};
  std::optional<Vec3> velocity{};
  std::optional<Fixed> seconds{};
};

/// An actor chose what to aim at.
struct Aim {
  static constexpr std::string_view kName = "aim";
  static constexpr std::array kFields{"target", "at", "position"};
  std::string_view target;  ///< The actor that aims.
  std::optional<std::string_view> at{};
  std::optional<Vec3> position{};
};

/// An item's owner and its target turn to face each other.
struct Align {
  static constexpr std::string_view kName = "align";
  static constexpr std::array kFields{"target"};
  std::string_view target;
};

struct Heal {
  static constexpr std::string_view kName = "heal";
  static constexpr std::array kFields{"target", "amount", "health"};
  std::string_view target;
  Fixed amount;
  Fixed health;
};

/// A body or a launcher was switched on or off.
struct SetActive {
  static constexpr std::string_view kName = "set_active";
  static constexpr std::array kFields{"target", "state"};
  std::optional<std::string_view> target{};  ///< Unset if a launcher was switched.
  std::string_view state;
};

struct SetState {
  static constexpr std::string_view kName = "set_state";
  static constexpr std::array kFields{"target", "state", "stance"};
  std::string_view target;
  std::optional<std::string_view> state{};
  std::optional<std::string_view> stance{};
};

/// A stat of an actor or a launcher changed.
struct Stat {
  static constexpr std::string_view kName = "stat";
  static constexpr std::array kFields{"target", "name", "value"};
  std::optional<std::string_view> target{};  ///< Unset if the stat is a launcher's.
  std::string_view name;
  Fixed value;
};

/// An actor struck at the nearest projectile.
struct Strike {
  static constexpr std::string_view kName = "strike";
  static constexpr std::array kFields{"target", "distance", "missed"};
  std::string_view target;          ///< The actor that strikes.
  std::optional<Fixed> distance{};  ///< To the nearest projectile that can be struck.
  bool missed = false;
};

/// An actor's immunity absorbed this much of the damage in the next event.
struct Immune {
  static constexpr std::string_view kName = "immune";
  static constexpr std::array kFields{"target", "amount"};
  std::string_view target;
  Fixed amount;
};

/// An actor's armour took this much of the damage in the next event.
struct Armour {
  static constexpr std::string_view kName = "armour";
  static constexpr std::array kFields{"target", "amount", "left"};
  std::string_view target;
  Fixed amount;
  Fixed left;
};

/// A hit set an actor alight.
struct Ignite {
  static constexpr std::string_view kName = "ignite";
  static constexpr std::array kFields{"target", "seconds"};
  std::string_view target;
  Fixed seconds;
};

/// A command or a burn damaged an actor.
struct Damage {
  static constexpr std::string_view kName = "damage";
  static constexpr std::array kFields{"target", "damage", "health", "element"};
  std::string_view target;
  Fixed damage;
  std::optional<Fixed> health;
  std::optional<std::string_view> element{};
};

/// A command changed an actor's team. `name` is empty for no team.
struct SetTeam {
  static constexpr std::string_view kName = "set_team";
  static constexpr std::array kFields{"target", "name"};
  std::string_view target;
  std::string_view name;
};

struct SetLayer {
  static constexpr std::string_view kName = "set_layer";
  static constexpr std::array kFields{"target", "name"};
  std::string_view target;
  std::string_view name;
};

struct Strafe {
  static constexpr std::string_view kName = "strafe";
  static constexpr std::array kFields{"target", "state"};
  std::string_view target;
  std::string_view state;
};

}  // namespace projsim::events
