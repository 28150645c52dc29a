#pragma once

#include <projsim/scenario.h>

#include <memory>

#include "sim/geometry/sweep_triangle.h"
#include "sim/geometry/tree.h"

namespace projsim {

/// A mesh with a tree over its triangles.
class IndexedMesh {
 public:
  /// `mesh` has at least one triangle.
  explicit IndexedMesh(std::shared_ptr<const Mesh> mesh);

  const Bounds& bounds() const { return bounds_; }

  /// The first touch with any triangle. Of those met at the same time, the first listed wins.
  friend std::optional<Touch> sweep_against(const IndexedMesh& mesh, const Sweep& sweep);

 private:
  Triangle triangle(std::uint32_t index) const;

  std::shared_ptr<const Mesh> mesh_;
  Bounds bounds_;
  Tree tree_;
};

}  // namespace projsim
