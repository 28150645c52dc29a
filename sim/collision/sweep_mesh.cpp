#include "sim/collision/sweep_mesh.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "sim/collision/nearest.h"
#include "sim/collision/shells.h"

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

void IndexedMesh::touch_all(const Sweep& sweep, const TouchVisitor& visit) const {
  tree_.search(Probe(sweep), [&](std::uint32_t index) {
    if (const auto touch = sweep_against(triangle(index), sweep)) {
      visit(*touch, {triangle(index)});
    }
  });
}

Word IndexedMesh::send(std::span<const Scout> scouts) {
  Word marks = 0;
  std::vector<std::pair<const Mesh*, std::uint32_t>> near;
  Tree::search_together(scouts, [&](const Scout& scout, std::uint32_t index) {
    marks |= scout.mark;
    near.emplace_back(scout.mesh->mesh_.get(), index);
    prefetch(scout.mesh->mesh_->triangles[index]);
  });
  for (const auto& [mesh, index] : near) {
    for (const std::uint32_t corner : mesh->triangles[index]) {
      prefetch(mesh->vertices[corner]);
    }
  }
  return marks;
}

void IndexedMesh::find_insides() {
  if (shells_.empty()) {
    shells_ = find_shells(*mesh_);
  }
}

std::vector<Passage> IndexedMesh::passages(const Sweep& ray) const {
  struct Crossing {
    std::uint32_t shell;
    Unit time;
    bool from_front;
  };
  std::vector<Crossing> crossings;
  tree_.search(Probe(ray), [&](std::uint32_t index) {
    const Triangle met = triangle(index);
    if (const auto touch = sweep_against(met, ray)) {
      const Point a = point(met.corners[0]);
      const auto front = cross(point(met.corners[1]) - a, point(met.corners[2]) - a);
      crossings.push_back({shells_.empty() ? kNoShell : shells_[index], touch->time,
                           dot(front, exact(touch->normal)).positive()});
    }
  });
  std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
    return std::tuple(a.shell, a.time.raw, a.from_front) <
           std::tuple(b.shell, b.time.raw, b.from_front);
  });
  // On an edge it crosses several triangles, but the surface only once.
  const auto is_repeat = [&](const Crossing& a, const Crossing& b) {
    return a.shell == b.shell && a.from_front == b.from_front &&
           b.time - a.time <= Unit{16 * ray.instant().raw};
  };
  crossings.erase(std::unique(crossings.begin(), crossings.end(), is_repeat), crossings.end());

  // They pair off from the far end, which is outside. One left over is the way out of the start.
  std::vector<Passage> found;
  while (!crossings.empty()) {
    const Crossing out = crossings.back();
    crossings.pop_back();
    if (out.shell == kNoShell) {
      found.push_back({out.time, out.time});
    } else if (!crossings.empty() && crossings.back().shell == out.shell) {
      found.push_back({crossings.back().time, out.time});
      crossings.pop_back();
    } else {
      // A wall that faces the start is that of a room, which holds only air.
      found.push_back({out.from_front ? out.time : Unit{}, out.time});
    }
  }
  return found;
}

std::optional<Vec3> IndexedMesh::nearest_point(const Vec3& from, Fixed reach) const {
  std::optional<Vec3> best;
  std::pair best_rank(reach.raw, UINT32_MAX);
  tree_.search(Probe(from, from, reach), [&](std::uint32_t index) {
    const Vec3 nearest = projsim::nearest_point(triangle(index), from);
    if (const std::pair rank(length(nearest - from).raw, index); rank < best_rank) {
      best = nearest;
      best_rank = rank;
    }
  });
  return best;
}

std::optional<ShapeHit> sweep_against(const IndexedMesh& mesh, const Sweep& sweep) {
  std::optional<ShapeHit> best;
  Probe probe(sweep);
  mesh.tree_.search(probe, [&](std::uint32_t index) {
    const auto touch = sweep_against(mesh.triangle(index), sweep);
    if (touch &&
        (!best || touch->precedes(*best) || (!best->precedes(*touch) && index < best->primitive))) {
      best = touch;
      best->primitive = index;
      probe.end_at(sweep.at(touch->time));
    }
  });
  return best;
}

}  // namespace projsim
