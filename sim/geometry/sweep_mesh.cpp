#include "sim/geometry/sweep_mesh.h"

#include <utility>

namespace projsim {

IndexedMesh::IndexedMesh(std::shared_ptr<const Mesh> mesh)
    : mesh_(std::move(mesh)), bounds_(bounds_of(mesh_->vertices)) {
  std::vector<Tree::Item> items;
  items.reserve(mesh_->triangles.size());
  for (std::uint32_t index = 0; index < mesh_->triangles.size(); ++index) {
    items.push_back({CoarseBounds::of(bounds_of(triangle(index).corners)), index});
  }
  tree_ = Tree(std::move(items));
}

Triangle IndexedMesh::triangle(std::uint32_t index) const {
  const auto [a, b, c] = mesh_->triangles[index];
  return {{mesh_->vertices[a], mesh_->vertices[b], mesh_->vertices[c]}};
}

std::optional<Touch> sweep_against(const IndexedMesh& mesh, const Sweep& sweep) {
  std::optional<Touch> best;
  std::uint32_t best_index = 0;
  Probe probe(sweep);
  mesh.tree_.search(probe, [&](std::uint32_t index) {
    const auto touch = sweep_against(mesh.triangle(index), sweep);
    if (touch &&
        (!best || touch->precedes(*best) || (!best->precedes(*touch) && index < best_index))) {
      best = touch;
      best_index = index;
      probe.end_at(sweep.at(touch->time));
    }
  });
  return best;
}

}  // namespace projsim
