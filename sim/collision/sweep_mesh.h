#pragma once

#include <projsim/scenario.h>

#include <memory>
#include <span>
#include <vector>

#include "sim/collision/convex.h"
#include "sim/collision/sweep_triangle.h"
#include "sim/collision/tree.h"

namespace projsim {

/// A mesh with a tree over its triangles.
class IndexedMesh {
 public:
  /// `mesh` has at least one triangle.
  explicit IndexedMesh(std::shared_ptr<const Mesh> mesh);

  const Bounds& bounds() const { return bounds_; }
  std::size_t size() const { return mesh_->triangles.size(); }
  Triangle triangle(std::uint32_t index) const;

  /// The first touch with any triangle. Of those met at the same time, the first listed wins.
  friend std::optional<ShapeHit> sweep_against(const IndexedMesh& mesh, const Sweep& sweep);

  /// Visits each triangle that `sweep` touches.
  void touch_all(const Sweep& sweep, const TouchVisitor& visit) const;

  /// A sweep that is yet to be made, in the mesh's frame.
  struct Scout {
    const IndexedMesh* mesh = nullptr;
    Probe probe;
    Word mark = 0;
    const Part* part = nullptr;

    const Tree& tree() const { return mesh->tree_; }
  };

  /// The marks of those that come near a triangle. It prefetches all that their sweeps will read.
  static Word send(std::span<const Scout> scouts);

  /// Until this is called, every triangle counts as a sheet.
  void find_insides();

  /// `ray` ends outside the mesh.
  std::vector<Passage> passages(const Sweep& ray) const;

  /// Nothing if no triangle is within `reach`.
  std::optional<Vec3> nearest_point(const Vec3& from, Fixed reach) const;

 private:
  std::shared_ptr<const Mesh> mesh_;
  Bounds bounds_;
  Tree tree_;
  std::vector<std::uint32_t> shells_;
};

}  // namespace projsim
