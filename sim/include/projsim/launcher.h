// A launcher, which is also an item that its owner carries. Later releases add members at the end.
#pragma once

#include <projsim/action.h>
#include <projsim/ids.h>
#include <projsim/rows.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace projsim {

struct Aim {
  /// Whatever the owner aims at. If that is nothing, the shot takes the launcher's direction.
  struct Owners {};

  std::variant<Vec3, BodyId, Owners> target{};
  bool high_arc = false;
  /// The `handle_of` a hitbox's name. If the target has that hitbox, the aim is at its centre.
  std::uint64_t part = 0;

  static constexpr void rows(auto& self, auto& row) {
    row(kComputed, self.target, allowed::kPosition);
    row(kComputed, self.high_arc);
    row(kComputed, self.part, allowed::kAnything);
  }
};

/// Points a launcher at a spot on its target, in place of solving for the flight.
struct Sight {
  Unit share{};  ///< Of the target's height.
  bool eyes = false;
  Fixed offset{};
  Fixed lift{};  ///< For each unit of horizontal distance.

  static constexpr void rows(auto& self, auto& row) {
    row("share", self.share, allowed::kShare);
    row("eyes", self.eyes);
    row("offset", self.offset, allowed::kPosition);
    row("lift", self.lift, allowed::either_way(Fixed::whole(100)));
  }
};

struct Spread {
  Angle cone{};  ///< The half-angle.
  /// Noise of up to this much on each axis of the direction, which is not normalised afterwards.
  Unit triangular{};
  /// Horizontal noise on the aimed point, of up to this times the square root of its distance.
  Fixed by_distance{};

  static constexpr void rows(auto& self, auto& row) {
    row("cone", self.cone, allowed::kCone);
    row("triangular", self.triangular, allowed::kShare);
    row("by_distance", self.by_distance, allowed::up_to(Fixed::whole(1000)));
  }
};

/// How the projectiles of one shot are laid out, before any spread.
struct Formation {
  enum class Kind : std::uint8_t {
    kFan,   ///< From left to right, across the whole angle.
    kRing,  ///< Around the shot's direction at the angle, starting at the top.
  };

  Kind kind = Kind::kFan;
  Angle angle{};

  static constexpr void rows(auto& self, auto& row) {
    row(kComputed, self.kind);
    row(kComputed, self.angle, allowed::kAngle);
  }
};

struct Ammo {
  std::uint32_t chamber = 0;               ///< The capacity. The chamber starts full.
  std::optional<std::uint32_t> reserve{};  ///< Unset: endless.

  static constexpr void rows(auto& self, auto& row) {
    row("chamber", self.chamber, allowed::count(0, 1'000'000'000));
    row("reserve", self.reserve, allowed::count(0, 1'000'000'000));
  }
};

/// How each round turns a launcher away from its aim. The angles are in degrees.
struct Recoil {
  Fixed up{};
  Fixed side{};  ///< The most that one round turns it, to either side.
  Fixed most = Fixed::whole(45);
  Fixed recovery{};  ///< Degrees a second.

  static constexpr void rows(auto& self, auto& row) {
    row("up", self.up, allowed::up_to(Fixed::whole(90)));
    row("side", self.side, allowed::up_to(Fixed::whole(90)));
    row("max", self.most, allowed::up_to(Fixed::whole(90)));
    row("recovery", self.recovery, allowed::kRate);
  }
};

/// How each round widens a launcher's cone of spread. The angles are in degrees.
struct Bloom {
  Fixed per_shot{};
  Fixed most = Fixed::whole(45);
  Fixed recovery{};  ///< Degrees a second.

  static constexpr void rows(auto& self, auto& row) {
    row("per_shot", self.per_shot, allowed::kCone);
    row("max", self.most, allowed::kCone);
    row("recovery", self.recovery, allowed::kRate);
  }
};

/// The limits of a person who aims a launcher.
struct Shooter {
  Fixed reaction_time{};
  Fixed aim_error{};  ///< The standard deviation on each axis, in degrees.
  Fixed lead = Fixed::whole(1);
  Unit recoil_control{};

  static constexpr void rows(auto& self, auto& row) {
    row("reaction_time", self.reaction_time, allowed::up_to(Fixed::whole(10)));
    row("aim_error", self.aim_error, allowed::up_to(Fixed::whole(30)));
    row("lead", self.lead, allowed::up_to(Fixed::whole(10)));
    row("recoil_control", self.recoil_control, allowed::kShare);
  }
};

/// A type of projectile with its launch speed.
struct Load {
  ProjectileTypeId type{};
  Fixed speed{};

  static constexpr void rows(auto& self, auto& row) {
    row(kComputed, self.type);
    row(kComputed, self.speed, allowed::kSpeed);
  }
};

struct Launcher {
  std::string name{};  ///< Unique among the launchers.
  std::optional<BodyId> owner{};
  /// The position and the direction are in the owner's frame, if there is an owner.
  Vec3 position{};
  Direction direction{.z = Unit::one()};
  std::uint32_t count = 1;
  Spread spread{};
  std::optional<Formation> formation{};
  Angle elevation{};  ///< Raises a shot that has no aim.
  bool inherits_velocity = false;
  std::optional<Ammo> ammo{};

  /// What the actions fire, keyed by a processor's `projectile` setting. The key "" is the default.
  std::map<std::string, Load> loads{};
  /// The aim and the rewind of the shots that actions fire. A `FireCommand` has its own.
  std::optional<Aim> aim{};
  Fixed rewind{};

  std::vector<Action> actions{};
  std::vector<std::string> sets{};  ///< The names of its sets of actions. It starts in the first.
  std::vector<Mode> modes{};
  Stats stats{};
  std::string slot{};  ///< Equipping the launcher holsters the owner's others of this slot.
  bool holstered = false;
  bool disabled = false;

  /// The up axis of the launcher's frame, at right angles to `direction`. If it is set, both are in
  /// the world's frame. Unset: toward the world's up.
  std::optional<Direction> top{};
  Fixed barrel_length{};     ///< Shots start this far along the direction.
  Fixed barrel_lift{};       ///< Shots start this far along the world's up.
  bool is_template = false;  ///< It is there only to be extended, so a game may not use it.
  std::optional<Sight> sight{};
  bool has_vertical_elevation = false;  ///< `elevation` changes only the vertical part.
  std::optional<Angle> max_pitch{};
  Fixed level_speed{};  ///< Added to the speed, over the cosine of the pitch.
  bool has_level_barrel = false;
  /// Gives the launcher a trigger, which fires its default load.
  std::optional<Fixed> rounds_per_minute{};
  std::optional<Fixed> reload_time{};  ///< Seconds. Unset: the launcher does not reload by itself.
  std::uint32_t burst = 1;
  Fixed burst_pause{};  ///< Seconds.
  std::optional<Recoil> recoil{};
  std::optional<Bloom> bloom{};
  std::optional<Shooter> shooter{};

  static constexpr void rows(auto& self, auto& row) {
    row("name", self.name);
    row("owner", self.owner, allowed::kActorInFiles);
    row("position", self.position, allowed::kPosition);
    row("direction", self.direction);
    row("count", self.count, allowed::count(1, limits::kCount));
    row("spread", self.spread);
    row(kComputed, self.formation);
    row("elevation", self.elevation,
        allowed::in_files(allowed::kRotation, allowed::file_range(-90, 90)));
    row("inherit_velocity", self.inherits_velocity);
    row("ammo", self.ammo);
    row(kComputed, self.loads);
    row(kComputed, self.aim);
    row("rewind", self.rewind, allowed::kSeconds);
    row("actions", self.actions);
    row(kComputed, self.sets);
    row("modes", self.modes);
    row("stats", self.stats, allowed::kAmount);
    row("slot", self.slot);
    row("holstered", self.holstered);
    row(kComputed, self.disabled);
    row(kComputed, self.top);
    row("barrel.length", self.barrel_length, allowed::kPosition);
    row("barrel.lift", self.barrel_lift, allowed::kPosition);
    row(kComputed, self.is_template);
    row("sight", self.sight);
    row("vertical_elevation", self.has_vertical_elevation);
    row("max_pitch", self.max_pitch, allowed::up_to(Fixed::whole(89)));
    row("level_speed", self.level_speed, allowed::kSpeed);
    row("barrel.level", self.has_level_barrel);
    // With these ranges, each time is a number of ticks that fits a `Fixed`.
    row("rounds_per_minute", self.rounds_per_minute,
        allowed::between(limits::kLowestTickRate, Fixed::whole(100'000)));
    row("reload_time", self.reload_time, allowed::up_to(Fixed::whole(1000)));
    row("burst", self.burst, allowed::count(1, 1000));
    row("burst_pause", self.burst_pause, allowed::up_to(Fixed::whole(1000)));
    row("recoil", self.recoil);
    row("bloom", self.bloom);
    row("shooter", self.shooter);
  }
};

}  // namespace projsim
