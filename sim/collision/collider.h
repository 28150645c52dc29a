#pragma once

#include <projsim/scenario.h>

#include <functional>
#include <map>
#include <memory>
#include <variant>
#include <vector>

#include "sim/collision/bounds.h"
#include "sim/collision/sweep_mesh.h"

namespace projsim {

/// Indexes each mesh once, however many parts use it. It must outlast their colliders.
using MeshLibrary = std::map<const Mesh*, IndexedMesh>;

inline Sweep seen_from(const Pose& pose, const Sweep& sweep) {
  return {pose.to_local(sweep.from), pose.to_local(sweep.to), sweep.radius, sweep.arrival};
}

/// Runs `cast` on `sweep` as the frame at `pose` sees it, and turns the answer back.
std::optional<ShapeHit> cast_in_frame(const Pose& pose, const Sweep& sweep, const auto& cast) {
  std::optional<ShapeHit> touch = cast(seen_from(pose, sweep));
  if (touch) {
    touch->normal = pose.rotation.apply(touch->normal);
  }
  return touch;
}

/// A shape at its place in a body, ready to be swept against.
class Collider {
 public:
  /// As much of it as a cast reads, if it is at its body's own position.
  static constexpr std::size_t kUsualBytes = 48;

  Collider(const Part& part, MeshLibrary& meshes);

  /// `sweep` and the result are in the body's frame.
  std::optional<ShapeHit> cast(const Sweep& sweep) const;

  /// Visits each convex piece of it that `sweep` touches. All is in the body's frame.
  void touch_all(const Sweep& sweep, const TouchVisitor& visit) const;

  /// In the body's frame: the shape itself, or the box about a mesh or voxels.
  Convex hull() const;

  /// Larger by `margin` on every side, if it is a box, a sphere or a capsule.
  Collider grown(Fixed margin) const;

  /// In the body's frame too. `ray` ends outside anything that has an end. Those that are
  /// not near `stretch` of it may be left out.
  std::vector<Passage> passages(const Sweep& ray, const Sweep& stretch) const;
  /// It may give nothing for a shape that is not within `reach`, and gives nothing for voxels.
  std::optional<Vec3> nearest_point(const Vec3& from, Fixed reach) const;

  /// Bounds in the world, with the body at `pose`.
  Bounds bounds(const Pose& pose) const;
  /// How many bounds `outline` gives.
  std::size_t detail() const;
  /// Smaller bounds, outside which no cast meets it: a mesh's triangles, or columns of voxels.
  void outline(const Pose& pose, const std::function<void(const Bounds&)>& visit) const;

  /// Null for any other shape.
  const IndexedMesh* mesh() const {
    const auto* mesh = std::get_if<const IndexedMesh*>(&shape_);
    return mesh != nullptr ? *mesh : nullptr;
  }
  const Pose& pose() const { return pose_; }

  bool is_endless() const { return std::holds_alternative<Plane>(shape_); }

 private:
  using Form = std::variant<Box, Sphere, Capsule, Plane, const IndexedMesh*, const Voxels*>;

  Form shape_;
  bool is_offset_;  ///< Or else its pose changes nothing.
  Pose pose_;
};

}  // namespace projsim
