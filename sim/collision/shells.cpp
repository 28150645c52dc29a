#include "sim/collision/shells.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace projsim {
namespace {

/// For each vertex, one that stands for all those in its place.
std::vector<std::uint32_t> weld(const std::vector<Vec3>& vertices) {
  std::vector<std::uint32_t> order(vertices.size());
  std::iota(order.begin(), order.end(), 0U);
  const auto place = [&](std::uint32_t index) {
    return std::tuple(vertices[index].x.raw, vertices[index].y.raw, vertices[index].z.raw);
  };
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return place(a) < place(b); });
  std::vector<std::uint32_t> welded(vertices.size());
  for (std::size_t i = 0; i < order.size(); ++i) {
    const bool is_twin = i > 0 && place(order[i]) == place(order[i - 1]);
    welded[order[i]] = is_twin ? welded[order[i - 1]] : order[i];
  }
  return welded;
}

class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  std::uint32_t of(std::uint32_t item) {
    while (parents_[item] != item) {
      item = parents_[item] = parents_[parents_[item]];
    }
    return item;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t group = of(b);
    parents_[of(a)] = group;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace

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
  Groups pieces(mesh.triangles.size());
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
    is_open[pieces.of(triangle)] = true;
  }
  std::vector<std::uint32_t> shells(mesh.triangles.size());
  for (std::uint32_t triangle = 0; triangle < shells.size(); ++triangle) {
    shells[triangle] = is_open[pieces.of(triangle)] ? kNoShell : pieces.of(triangle);
  }
  return shells;
}

}  // namespace projsim
