// What a projectile's step comes to. Projectiles fly in any order and change nothing but
// themselves; their outcomes are then applied in order of time.
#pragma once

#include <projsim/events.h>

#include <cstdint>
#include <optional>
#include <variant>

#include "sim/flight/projectiles.h"
#include "sim/flight/segment.h"

namespace projsim {

/// A contact with a body.
struct ContactRecord {
  enum class Kind : std::uint8_t {
    kPlain,    ///< A `hit` or an `impact`.
    kSideHit,  ///< A `hit`, in passing.
    kGround,   ///< An `impact`, even on an actor: what a roller rolls on is never damaged.
    kOther,    ///< It has an event of its own, and here only its surface's effect.
  };

  Kind kind = Kind::kPlain;
  BodyId body{};
  const Part* part = nullptr;
  Kinematics at;
  Direction normal;
  Fixed travelled;
  bool missed = false;
  BlockId block = 0;
  std::optional<Fixed> pace{};  ///< The speed of its step, if that is in a game's own order.

  ContactRecord as(Kind other) const {
    ContactRecord copy = *this;
    copy.kind = other;
    return copy;
  }
};

/// A meeting, and an ending there that has no other effect.
struct FinalContact {
  ContactRecord record;
};

/// Where something bursts from.
struct Burst {
  Kinematics at;
  Vec3 clear;  ///< The same place, just off any surface.
  std::optional<Direction> normal{};
  Fixed rewind{};
};

/// Its first impact, which may spawn others.
struct Landing {
  Burst burst;
};

struct RollEnd {
  Vec3 position;
  bool completed = false;
};

struct Ending {
  EndReason reason = EndReason::kImpact;
  Burst burst;
  std::optional<BodyId> direct_target{};
  Vec3 origin{};
  Fixed travelled{};
  Fixed pool_slot{};  ///< Zero if it goes back to none.
};

/// It brings its owner.
struct OwnerTeleport {
  Vec3 place;
  Fixed damage;
};

/// Its cloud acts on an actor.
struct Dose {
  BodyId actor{};
};

/// An actor picks it up.
struct Collection {
  BodyId actor{};
};

/// It strikes another projectile.
struct Interception {
  std::uint64_t key = 0;
  Direction direction;
};

struct Outcome {
  using What = std::variant<Event::Details, ContactRecord, FinalContact, Landing, RollEnd, Ending,
                            OwnerTeleport, Dose, Collection, Interception>;

  Shot shot;
  std::optional<std::size_t> slot;  ///< A hitscan shot has none.
  Fixed time;
  bool is_timer = false;
  What what;
  Fixed weakness{};
  std::optional<BodyId> owner{};
  bool is_deflected = false;
};

}  // namespace projsim
