// What projectiles do. Some of these come from an item's trigger too.
#pragma once

#include <projsim/numbers.h>

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace projsim {

/// Ordered by launcher name, then from oldest to youngest.
struct ProjectileId {
  std::string_view launcher;
  Tick fired;
  std::uint32_t number = 1;
  /// For one that was spawned: its number among its parent's children in each generation, then 0.
  std::array<std::uint16_t, limits::kSpawnDepth> lineage{};

  friend bool operator==(const ProjectileId&, const ProjectileId&) = default;
  // Spelled out, since an older libc++ has no <=> for text.
  friend std::strong_ordering operator<=>(const ProjectileId& a, const ProjectileId& b) {
    if (const int by_launcher = a.launcher.compare(b.launcher); by_launcher != 0) {
      return by_launcher <=> 0;
    }
    if (a.fired != b.fired || a.number != b.number) {
      return a.fired != b.fired ? a.fired <=> b.fired : a.number <=> b.number;
    }
    return static_cast<int>(b.lineage < a.lineage) <=> static_cast<int>(a.lineage < b.lineage);
  }
};

/// "bow@212", or "bow@212.2" for the second shot of that tick, or "bow@212/3" for its third child.
std::string to_string(const ProjectileId& id);

enum class EndReason : std::uint8_t {
  kImpact,
  kLifetime,
  kDistance,
  kBounds,
  kSlope,
  kNoGround,
  kProximity,
  kWater,
  kPortal,
  kStruck,
  kPickup,
  kContactLimit
};

std::string_view to_string(EndReason reason);

namespace events {

struct Fire {
  static constexpr std::string_view kName = "fire";
  std::string_view type;
  Vec3 position;
  Vec3 velocity;
  bool unreachable = false;
  std::optional<Fixed> slot{};    ///< In its pool, from 1.
  std::optional<Fixed> charge{};  ///< If that scaled it.

  void fields(auto&& field) const {
    field("type", type);
    field("position", position);
    field("velocity", velocity);
    field("unreachable", unreachable);
    field("slot", slot);
    field("charge", charge);
  }
};

/// A solid stopped the projectile.
struct Impact {
  static constexpr std::string_view kName = "impact";
  std::string_view target;
  Vec3 position;
  Vec3 normal;
  Vec3 velocity;
  std::optional<std::string_view> block{};  ///< In voxels.

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
    field("normal", normal);
    field("velocity", velocity);
    field("block", block);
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
  bool critical = false;
  bool missed = false;
  std::optional<std::string_view> element{};

  void fields(auto&& field) const {
    field("target", target);
    field("part", part);
    field("damage", damage);
    field("health", health);
    field("position", position);
    field("normal", normal);
    field("velocity", velocity);
    field("critical", critical);
    field("missed", missed);
    field("element", element);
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

struct Ricochet {
  static constexpr std::string_view kName = "ricochet";
  std::string_view target;
  Vec3 position;
  Vec3 normal;
  Vec3 velocity;  ///< Outgoing.

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
    field("normal", normal);
    field("velocity", velocity);
  }
};

struct Bounce {
  static constexpr std::string_view kName = "bounce";
  std::string_view target;
  Vec3 position;
  Vec3 normal;
  Vec3 velocity;  ///< Outgoing.

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
    field("normal", normal);
    field("velocity", velocity);
  }
};

struct Penetrate {
  static constexpr std::string_view kName = "penetrate";
  std::string_view target;
  Vec3 position;
  Vec3 exit;
  Fixed power;  ///< What is left.

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
    field("exit", exit);
    field("power", power);
  }
};

/// The projectile's explosion or cloud reached an actor, or its teleport hurt one.
struct Splash {
  static constexpr std::string_view kName = "splash";
  std::string_view target;
  Fixed damage;
  std::optional<Fixed> health{};
  std::optional<std::string_view> status{};
  std::optional<Fixed> strength{};  ///< With a status: from 0 to 1.

  void fields(auto&& field) const {
    field("target", target);
    field("damage", damage);
    field("health", health);
    field("status", status);
    field("strength", strength);
  }
};

struct Push {
  static constexpr std::string_view kName = "push";
  std::string_view target;
  Vec3 velocity;  ///< What is added to it.

  void fields(auto&& field) const {
    field("target", target);
    field("velocity", velocity);
  }
};

/// The projectile went into water or wind.
struct Enter {
  static constexpr std::string_view kName = "enter";
  std::string_view target;
  Vec3 position;
  Vec3 velocity;

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
    field("velocity", velocity);
  }
};

struct Exit {
  static constexpr std::string_view kName = "exit";
  std::string_view target;
  Vec3 position;
  Vec3 velocity;

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
    field("velocity", velocity);
  }
};

/// The projectile went into a portal, from `position`.
struct Portal {
  static constexpr std::string_view kName = "portal";
  std::string_view target;
  Vec3 position;
  Vec3 velocity;
  std::optional<Vec3> exit{};
  std::optional<std::string_view> block{};

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
    field("velocity", velocity);
    field("exit", exit);
    field("block", block);
  }
};

/// The projectile moved its owner.
struct Teleport {
  static constexpr std::string_view kName = "teleport";
  std::string_view target;
  Vec3 position;

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
  }
};

/// The projectile's cloud formed.
struct Cloud {
  static constexpr std::string_view kName = "cloud";
  Vec3 position;
  Fixed radius;

  void fields(auto&& field) const {
    field("position", position);
    field("radius", radius);
  }
};

struct Pickup {
  static constexpr std::string_view kName = "pickup";
  std::string_view target;  ///< Who takes it.

  void fields(auto&& field) const { field("target", target); }
};

/// The projectile struck another in flight.
struct Intercept {
  static constexpr std::string_view kName = "intercept";
  ProjectileId other;
  Vec3 position;

  void fields(auto&& field) const {
    field("other", other);
    field("position", position);
  }
};

/// The projectile was hit back.
struct Deflect {
  static constexpr std::string_view kName = "deflect";
  std::optional<std::string_view> target{};  ///< Its new owner.
  Vec3 position;
  Vec3 velocity;  ///< Outgoing.

  void fields(auto&& field) const {
    field("target", target);
    field("position", position);
    field("velocity", velocity);
  }
};

/// The projectile stuck in another.
struct Attach {
  static constexpr std::string_view kName = "attach";
  ProjectileId host;
  Vec3 position;

  void fields(auto&& field) const {
    field("host", host);
    field("position", position);
  }
};

/// What the projectile was stuck in is gone.
struct Release {
  static constexpr std::string_view kName = "release";
  Vec3 position;

  void fields(auto&& field) const { field("position", position); }
};

/// The projectile has stopped bouncing and sliding, or its roll is over and it waits.
struct Rest {
  static constexpr std::string_view kName = "rest";
  Vec3 position;

  void fields(auto&& field) const { field("position", position); }
};

/// A homing projectile chose an actor to chase.
struct Lock {
  static constexpr std::string_view kName = "lock";
  std::string_view target;

  void fields(auto&& field) const { field("target", target); }
};

/// It gave up for good.
struct LoseLock {
  static constexpr std::string_view kName = "lose_lock";
  Vec3 position;

  void fields(auto&& field) const { field("position", position); }
};

/// It met `limits::kContactsPerStep` things in one step, and waits there for the next.
struct ContactLimit {
  static constexpr std::string_view kName = "contact_limit";
  Vec3 position;

  void fields(auto&& field) const { field("position", position); }
};

/// The projectile went back to its pool.
struct Park {
  static constexpr std::string_view kName = "park";
  Fixed slot;
  Vec3 position;

  void fields(auto&& field) const {
    field("slot", slot);
    field("position", position);
  }
};

struct Trail {
  static constexpr std::string_view kName = "trail";
  std::string_view name;
  Vec3 start;
  Fixed length;

  void fields(auto&& field) const {
    field("name", name);
    field("start", start);
    field("length", length);
  }
};

struct Effect {
  static constexpr std::string_view kName = "effect";
  std::string_view name;
  Vec3 position;
  Vec3 normal;

  void fields(auto&& field) const {
    field("name", name);
    field("position", position);
    field("normal", normal);
  }
};

struct EffectEnd {
  static constexpr std::string_view kName = "effect_end";
  std::string_view name;

  void fields(auto&& field) const { field("name", name); }
};

struct Sound {
  static constexpr std::string_view kName = "sound";
  std::string_view name;
  Fixed volume;
  Fixed pitch;

  void fields(auto&& field) const {
    field("name", name);
    field("volume", volume);
    field("pitch", pitch);
  }
};

struct Reaction {
  static constexpr std::string_view kName = "reaction";
  std::string_view target;
  std::string_view name;

  void fields(auto&& field) const {
    field("target", target);
    field("name", name);
  }
};

struct Interact {
  static constexpr std::string_view kName = "interact";
  std::string_view target;
  Fixed interactor;

  void fields(auto&& field) const {
    field("target", target);
    field("interactor", interactor);
  }
};

/// The attacker's animation slows.
struct HitStop {
  static constexpr std::string_view kName = "hit_stop";
  std::string_view target;
  Fixed seconds;
  Fixed speed;

  void fields(auto&& field) const {
    field("target", target);
    field("seconds", seconds);
    field("speed", speed);
  }
};

struct Callback {
  static constexpr std::string_view kName = "callback";
  std::string_view name;
  std::optional<std::string_view> target{};
  std::optional<std::string_view> part{};
  std::optional<Fixed> damage{};
  Vec3 position;
  std::optional<Vec3> normal{};
  bool completed = false;  ///< A roll ran its whole distance.

  void fields(auto&& field) const {
    field("name", name);
    field("target", target);
    field("part", part);
    field("damage", damage);
    field("position", position);
    field("normal", normal);
    field("completed", completed);
  }
};

}  // namespace events

}  // namespace projsim
