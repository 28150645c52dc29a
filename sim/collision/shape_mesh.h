// The operations of a triangle mesh, and the index that speeds them up.
#pragma once

#include <projsim/world.h>

#include <memory>
#include <span>
#include <vector>

#include "sim/collision/shape.h"
#include "sim/collision/tree.h"
#include "sim/collision/triangle.h"

namespace projsim {

using MeshShape = CollisionShape<std::shared_ptr<const Mesh>>;

/// A mesh with a tree over its triangles.
class IndexedMesh {
 public:
  /// `mesh` has at least one triangle.
  explicit IndexedMesh(std::shared_ptr<const Mesh> mesh);

  /// Returns the first hit on any triangle. A tie goes to the triangle that is listed first.
  friend std::optional<ShapeHit> sweep_against(const IndexedMesh& mesh, const Sweep& sweep);

  /// One sweep of a batch that is about to be cast, in the mesh's frame.
  struct Scout {
    const IndexedMesh* mesh = nullptr;
    Probe probe;
    Word mark = 0;  ///< The sweep's bit in the batch.
    const Part* part = nullptr;

    const Tree& tree() const { return mesh->tree_; }
  };

  /// Returns the marks of the sweeps that come near a triangle, and prefetches those triangles.
  static Word send(std::span<const Scout> queries);

  /// Finds the closed shells of the mesh. Until then, `passages` treats each triangle as a sheet.
  void find_insides();

 private:
  friend MeshShape;

  Triangle triangle(std::uint32_t index) const;

  std::shared_ptr<const Mesh> mesh_;
  Bounds bounds_;
  Tree tree_;
  std::vector<std::uint32_t> shells_;  ///< The shell of each triangle.
};

template <>
class CollisionShape<std::shared_ptr<const Mesh>> {
 public:
  static constexpr bool kIsUnbounded = false;
  static constexpr bool kIsHollow = true;

  CollisionShape(const std::shared_ptr<const Mesh>& mesh, MeshLibrary& meshes)
      : indexed_(&meshes.try_emplace(mesh.get(), mesh).first->second) {}

  static bool is_valid(const std::shared_ptr<const Mesh>& mesh);
  static DisplayShape display(const std::shared_ptr<const Mesh>& mesh) { return {mesh}; }

  std::optional<ShapeHit> cast(const Sweep& sweep) const { return sweep_against(*indexed_, sweep); }
  void touch_all(const Sweep& sweep, const HitVisitor& visit) const;
  std::vector<Passage> passages(const Sweep& ray, const Sweep& focus) const;
  std::optional<Vec3> nearest_point(const Vec3& from, Fixed reach) const;
  Convex hull() const { return to_convex(indexed_->bounds_); }
  static void grow(Fixed /*margin*/) {}
  Bounds bounds(const Pose& in_body, const Pose& body) const {
    return indexed_->bounds_.placed_at(in_body).placed_at(body);
  }
  /// Visits the bounds of each triangle.
  void outline(const Pose& in_body, const Pose& body, const BoundsVisitor& visit) const;
  std::size_t detail() const { return indexed_->mesh_->triangles.size(); }

  const IndexedMesh* indexed() const { return indexed_; }

 private:
  const IndexedMesh* indexed_;
};

}  // namespace projsim
