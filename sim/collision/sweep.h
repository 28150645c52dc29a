// What the sweeps against each shape have in common.
//
// A sweep works in the shape's own frame, on exact integers. Its time is the true first contact
// of the rounded inputs, to within one raw step (2^-32) of distance from the surface.
#pragma once

#include <projsim/math/vector.h>
#include <projsim/numbers.h>
#include <projsim/voxels.h>

#include <algorithm>
#include <cstdint>
#include <optional>

namespace projsim {

/// Surfaces this close (2^-24, or 0.00000006) count as touching. Rounding the inputs can open a
/// gap of a few raw steps between shapes that were meant to meet; the skin closes it. It decides
/// whether there is a contact, and never moves one.
inline constexpr Fixed kSkin{1 << 8};

/// Safely more than the skin, and than rounding can add to it.
inline constexpr Fixed kSlack{4 * kSkin.raw};

/// A point that slides along a turned surface wavers by less than this through rounding.
inline constexpr Fixed kWaver{8};

/// How a sweep came to be at its start.
enum class Arrival : std::uint8_t {
  kFlown,
  kPlaced,     ///< A ray that is on a triangle is leaving it, whichever way it goes.
  kInFront,    ///< Placed too, but then on the side from which the corners run anticlockwise.
  kRebounded,  ///< It was set clear of every mesh, so even the most level crossing of one counts.
};

constexpr bool is_placed(Arrival arrival) {
  return arrival == Arrival::kPlaced || arrival == Arrival::kInFront;
}

/// A sphere whose centre moves straight from `from` to `to`. With radius zero it is a ray.
struct Sweep {
  Vec3 from;
  Vec3 to;
  Fixed radius;
  Arrival arrival = Arrival::kFlown;

  Vec3 travel() const { return to - from; }
  bool is_ray() const { return radius == Fixed{}; }

  /// The share of the sweep that is about one skin long, and at most 2^-16. Contacts this close
  /// together are at the same instant.
  Unit instant() const {
    constexpr int kSkinBits = 8;
    const int bits = bit_width(exact(largest_part(travel())));
    return {Unit::one().raw >> std::max(bits - kSkinBits, 16)};
  }

  /// The time at which `gap` is used up, if the whole sweep closes `closing` > 0 of it. A gap
  /// below 0 gives time 0; one that closes within an instant of the end gives time 1.
  template <int A, int B>
  std::optional<Unit> time_to_close(const Int<A>& gap, const Int<B>& closing) const {
    if (!gap.positive()) {
      return Unit{};
    }
    if (gap <= closing) {
      return share_of(gap, closing);
    }
    if (shift_up<Unit::kFractionBits>(gap - closing) <= closing * exact(instant())) {
      return Unit::one();
    }
    return std::nullopt;
  }

  Vec3 at(Unit time) const { return lerp(from, to, time); }

  /// The centre at `time`, unrounded: with 62 more fraction bits.
  auto exactly_at(Unit time) const {
    return point(from) * exact(Unit::one()) + (point(to) - point(from)) * exact(time);
  }

  /// The same sweep, seen from `origin`.
  Sweep relative_to(const Vec3& origin) const {
    return {from - origin, to - origin, radius, arrival};
  }
};

struct ShapeHit {
  enum class Kind : std::uint8_t {
    kInside,   ///< It starts more than a skin deep. The time is 0, and there is no normal.
    kSurface,  ///< It meets the surface, moving inward.
    kSliding,  ///< A ray starts on a flat face and moves along it. Alone, that is no contact.
  };

  Kind kind = Kind::kSurface;
  Unit time;         ///< From 0 to 1.
  Direction normal;  ///< Out of the shape, toward the sweep's centre.
  /// At an edge or corner, how many more faces it came at. A neighbour may bury any of them, and
  /// then the one in `normal` too.
  std::uint8_t other_faces = 0;
  BlockId block = 0;  ///< In voxels.
  /// Tells apart the triangles of a mesh, or the boxes of voxels.
  std::uint32_t primitive = 0;

  static ShapeHit inside() { return {Kind::kInside, {}, {}}; }
  static ShapeHit surface(Unit time, const Direction& normal) {
    return {Kind::kSurface, time, normal};
  }
  static ShapeHit sliding(const Direction& normal) { return {Kind::kSliding, {}, normal}; }

  bool precedes(const ShapeHit& other) const {
    return time != other.time ? time < other.time : kind < other.kind;
  }
};

/// The stretch of a ray that is inside a shape, as shares of the ray. A sheet's has no length.
struct Passage {
  Unit in;
  Unit out;  ///< 1 if the ray ends inside.
  BlockId block = 0;
};

/// Replaces `best` if `other` is strictly earlier.
inline void keep_earliest(std::optional<ShapeHit>& best, const std::optional<ShapeHit>& other) {
  if (other && (!best || other->precedes(*best))) {
    best = other;
  }
}

}  // namespace projsim
