// Reads the tree of a glTF's nodes.
#include "io/assets/gltf/scene.h"

#include <set>

#include "io/assets/gltf/transforms.h"
#include "io/file/limits.h"

namespace projsim::gltf {
namespace {

/// The roots of the default scene. In a file with no scenes, they are the nodes with no parent.
Json root_nodes(const File& file) {
  if (!file["scenes"].empty()) {
    const Json& scene = file["scene"];
    return member(file.item("scenes", scene.is_null() || scene == -1 ? Json(0) : scene, "scene"),
                  "nodes");
  }
  std::set<std::size_t> roots;
  while (roots.size() < file["nodes"].size()) {
    roots.insert(roots.size());
  }
  for (const Json& node : file["nodes"]) {
    for (const Json& child : member(node, "children")) {
      roots.erase(to_size(child));
    }
  }
  return roots;
}

/// Counts a mesh's triangles without reading them. A primitive counts at least a third of its
/// vertices, so the count bounds those too.
std::uint64_t count_triangles(const File& file, const Json& mesh) {
  constexpr std::size_t kTriangleList = 4;
  std::uint64_t count = 0;
  for (const Json& primitive : member(mesh, "primitives")) {
    const auto size_of = [&](const Json& owner, const std::string& key) -> std::size_t {
      return has_index(owner, key) ? count_of(file.accessor(owner.at(key))) : 0;
    };
    const std::size_t corners = std::max({std::size_t{3}, size_of(primitive, "indices"),
                                          size_of(primitive.at("attributes"), "POSITION")});
    const std::size_t mode = to_size(member(primitive, "mode"), kTriangleList);
    count += mode < kTriangleList ? 0 : mode > kTriangleList ? corners : corners / 3;
  }
  return count;
}

/// Returns the transforms of EXT_mesh_gpu_instancing, from its attributes.
std::vector<Affine> read_instances(const File& file, const Json& attributes, std::size_t count) {
  const auto read = [&](const std::string& name, std::size_t width) -> std::optional<Numbers> {
    if (!attributes.contains(name)) {
      return std::nullopt;
    }
    const Json& accessor = file.accessor(attributes.at(name));
    require(count_of(accessor) == count && accessor.at("type") == fmt::format("VEC{}", width),
            "its instances do not each have a {} of {} numbers", name, width);
    return file.read(accessor, width, count);
  };
  const auto scales = read("SCALE", 3);
  const auto rotations = read("ROTATION", 4);
  const auto translations = read("TRANSLATION", 3);
  std::vector<Affine> instances;
  for (std::size_t i = 0; i < count; ++i) {
    TransformParts parts;
    parts.scale = scales ? scales->vector(i) : parts.scale;
    parts.rotation = rotations ? rotations->quaternion(i) : parts.rotation;
    parts.translation = translations ? translations->vector(i) : parts.translation;
    instances.emplace_back(parts);
  }
  return instances;
}

}  // namespace

Scene::Scene(std::string bytes, const Path& path, const ReadFile& read) : name_(to_string(path)) {
  guarded([&] {
    file_ = std::make_unique<File>(std::move(bytes), path, read);
    add_nodes();
  });
}

Scene::~Scene() = default;

void Scene::guarded(const std::function<void()>& work) const {
  place_.clear();
  std::string message;
  try {
    work();
    return;
  } catch (const std::invalid_argument& error) {
    message = error.what();
  } catch (const Json::exception& error) {
    const std::string cause = error.what();  // It starts with an id in brackets.
    message = "the file cannot be read as glTF 2.0:" + cause.substr(cause.find(']') + 1);
  }
  throw FileError({.file = name_, .field = place_, .message = message});
}

void Scene::enter_node(std::size_t index) const {
  const std::string name = name_of(file_->item("nodes", index, "node"));
  place_ = "node " + (name.empty() ? std::to_string(index) : quote(name));
}

void Scene::add_nodes() {
  const File& file = *file_;
  by_file_index_.resize(file["nodes"].size());
  std::vector<std::pair<std::size_t, std::optional<std::size_t>>> queue;  // A node, and its parent.
  for (const Json& root : root_nodes(file)) {
    queue.emplace_back(to_size(root, SIZE_MAX), std::nullopt);
  }
  std::uint64_t placed = 0;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [index, parent] = queue[next];
    enter_node(index);
    const Json& written = file["nodes"][index];
    // glTF forbids a node to have two parents, but some exporters make instances that way.
    for (auto above = parent; by_file_index_[index] && above; above = nodes[*above].parent) {
      require(file_indices_[*above] != index, "it is its own ancestor");
    }
    by_file_index_[index] = by_file_index_[index].value_or(next);
    file_indices_.push_back(index);
    const bool is_hidden = member(extension(written, "KHR_node_visibility"), "visible") == false;
    nodes.push_back({name_of(written), parent,
                     (parent ? nodes[*parent].frame : Affine()).after(local_transform(written)),
                     is_hidden || (parent && nodes[*parent].is_hidden)});
    for (const Json& child : member(written, "children")) {
      queue.emplace_back(to_size(child, SIZE_MAX), next);
    }
    require_within(Limit::kObjects, queue.size(), "the number of nodes", name_);
    if (has_index(written, "mesh")) {
      add_geometry(next);
      placed += nodes.back().placements.size();
      require_within(Limit::kObjects, placed, "the number of meshes and instances", name_);
    }
  }
}

void Scene::add_geometry(std::size_t index) {
  const File& file = *file_;
  SceneNode& node = nodes[index];
  const Json& written = file["nodes"][file_indices_[index]];
  const Json& mesh = file.item("meshes", written.at("mesh"), "mesh");
  node.triangles = count_triangles(file, mesh);
  if (node.triangles == 0) {
    return;
  }
  const bool is_skinned = has_index(written, "skin");
  const bool is_unique = is_skinned || !member(written, "weights").empty();
  node.geometry = is_unique ? file["meshes"].size() + index : to_size(written.at("mesh"));
  node.geometry_name = name_of(mesh);
  node.is_skinned = is_skinned;
  node.material = file.material_of(mesh.at("primitives").at(0));
  // glTF moves a skinned vertex by its joints alone, and ignores the transform of its own node.
  node.placements = {is_skinned ? Affine() : node.frame};
  const Json& attributes = member(extension(written, "EXT_mesh_gpu_instancing"), "attributes");
  if (!attributes.empty()) {
    const std::size_t count = count_of(file.accessor(attributes.front()));
    require_within(Limit::kObjects, count, "the number of a node's instances", name_);
    node.placements = read_instances(file, attributes, count);
    for (Affine& instance : node.placements) {
      instance = node.frame.after(instance);
    }
  }
}

}  // namespace projsim::gltf
