#include "io/assets/gltf.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "io/assets/affine.h"
#include "io/assets/gltf_accessor.h"
#include "io/assets/gltf_model.h"
#include "io/assets/gltf_skin.h"
#include "io/file/limits.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// `mirrored` says, for each of the mesh's vertices from `start` on, whether its transform mirrors.
void add_triangles(Mesh& mesh, const std::vector<std::uint32_t>& corners, int mode,
                   std::uint32_t start, const std::vector<bool>& mirrored) {
  if (mode == TINYGLTF_MODE_TRIANGLES && corners.size() % 3 != 0) {
    throw std::invalid_argument("its indices are not three to a triangle");
  }
  for (std::size_t i = 2; i < corners.size(); i += mode == TINYGLTF_MODE_TRIANGLES ? 3 : 1) {
    const std::size_t first = mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i - 2;
    const bool is_mirrored = mirrored[corners[first] - start];
    // Every other triangle of a strip is wound the other way, as is all that is mirrored.
    const bool is_flipped = (mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1) != is_mirrored;
    mesh.triangles.push_back(
        {corners[first], corners[is_flipped ? i : i - 1], corners[is_flipped ? i - 1 : i]});
  }
}

/// `joints` is null for a node that has no skin.
void add_primitive(Mesh& mesh, const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                   const Affine& node_transform, const JointMatrices* joints) {
  const auto position = primitive.attributes.find("POSITION");
  // Points and lines have no surface.
  if (position == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES) {
    return;
  }
  if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
    throw std::invalid_argument(fmt::format("glTF has no mode {}", primitive.mode));
  }
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  const std::vector<std::array<double, 3>> points = read_positions(model, position->second);
  const std::size_t count = points.size();
  const VertexWeights weights =
      joints != nullptr ? VertexWeights(model, primitive, count) : VertexWeights();
  std::vector<bool> mirrored(count, node_transform.mirrors());
  for (std::size_t i = 0; i < count; ++i) {
    // glTF moves a skinned vertex by its joints alone, and ignores the transform of its own node.
    // A primitive that has no weights is rigid, as it is in three.js.
    const Affine transform = weights.empty() ? node_transform : weights.transform_of(i, *joints);
    if (!weights.empty()) {
      mirrored[i] = transform.mirrors();
    }
    const std::optional<Vec3> vertex = transform.apply(points[i]);
    if (!vertex) {
      throw std::invalid_argument("a vertex is not from -1000000 to 1000000");
    }
    mesh.vertices.push_back(*vertex);
  }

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
  add_triangles(mesh, corners, primitive.mode, first, mirrored);
}

Affine world_transform(const tinygltf::Node& node, const Affine& parent) {
  const auto own = node.matrix.empty()
                       ? Affine::from_parts(node.scale, node.rotation, node.translation)
                       : Affine::from_matrix(node.matrix);
  const auto transform = own ? parent.after(*own) : std::nullopt;
  if (!transform) {
    throw std::invalid_argument("its transform is malformed or out of range");
  }
  return *transform;
}

void add_node_mesh(Mesh& mesh, const tinygltf::Model& model, const tinygltf::Node& node,
                   const Affine& transform, const JointMatrices* joints) {
  const tinygltf::Mesh& source = item_of(model.meshes, node.mesh, "mesh");
  const std::vector<double>& weights = node.weights.empty() ? source.weights : node.weights;
  if (std::any_of(weights.begin(), weights.end(), [](double weight) { return weight != 0; })) {
    throw std::invalid_argument("it is morphed; apply its shape keys before exporting");
  }
  for (const tinygltf::Primitive& primitive : source.primitives) {
    add_primitive(mesh, model, primitive, transform, joints);
  }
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
    const auto visit = [&](int index) -> const tinygltf::Node& {
      const tinygltf::Node& node = item_of(model.nodes, index, "node");
      place = "node " + (node.name.empty() ? std::to_string(index) : quote(node.name));
      return node;
    };
    // All transforms come before any mesh, since a skin's joints may be anywhere in the scene.
    std::map<int, Affine> world;
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const auto [index, parent] = queue[next];
      const tinygltf::Node& node = visit(index);
      if (!world.emplace(index, world_transform(node, parent)).second) {
        throw std::invalid_argument("it is its own ancestor, or has two parents");
      }
      for (const int child : node.children) {
        queue.emplace_back(child, world.at(index));
      }
    }
    std::map<int, JointMatrices> skins;
    for (const auto& [index, parent] : queue) {
      const tinygltf::Node& node = visit(index);
      if (node.mesh < 0) {
        continue;
      }
      if (node.skin >= 0 && !skins.contains(node.skin)) {
        skins[node.skin] = joint_matrices(model, item_of(model.skins, node.skin, "skin"), world);
      }
      add_node_mesh(mesh, model, node, world.at(index),
                    node.skin >= 0 ? &skins.at(node.skin) : nullptr);
    }
  } catch (const std::invalid_argument& error) {
    throw FileError({.file = to_string(path), .field = place, .message = error.what()});
  }
  return mesh;
}

}  // namespace projsim
