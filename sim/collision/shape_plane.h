// The operations of a plane, which is solid behind.
#pragma once

#include <projsim/math/algebra.h>

#include "sim/collision/shape.h"

namespace projsim {

template <>
class CollisionShape<Plane> : public ConvexShape<Plane> {
 public:
  using ConvexShape::ConvexShape;

  /// The normal's squared length must be within 2^-51 of 1.
  static bool is_valid(const Plane& plane) {
    const auto normal = each(plane.normal, [](Unit part) { return Int<64>(part.raw); });
    return bit_width(length_squared(normal) - square(exact(Unit::one()))) <
           2 * Unit::kFractionBits - 50;
  }
  static DisplayShape display(const Plane& plane) { return {plane}; }

  /// A sweep that starts on the plane and does not move inward misses, except that a ray along the
  /// plane is sliding. The widest intermediate has 186 bits.
  std::optional<ShapeHit> cast(const Sweep& sweep) const {
    const auto scaled = [](Fixed length) { return coordinate(length) * exact(Unit::one()); };
    const auto height = dot(point(sweep.from), exact(shape_.normal));
    const auto gap = height - scaled(sweep.radius);
    if (gap < -scaled(kSkin)) {
      return ShapeHit::inside();
    }
    const auto closing = height - dot(point(sweep.to), exact(shape_.normal));
    if (gap <= scaled(kSkin) && closing <= scaled(kRoundingError)) {
      const bool slides = sweep.is_ray() && closing >= -scaled(kRoundingError);
      return slides ? std::optional(ShapeHit::sliding(shape_.normal)) : std::nullopt;
    }
    const auto time = closing.positive() ? sweep.time_to_close(gap, closing) : std::nullopt;
    return time ? std::optional(ShapeHit::surface(*time, shape_.normal)) : std::nullopt;
  }

  std::optional<Vec3> nearest_point(const Vec3& from, Fixed /*reach*/) const {
    return dot(from, shape_.normal) > Fixed{} ? project_on_plane(from, shape_.normal) : from;
  }
  Convex hull() const { return {HalfSpace{{}, shape_.normal}}; }
  static Bounds bounds() { return Bounds::everywhere(); }
  static void grow(Fixed /*margin*/) {}
};

}  // namespace projsim
