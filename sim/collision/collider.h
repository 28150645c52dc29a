// A shape of any kind at its place in a body. All queries reach a shape through this class.
#pragma once

#include <projsim/world.h>

#include <variant>
#include <vector>

#include "sim/collision/shape_box.h"
#include "sim/collision/shape_capsule.h"
#include "sim/collision/shape_cylinder.h"
#include "sim/collision/shape_height_field.h"
#include "sim/collision/shape_hull.h"
#include "sim/collision/shape_mesh.h"
#include "sim/collision/shape_plane.h"
#include "sim/collision/shape_sphere.h"
#include "sim/collision/shape_voxels.h"

namespace projsim {

/// Returns `sweep` in the frame that stands at `pose`.
inline Sweep to_frame(const Pose& pose, const Sweep& sweep) {
  return {pose.to_local(sweep.from), pose.to_local(sweep.to), sweep.radius, sweep.arrival};
}

/// Runs `cast` on `sweep` in the frame at `pose`, and rotates the hit's normal back.
std::optional<ShapeHit> cast_in_frame(const Pose& pose, const Sweep& sweep, const auto& cast) {
  std::optional<ShapeHit> hit = cast(to_frame(pose, sweep));
  if (hit) {
    hit->normal = pose.rotation.apply(hit->normal);
  }
  return hit;
}

/// Offers the queries of `HasShapeOperations` in shape.h, but in the body's frame. Those that take
/// the body's pose return bounds in the world's frame.
class Collider {
 public:
  /// How many leading bytes a cast reads if the shape has no offset. A batch prefetches them.
  static constexpr std::size_t kUsualBytes = 48;

  Collider(const Part& part, MeshLibrary& meshes);

  std::optional<ShapeHit> cast(const Sweep& sweep) const;
  void touch_all(const Sweep& sweep, const HitVisitor& visit) const;
  Scratch<Passage> passages(const Sweep& ray, const Sweep& focus) const;
  std::optional<Vec3> nearest_point(const Vec3& from, Fixed reach) const;
  Convex hull() const;
  Collider grown(Fixed margin) const;
  /// Returns the same shape at another place in its body.
  Collider placed_at(const Pose& pose) const;
  Bounds bounds(const Pose& body) const;
  /// Returns the centre of the shape's own bounds, in the body's frame. It must not be unbounded.
  Vec3 centre() const;
  void for_each_piece(const Pose& body, const BoundsVisitor& visit) const;
  std::size_t piece_count() const;
  bool is_unbounded() const { return is_unbounded_; }

  /// Returns null unless the shape is a mesh. Batches of sweeps use it to prefetch triangles.
  const IndexedMesh* mesh() const {
    const auto* shape = std::get_if<MeshShape>(&shape_);
    return shape != nullptr ? shape->indexed : nullptr;
  }
  const Pose& pose() const { return pose_; }

 private:
  /// Maps each alternative of `Shape` to its `CollisionShape`.
  template <class... Kinds>
  static std::variant<CollisionShape<Kinds>...> operations_of(const std::variant<Kinds...>&);
  using AnyShape = decltype(operations_of(Shape()));

  AnyShape shape_;
  bool is_offset_;  ///< False if `pose_` is the identity.
  bool is_unbounded_;
  Pose pose_;
};

}  // namespace projsim
