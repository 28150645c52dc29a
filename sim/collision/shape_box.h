// The operations of a box.
#pragma once

#include "sim/collision/shape.h"

namespace projsim {

/// Returns the first hit on a box. A swept sphere rounds off the box's edges and corners.
///
/// Faces reach a skin past their edges, so a ray aimed into the joint of two boxes hits both. A
/// sweep that starts on the surface and does not move inward misses, except that a ray along that
/// face is sliding. The widest intermediate has 127 bits for a face, and 229 for an edge or a
/// corner.
std::optional<ShapeHit> sweep_against(const Box& box, const Sweep& sweep);

Vec3 nearest_point(const Box& box, const Vec3& from);

template <>
class CollisionShape<Box> : public ConvexShape<Box> {
 public:
  using ConvexShape::ConvexShape;

  static bool is_valid(const Box& box) {
    const auto& [x, y, z] = box.half_size;
    return is_valid_extent(x) && is_valid_extent(y) && is_valid_extent(z);
  }
  static DisplayShape display(const Box& box) { return {box, length(box.half_size)}; }

  std::optional<ShapeHit> cast(const Sweep& sweep) const { return sweep_against(shape_, sweep); }
  std::optional<Vec3> nearest_point(const Vec3& from, Fixed /*reach*/) const {
    return projsim::nearest_point(shape_, from);
  }
  Convex hull() const { return {OrientedBox{.half_size = shape_.half_size}}; }
  Bounds bounds() const { return Bounds::around({}, shape_.half_size); }
  void grow(Fixed margin) { shape_.half_size = shape_.half_size + Vec3{margin, margin, margin}; }
};

}  // namespace projsim
