// Sweeps of one convex shape against another, for an actor that a push moves among solids.
#pragma once

#include <projsim/world.h>

#include <functional>
#include <optional>
#include <utility>
#include <variant>

#include "sim/collision/bounds.h"
#include "sim/collision/sweep_triangle.h"

namespace projsim {

/// Convex shapes that overlap by less than this (0.000015) count as touching.
inline constexpr Fixed kConvexSkin{1 << 16};

/// With half sizes of zero it is a segment or a point.
struct OrientedBox {
  Vec3 centre{};
  Vec3 half_size{};
  Vector<Direction> axes{{.x = Unit::one()}, {.y = Unit::one()}, {.z = Unit::one()}};
};

/// Everything behind a plane.
struct HalfSpace {
  Vec3 origin;
  Direction normal;
};

/// Everything within `radius` of a core.
struct Convex {
  std::variant<OrientedBox, Triangle, HalfSpace> core{};
  Fixed radius{};

  /// The same shape in the parent's frame.
  Convex placed_at(const Pose& pose) const;
  /// The least and the greatest distance along `direction` that it covers.
  std::pair<Fixed, Fixed> extent_along(const Direction& direction) const;
  /// Its core is not a half-space.
  Bounds bounds() const;
};

inline Convex to_convex(const Box& box) { return {OrientedBox{.half_size = box.half_size}}; }
inline Convex to_convex(const Sphere& sphere) { return {OrientedBox{}, sphere.radius}; }
inline Convex to_convex(const Plane& plane) { return {HalfSpace{{}, plane.normal}}; }
inline Convex to_convex(const Bounds& bounds) {
  return {OrientedBox{bounds.centre(), (bounds.high - bounds.low) * kHalf}};
}
inline Convex to_convex(const Capsule& capsule) {
  return {OrientedBox{.half_size = {.y = capsule.half_length}}, capsule.radius};
}

/// Takes a touch, and the one box, sphere, capsule, plane or triangle that is touched.
using TouchVisitor = std::function<void(const ShapeHit&, const Convex&)>;

/// The first touch of `moving`, whose core is a box, as it goes `move` toward `still`.
///
/// Shapes that touch and slide along each other, or part, do not meet. If they start overlapping,
/// the touch is of the inside kind, and its normal is the shortest way out; a move that goes no
/// deeper that way is a miss. The method is the separating axis test, swept (Ericson, Real-Time
/// Collision Detection, 5.5). Round shapes repeat it until they are within a skin of each other.
std::optional<ShapeHit> sweep_convex(const Convex& moving, const Vec3& move, const Convex& still);

}  // namespace projsim
