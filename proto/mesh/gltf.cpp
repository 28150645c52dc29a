#include "proto/mesh/gltf.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "proto/io/limits.h"
#include "proto/io/problem.h"
#include "proto/io/text.h"
#include "proto/mesh/affine.h"
#include "proto/mesh/gltf_accessor.h"
#include "proto/mesh/gltf_model.h"

namespace projsim {
namespace {

void add_triangles(Mesh& mesh, const std::vector<std::uint32_t>& corners, int mode,
                   const Affine& transform) {
  const bool is_mirrored = transform.mirrors();
  if (mode == TINYGLTF_MODE_TRIANGLES && corners.size() % 3 != 0) {
    throw std::invalid_argument("its indices are not three to a triangle");
  }
  for (std::size_t i = 2; i < corners.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    const std::size_t first = mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2;
    // Every other triangle of a strip is wound the other way, as is all that is mirrored.
    const bool is_flipped = (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) != is_mirrored;
    mesh.triangles.push_back(
        {corners[first], corners[is_flipped ? i : i - 1], corners[is_flipped ? i - 1 : i]});
  }
}

void add_primitive(Mesh& mesh, const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                   const Affine& transform) {
  const auto position = primitive.attributes.find("POSITION");
  // Points and lines have no surface.
  if (position == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES) {
    return;
  }
  if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    throw std::invalid_argument(fmt::format("glTF has no mode {}", primitive.mode));
  }
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (const std::array<double, 3>& point : read_positions(model, position->second)) {
    const std::optional<Vec3> vertex = transform.apply(point);
    if (!vertex) {
      throw std::invalid_argument("a vertex is not from -1000000 to 1000000");
    }
    mesh.vertices.push_back(*vertex);
  }

  const std::size_t count = mesh.vertices.size() - first;
  std::vector<std::uint32_t> corners(count);
  std::iota(corners.begin(), corners.end(), 0U);
  if (primitive.indices >= 0) {
    corners = read_indices(model, primitive.indices);
  }
  for (std::uint32_t& corner : corners) {
    if (corner >= count) {
      throw std::invalid_argument(fmt::format("it uses vertex {}, but has only {}", corner, count));
    }
    corner += first;
  }
  add_triangles(mesh, corners, primitive.mode, transform);
}

/// Adds the node's own mesh, and returns its transform.
Affine add_node(Mesh& mesh, const tinygltf::Model& model, const tinygltf::Node& node,
                const Affine& parent) {
  const auto own = node.matrix.empty()
                       ? Affine::from_parts(node.scale, node.rotation, node.translation)
                       : Affine::from_matrix(node.matrix);
  const auto transform = own ? parent.after(*own) : std::nullopt;
  if (!transform) {
    throw std::invalid_argument("its transform is malformed or out of range");
  }
  if (node.mesh >= 0) {
    const tinygltf::Mesh& source = item_of(model.meshes, node.mesh, "mesh");
    const std::vector<double>& weights = node.weights.empty() ? source.weights : node.weights;
    if (std::any_of(weights.begin(), weights.end(), [](double weight) { return weight != 0; })) {
      throw std::invalid_argument("it is morphed; apply its shape keys before exporting");
    }
    for (const tinygltf::Primitive& primitive : source.primitives) {
      // A skinned mesh is taken in its bind pose, which the format does not move with the node.
      add_primitive(mesh, model, primitive, node.skin >= 0 ? Affine() : *transform);
    }
  }
  return *transform;
}

/// Before any is built, since each of many nodes may use one large mesh.
std::uint64_t count_triangles(const tinygltf::Model& model) {
  std::vector<std::uint64_t> in_meshes;
  for (const tinygltf::Mesh& mesh : model.meshes) {
    std::uint64_t& count = in_meshes.emplace_back();
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
      const auto position = primitive.attributes.find("POSITION");
      std::uint64_t corners = 3;
      for (const int index :
           {primitive.indices, position != primitive.attributes.end() ? position->second : -1}) {
        if (index >= 0) {
          corners = std::clamp<std::uint64_t>(item_of(model.accessors, index, "accessor").count,
                                              corners, std::uint64_t{1} << 33);
        }
      }
      count += primitive.mode > TINYGLTF_MODE_TRIANGLES ? corners : corners / 3;
    }
  }
  std::uint64_t count = 0;
  for (const tinygltf::Node& node : model.nodes) {
    count += node.mesh >= 0
                 ? std::min<std::uint64_t>(item_of(in_meshes, node.mesh, "mesh"), UINT32_MAX)
                 : 0;
  }
  return count;
}

std::vector<int> root_nodes(const tinygltf::Model& model) {
  if (!model.scenes.empty()) {
    return item_of(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
  }
  std::vector<int> roots(model.nodes.size());
  std::iota(roots.begin(), roots.end(), 0);
  std::set<int> children;
  for (const tinygltf::Node& node : model.nodes) {
    children.insert(node.children.begin(), node.children.end());
  }
  std::erase_if(roots, [&](int node) { return children.contains(node); });
  return roots;
}

}  // namespace

Mesh read_gltf(const std::string& bytes, const Path& path, const ReadFile& read) {
  Mesh mesh;
  std::string place;
  try {
    const tinygltf::Model model = read_gltf_model(bytes, path, read);
    require_within(Limit::kTriangles, count_triangles(model), "the number of its triangles",
                   to_string(path));
    std::vector<std::pair<int, Affine>> queue;
    for (const int root : root_nodes(model)) {
      queue.emplace_back(root, Affine());
    }
    std::set<int> seen;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const auto [index, parent] = queue[next];
      const tinygltf::Node& node = item_of(model.nodes, index, "node");
      place = "node " + (node.name.empty() ? std::to_string(index) : quote(node.name));
      if (!seen.insert(index).second) {
        throw std::invalid_argument("it is its own ancestor, or has two parents");
      }
      const Affine transform = add_node(mesh, model, node, parent);
      for (const int child : node.children) {
        queue.emplace_back(child, transform);
      }
    }
  } catch (const std::invalid_argument& error) {
    throw FileError({.file = to_string(path), .field = place, .message = error.what()});
  }
  return mesh;
}

}  // namespace projsim
