#include "sim/collision/shape_mesh.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace projsim {
namespace {

/// Marks a triangle whose connected piece of the mesh has an open edge, and so has no inside.
constexpr std::uint32_t kNoShell = UINT32_MAX;

/// Maps each vertex to one representative of all the vertices at the same position.
std::vector<std::uint32_t> weld(const std::vector<Vec3>& vertices) {
  std::vector<std::uint32_t> order(vertices.size());
  std::iota(order.begin(), order.end(), 0U);
  const auto position = [&](std::uint32_t index) {
    return std::tuple(vertices[index].x.raw, vertices[index].y.raw, vertices[index].z.raw);
  };
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return position(a) < position(b); });
  std::vector<std::uint32_t> welded(vertices.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool is_repeat = i > 0 && position(order[i]) == position(order[i - 1]);
    welded[order[i]] = is_repeat ? welded[order[i - 1]] : order[i];
  }
  return welded;
}

class UnionFind {
 public:
  explicit UnionFind(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  std::uint32_t find(std::uint32_t item) {
    while (parents_[item] != item) {
      item = parents_[item] = parents_[parents_[item]];
    }
    return item;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t group = find(b);
    parents_[find(a)] = group;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

/// Returns a number for each triangle, which it shares with the rest of its closed shell. Vertices
/// at the same position count as one, because exporters split them along creases.
std::vector<std::uint32_t> find_shells(const Mesh& mesh) {
  const std::vector<std::uint32_t> welded = weld(mesh.vertices);
  using Edge = std::pair<std::uint32_t, std::uint32_t>;
  std::vector<std::pair<Edge, std::uint32_t>> uses;
  for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t a = welded[mesh.triangles[triangle][i]];
      const std::uint32_t b = welded[mesh.triangles[triangle][(i + 1) % 3]];
      if (a != b) {
        uses.emplace_back(Edge(std::min(a, b), std::max(a, b)), triangle);
      }
    }
  }
  std::sort(uses.begin(), uses.end());

  // An edge with an odd number of triangles is open.
  UnionFind pieces(mesh.triangles.size());
  std::vector<std::uint32_t> at_open_edges;
  for (std::size_t first = 0, end = 0; first < uses.size(); first = end) {
    for (; end < uses.size() && uses[end].first == uses[first].first; ++end) {
      pieces.join(uses[end].second, uses[first].second);
    }
    if ((end - first) % 2 == 1) {
      at_open_edges.push_back(uses[first].second);
    }
  }
  std::vector<bool> is_open(mesh.triangles.size());
  for (const std::uint32_t triangle : at_open_edges) {
    is_open[pieces.find(triangle)] = true;
  }
  std::vector<std::uint32_t> shells(mesh.triangles.size());
  for (std::uint32_t triangle = 0; triangle < shells.size(); ++triangle) {
    shells[triangle] = is_open[pieces.find(triangle)] ? kNoShell : pieces.find(triangle);
  }
  return shells;
}

}  // namespace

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

Word IndexedMesh::send(std::span<const Scout> queries) {
  Word marks = 0;
  std::vector<std::pair<const Mesh*, std::uint32_t>> near;
  Tree::search_together(queries, [&](const Scout& query, std::uint32_t index) {
    marks |= query.mark;
    near.emplace_back(query.mesh->mesh_.get(), index);
    prefetch(query.mesh->mesh_->triangles[index]);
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

bool MeshShape::is_valid(const std::shared_ptr<const Mesh>& mesh) {
  return mesh && !mesh->triangles.empty() &&
         std::all_of(mesh->vertices.begin(), mesh->vertices.end(), is_valid_point) &&
         std::all_of(mesh->triangles.begin(), mesh->triangles.end(), [&](const auto& corners) {
           return *std::max_element(corners.begin(), corners.end()) < mesh->vertices.size();
         });
}

void MeshShape::touch_all(const Sweep& sweep, const HitVisitor& visit) const {
  indexed_->tree_.search(Probe(sweep), [&](std::uint32_t index) {
    const Triangle triangle = indexed_->triangle(index);
    if (const auto hit = sweep_against(triangle, sweep)) {
      visit(*hit, {triangle});
    }
  });
}

void MeshShape::outline(const Pose& in_body, const Pose& body, const BoundsVisitor& visit) const {
  for (std::uint32_t index = 0; index < detail(); ++index) {
    visit(bounds_of(indexed_->triangle(index).corners).placed_at(in_body).placed_at(body));
  }
}

std::vector<Passage> MeshShape::passages(const Sweep& ray, const Sweep& /*focus*/) const {
  struct Crossing {
    std::uint32_t shell;
    Unit time;
    bool from_front;
  };
  std::vector<Crossing> crossings;
  const std::vector<std::uint32_t>& shells = indexed_->shells_;
  indexed_->tree_.search(Probe(ray), [&](std::uint32_t index) {
    const Triangle triangle = indexed_->triangle(index);
    if (const auto hit = sweep_against(triangle, ray)) {
      const Point a = point(triangle.corners[0]);
      const auto front = cross(point(triangle.corners[1]) - a, point(triangle.corners[2]) - a);
      crossings.push_back({shells.empty() ? kNoShell : shells[index], hit->time,
                           dot(front, exact(hit->normal)).positive()});
    }
  });
  std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
    return std::tuple(a.shell, a.time.raw, a.from_front) <
           std::tuple(b.shell, b.time.raw, b.from_front);
  });
  // A ray through an edge crosses several triangles, but crosses the surface only once.
  const auto is_repeat = [&](const Crossing& a, const Crossing& b) {
    return a.shell == b.shell && a.from_front == b.from_front &&
           b.time - a.time <= Unit{16 * ray.instant().raw};
  };
  crossings.erase(std::unique(crossings.begin(), crossings.end(), is_repeat), crossings.end());

  // Pair the crossings from the ray's far end, which is outside. An unpaired crossing is the exit
  // from a shell that the ray starts in.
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
      // A shell that faces the start is a room, and holds only air.
      found.push_back({out.from_front ? out.time : Unit{}, out.time});
    }
  }
  return found;
}

std::optional<Vec3> MeshShape::nearest_point(const Vec3& from, Fixed reach) const {
  std::optional<Vec3> best;
  std::pair best_rank(reach.raw, UINT32_MAX);
  indexed_->tree_.search(Probe(from, from, reach), [&](std::uint32_t index) {
    const Vec3 nearest = projsim::nearest_point(indexed_->triangle(index), from);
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
    const auto hit = sweep_against(mesh.triangle(index), sweep);
    if (hit &&
        (!best || hit->precedes(*best) || (!best->precedes(*hit) && index < best->primitive))) {
      best = hit;
      best->primitive = index;
      probe.end_at(sweep.at(hit->time));
    }
  });
  return best;
}

}  // namespace projsim
