// The operations of a capsule.
#pragma once

#include "sim/collision/shape_sphere.h"

namespace projsim {

template <>
class CollisionShape<Capsule> : public ConvexShape<Capsule> {
 public:
  using ConvexShape::ConvexShape;

  static bool is_valid(const Capsule& capsule) {
    return is_valid_extent(capsule.radius) && capsule.half_length >= Fixed{} &&
           capsule.half_length <= limits::kCoordinate - capsule.radius;
  }
  static DisplayShape display(const Capsule& capsule) {
    return {capsule, capsule.radius + capsule.half_length};
  }

  /// Sweeps against a tube and two spheres, so grazes and starting contacts behave as for a sphere.
  std::optional<ShapeHit> cast(const Sweep& sweep) const {
    auto best = sweep_against_tube(Axis::kY, shape_.radius, shape_.half_length, sweep);
    if (best) {
      return best;  // The capsule lies within the infinite tube, so neither end is hit sooner.
    }
    for (const Fixed end : {-shape_.half_length, shape_.half_length}) {
      keep_earliest(best, sweep_against(Sphere{shape_.radius}, sweep.relative_to({.y = end})));
    }
    return best;
  }

  std::optional<Vec3> nearest_point(const Vec3& from, Fixed /*reach*/) const {
    const Vec3 on_axis{.y = std::clamp(from.y, -shape_.half_length, shape_.half_length)};
    return on_axis + clamp_length(from - on_axis, shape_.radius);
  }
  Convex hull() const {
    return {OrientedBox{.half_size = {.y = shape_.half_length}}, shape_.radius};
  }
  Bounds bounds() const {
    return Bounds::around({}, {.y = shape_.half_length}).grown(shape_.radius);
  }
  void grow(Fixed margin) { shape_.radius = shape_.radius + margin; }
};

}  // namespace projsim
