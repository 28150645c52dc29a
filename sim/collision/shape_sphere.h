// The operations of a sphere.
#pragma once

#include <projsim/math/algebra.h>

#include "sim/collision/shape.h"

namespace projsim {

/// Solves |start + travel × t| = reach × √scale for its lower root, and returns a hit that has no
/// normal yet. A sweep misses if it only grazes, or starts on the surface and does not move inward.
PROJSIM_INLINE std::optional<ShapeHit> solve_sphere(const Sweep& sweep, const auto& start,
                                                    const auto& travel, Fixed reach,
                                                    const auto& scale) {
  const auto distance_squared = length_squared(start);
  if (distance_squared < square(coordinate(reach - kSkin)) * scale) {
    return ShapeHit::inside();
  }

  const auto approach = -dot(start, travel);
  const bool touching = distance_squared <= square(coordinate(reach + kSkin)) * scale;
  if (approach <= coordinate(reach) * coordinate(touching ? kRoundingError : Fixed{}) * scale) {
    return std::nullopt;
  }

  const auto travel_squared = length_squared(travel);
  const auto discriminant =
      square(approach) - travel_squared * (distance_squared - square(coordinate(reach)) * scale);
  if (!discriminant.positive()) {
    return std::nullopt;
  }
  const auto time = sweep.time_to_close(approach - square_root(discriminant), travel_squared);
  return time ? std::optional(ShapeHit::surface(*time, {})) : std::nullopt;
}

/// Returns the first hit on a sphere at the origin. The widest intermediate has 229 bits.
std::optional<ShapeHit> sweep_against(const Sphere& sphere, const Sweep& sweep);

/// Returns the first hit on the side of an open-ended cylinder that lies along `axis` between
/// ±`half_length`. Grazes and starting contacts behave as for a sphere.
std::optional<ShapeHit> sweep_against_tube(Axis axis, Fixed radius, Fixed half_length,
                                           const Sweep& sweep);

template <>
class CollisionShape<Sphere> : public ConvexShape<Sphere> {
 public:
  using ConvexShape::ConvexShape;

  static bool is_valid(const Sphere& sphere) { return is_valid_extent(sphere.radius); }
  static DisplayShape display(const Sphere& sphere) {
    return {Capsule{sphere.radius}, sphere.radius};
  }

  std::optional<ShapeHit> cast(const Sweep& sweep) const { return sweep_against(shape_, sweep); }
  std::optional<Vec3> nearest_point(const Vec3& from, Fixed /*reach*/) const {
    return clamp_length(from, shape_.radius);
  }
  Convex hull() const { return {OrientedBox{}, shape_.radius}; }
  Bounds bounds() const { return Bounds{}.grown(shape_.radius); }
  void grow(Fixed margin) { shape_.radius = shape_.radius + margin; }
};

}  // namespace projsim
