// What happens in a run. Each kind's `fields` is the one declaration of its fields: the digest,
// the text log, JSON and the comparison of logs all follow from it.
//
// Names point into the simulation, and last as long as it does.
#pragma once

#include <projsim/numbers.h>
#include <projsim/scenario.h>

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace projsim {

/// Ordered by launcher name, then from oldest to youngest.
struct ProjectileId {
  std::string_view launcher;
  Tick fired;
  std::uint32_t number = 1;

  friend bool operator==(const ProjectileId&, const ProjectileId&) = default;
  // Spelled out, since an older libc++ has no <=> for text.
  friend std::strong_ordering operator<=>(const ProjectileId& a, const ProjectileId& b) {
    if (const int by_launcher = a.launcher.compare(b.launcher); by_launcher != 0) {
      return by_launcher <=> 0;
    }
    return a.fired != b.fired ? a.fired <=> b.fired : a.number <=> b.number;
  }
};

/// "bow@212", or "bow@212.2" for the second shot of that tick.
std::string to_string(const ProjectileId& id);

enum class EndReason : std::uint8_t { kImpact, kLifetime, kDistance, kBounds };

std::string_view to_string(EndReason reason);

namespace events {

struct Fire {
  static constexpr std::string_view kName = "fire";
  std::string_view type;
  Vec3 position;
  Vec3 velocity;

  void fields(auto&& field) const {
    field("type", type);
    field("position", position);
    field("velocity", velocity);
  }
};

/// A launcher was told to fire after its owner was killed.
struct NoFire {
  static constexpr std::string_view kName = "no_fire";
  std::string_view launcher;
  std::string_view reason;

  void fields(auto&& field) const {
    field("launcher", launcher);
    field("reason", reason);
  }
};

/// A solid stopped the projectile.
struct Impact {
  static constexpr std::string_view kName = "impact";
  std::string_view target;
  Vec3 position;
  Vec3 normal;
  Vec3 velocity;

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
    field("normal", normal);
    field("velocity", velocity);
  }
};

/// The projectile met an actor.
struct Hit {
  static constexpr std::string_view kName = "hit";
  std::string_view target;
  std::string_view part;
  Fixed damage;
  std::optional<Fixed> health;
  Vec3 position;
  Vec3 normal;
  Vec3 velocity;

  void fields(auto&& field) const {
    field("target", target);
    field("part", part);
    field("damage", damage);
    field("health", health);
    field("position", position);
    field("normal", normal);
    field("velocity", velocity);
  }
};

struct Kill {
  static constexpr std::string_view kName = "kill";
  std::string_view target;

  void fields(auto&& field) const { field("target", target); }
};

/// The projectile was removed.
struct End {
  static constexpr std::string_view kName = "end";
  EndReason reason = EndReason::kImpact;
  Vec3 position;

  void fields(auto&& field) const {
    field("reason", to_string(reason));
    field("position", position);
  }
};

}  // namespace events

struct Event {
  /// Later releases add kinds, so give a visitor a catch-all.
  using Details = std::variant<events::Fire, events::NoFire, events::Impact, events::Hit,
                               events::Kill, events::End>;

  Tick tick;
  Fixed time;  ///< Seconds.
  std::optional<ProjectileId> projectile;
  const Extra* extra = nullptr;  ///< The projectile's, if it has any.
  Details details;

  std::string_view name() const {
    return std::visit([](const auto& kind) { return kind.kName; }, details);
  }

  /// Calls `field(name, value)` for each field that it has, after the projectile. A value is a
  /// `std::string_view`, a `Fixed`, a `Vec3` or an `Extra`.
  void fields(auto&& field) const {
    const auto if_set = [&](std::string_view field_name, const auto& value) {
      if constexpr (requires { value.has_value(); }) {
        if (value) {
          field(field_name, *value);
        }
      } else {
        field(field_name, value);
      }
    };
    std::visit([&](const auto& kind) { kind.fields(if_set); }, details);
    if (extra != nullptr) {
      field("extra", *extra);
    }
  }
};

}  // namespace projsim
