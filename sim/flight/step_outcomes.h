// What a projectile's step leads to. Projectiles move in any order and change only themselves.
// Their effects on anything else are recorded as outcomes, which are then applied in order of time.
#pragma once

#include <projsim/events.h>

#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "sim/flight/kinematics.h"
#include "sim/flight/projectiles.h"

namespace projsim {

/// A projectile's contact with a body.
struct ContactRecord {
  enum class Kind : std::uint8_t {
    kPlain,    ///< A `hit` or an `impact`.
    kSideHit,  ///< A `hit` by a roller that passes by.
    kGround,   ///< An `impact`, even on an actor: what a roller rolls on is never damaged.
    kOther,    ///< Only the surface's effect, for a contact that has an event of its own.
  };

  Kind kind = Kind::kPlain;
  BodyId body{};
  const Part* part = nullptr;
  Kinematics at;
  Direction normal;
  Fixed travelled;
  bool missed = false;
  BlockId block = 0;
  std::optional<Fixed> step_speed{};  ///< The whole step's speed, for a flight with a step order.
};

/// A contact that ends the projectile and has no other effect. The fast path gives these.
struct FinalContact {
  ContactRecord record;
};

/// The place at which a projectile explodes or spawns its children.
struct Burst {
  Kinematics at;
  Vec3 clear;  ///< The same position, moved just off any surface.
  std::optional<Direction> normal{};
  Fixed rewind{};
};

/// The projectile's first impact, which may spawn children.
struct FirstImpact {
  Burst burst;
};

/// A roller stops rolling.
struct RollEnd {
  Vec3 position;
  bool completed = false;  ///< The roller has gone its whole distance.
};

/// The projectile ends.
struct Ending {
  EndReason reason = EndReason::kImpact;
  Burst burst;
  std::optional<BodyId> direct_target{};
  Vec3 origin{};
  Fixed travelled{};
  Fixed pool_slot{};  ///< Zero unless the projectile goes back to a pool.
};

/// The projectile teleports its owner.
struct OwnerTeleport {
  Vec3 place;
  Fixed damage;
};

/// The projectile's cloud hits an actor.
struct CloudHit {
  BodyId actor{};
};

/// An actor picks the projectile up.
struct PickedUp {
  BodyId actor{};
};

/// The projectile strikes another, which has this key.
struct Interception {
  std::uint64_t key = 0;
  Direction direction;
};

struct Outcome {
  using What = std::variant<Event::Details, ContactRecord, FinalContact, FirstImpact, RollEnd,
                            Ending, OwnerTeleport, CloudHit, PickedUp, Interception>;

  Shot shot;
  std::optional<std::size_t> slot;  ///< A hitscan shot has no slot.
  Fixed time;
  bool is_timer = false;  ///< The outcome comes from the end of the projectile's lifetime.
  What what;
  Fixed weakness{};  ///< The fraction of the damage lost to an incomplete charge.
  std::optional<BodyId> owner{};
  bool is_deflected = false;
};

/// Returns the indices of the outcomes in order of time, with timers last, and then of the
/// projectile's id. The outcomes of one projectile keep their own order.
std::vector<std::uint32_t> in_order(std::span<const Outcome> outcomes);

}  // namespace projsim
