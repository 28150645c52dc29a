// Flattens a glTF scene into one mesh, as the glTF 2.0 specification describes it.
#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "io/assets/affine.h"
#include "io/assets/gltf_file.h"
#include "io/assets/mesh_file.h"

namespace projsim {
namespace gltf {
namespace {

/// The values of a primitive's mode. The lower ones are points and lines, which have no surface.
constexpr std::size_t kTriangleList = 4;
constexpr std::size_t kTriangleStrip = 5;
constexpr std::size_t kTriangleFan = 6;

/// The world transform of each node in the scene, by the node's index.
using WorldTransforms = std::map<std::size_t, Affine>;

/// For each joint of a skin, its world transform times its inverse bind matrix. An entry is empty
/// if that product is malformed or out of range, which is an error only if a vertex uses the joint.
using JointMatrices = std::vector<std::optional<Affine>>;

std::size_t count_of(const Json& accessor) { return to_size(accessor.at("count")); }

/// Reads a list of numbers. One that is missing or empty gives `fallback`.
std::vector<double> numbers_in(const Json& object, const std::string& key,
                               const std::vector<double>& fallback = {}) {
  const Json& list = member(object, key);
  return list.is_null() || list == Json::array() ? fallback : list.get<std::vector<double>>();
}

bool holds_floats(const Json& accessor) { return accessor.at("componentType") == kFloat; }

/// Snaps the last row to (0, 0, 0, 1) if it is near, since exporters invert in single precision.
Affine to_inverse_bind(std::span<double> numbers) {
  for (const std::size_t i : {3U, 7U, 11U}) {
    numbers[i] = -0.001 < numbers[i] && numbers[i] < 0.001 ? 0 : numbers[i];
  }
  numbers[15] = 0.999 < numbers[15] && numbers[15] < 1.001 ? 1 : numbers[15];
  return Affine::from_matrix(numbers);
}

JointMatrices joint_matrices(const File& file, const Json& skin, const WorldTransforms& world) {
  const Json& joints = member(skin, "joints");
  require(joints.is_array() && !joints.empty() &&
              std::all_of(joints.begin(), joints.end(),
                          [](const Json& joint) { return joint.is_number(); }),
          "its skin has no list of joints");
  std::vector<double> inverse_binds;  // If there are none, each is the identity.
  if (has_index(skin, "inverseBindMatrices")) {
    const Json& accessor = file.accessor(skin.at("inverseBindMatrices"));
    require(accessor.at("type") == "MAT4" && holds_floats(accessor) &&
                count_of(accessor) >= joints.size(),
            "its skin does not have an inverse bind matrix of sixteen floats for each joint");
    inverse_binds = file.read_numbers(accessor, 16, joints.size());
  }
  JointMatrices matrices;
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const auto joint = world.find(to_size(joints[i]));
    require(joint != world.end(), "joint {} of its skin is node {}, which is not in the scene", i,
            to_size(joints[i]));
    try {
      matrices.emplace_back(joint->second.after(
          inverse_binds.empty() ? Affine() : to_inverse_bind({&inverse_binds[16 * i], 16})));
    } catch (const std::invalid_argument&) {
      matrices.emplace_back(std::nullopt);
    }
  }
  return matrices;
}

/// The attributes JOINTS_n and WEIGHTS_n of a primitive. Each has four entries for each vertex.
struct WeightSet {
  std::vector<double> joints;
  std::vector<Affine::Weight> weights;
};

/// Floats and normalised integers come out on the same scale.
std::vector<Affine::Weight> read_weights(const File& file, const Json& accessor) {
  const std::size_t type = to_size(accessor.at("componentType"));
  require(type == kFloat || type == kUnsignedByte || type == kUnsignedShort,
          "its weights are not floats, unsigned bytes or unsigned shorts");
  // A full weight is 1 as a float, 255 as a byte and 65535 as a short, which is 255 × 257.
  const Int<16> scale(std::int64_t{type == kFloat ? 65535 : type == kUnsignedByte ? 257 : 1});
  std::vector<Affine::Weight> weights;
  for (const double weight : file.read_numbers(accessor, 4, count_of(accessor))) {
    require(weight >= 0 && is_within(weight, Fixed::whole(1'000'000)),
            "a vertex's weight is negative, too large or not a number");
    weights.push_back(to_integer<94>(weight, Unit::kFractionBits) * scale);
  }
  return weights;
}

std::vector<WeightSet> read_weight_sets(const File& file, const Json& attributes,
                                        std::size_t vertex_count) {
  std::size_t attribute_count = 0;
  for (const auto& attribute : attributes.items()) {
    if (attribute.key().starts_with("JOINTS_") || attribute.key().starts_with("WEIGHTS_")) {
      ++attribute_count;
    }
  }
  std::vector<WeightSet> sets;
  const auto accessor_of = [&](std::string_view kind) -> const Json& {
    const std::string name = fmt::format("{}_{}", kind, sets.size());
    require(attributes.contains(name), "it is skinned, but its mesh has no {}", name);
    const Json& accessor = file.accessor(attributes.at(name));
    require(accessor.at("type") == "VEC4" && count_of(accessor) == vertex_count,
            "its {} does not have four numbers for each vertex", name);
    return accessor;
  };
  while (2 * sets.size() < attribute_count) {
    const Json& joints = accessor_of("JOINTS");
    require(!holds_floats(joints), "its joints are not unsigned integers");
    sets.push_back(
        {file.read_numbers(joints, 4, vertex_count), read_weights(file, accessor_of("WEIGHTS"))});
  }
  return sets;
}

/// The weighted mean of the matrices of a vertex's joints.
Affine skin_transform(const std::vector<WeightSet>& sets, std::size_t vertex,
                      const JointMatrices& matrices) {
  const auto matrix_of = [&](double number) -> const Affine& {
    const auto joint = static_cast<std::size_t>(number);
    if (joint >= matrices.size()) {
      refuse("a vertex uses joint {}, but its skin has only {}", joint,
             counted(matrices.size(), "joint"));
    }
    require(matrices[joint].has_value(),
            "the inverse bind matrix of joint {} is malformed or out of range", joint);
    return *matrices[joint];
  };
  std::vector<Affine::Weighted> terms;
  for (const auto& [joints, weights] : sets) {
    for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
      if (!weights[i].zero()) {
        terms.push_back({&matrix_of(joints[i]), weights[i]});
      }
    }
  }
  // A vertex with no weight follows its first joint, as it does in three.js.
  return terms.empty() ? matrix_of(sets.front().joints[4 * vertex]) : Affine::blend(terms);
}

/// The indices of a primitive's corners, each of which is below `vertex_count`.
std::vector<std::uint32_t> read_corners(const File& file, const Json& primitive,
                                        std::size_t vertex_count) {
  std::vector<std::uint32_t> corners;
  if (!has_index(primitive, "indices")) {
    corners.resize(vertex_count);
    std::iota(corners.begin(), corners.end(), 0U);
    return corners;
  }
  const Json& accessor = file.accessor(primitive.at("indices"));
  require(has_index(accessor, "bufferView") && !holds_floats(accessor),
          "its indices are not unsigned integers");
  for (const double number : file.read_numbers(accessor, 1, count_of(accessor))) {
    corners.push_back(static_cast<std::uint32_t>(number));
    require(corners.back() < vertex_count, "it uses vertex {}, but has only {}", corners.back(),
            vertex_count);
  }
  return corners;
}

/// `joints` is null for a node that has no skin.
void add_primitive(Mesh& mesh, const File& file, const Json& primitive,
                   const Affine& node_transform, const JointMatrices* joints) {
  const Json& attributes = primitive.at("attributes");
  require(attributes.is_object(), "a primitive's attributes are not an object");
  const std::size_t mode = to_size(member(primitive, "mode"), kTriangleList);
  if (!attributes.contains("POSITION") || mode < kTriangleList) {
    return;
  }
  require(mode <= kTriangleFan, "glTF has no mode {}", mode);
  const Json& positions = file.accessor(attributes.at("POSITION"));
  require(positions.at("type") == "VEC3" && holds_floats(positions),
          "its positions are not three floats each");
  const std::size_t count = count_of(positions);
  const std::vector<double> points = file.read_numbers(positions, 3, count);
  const auto sets =
      joints != nullptr ? read_weight_sets(file, attributes, count) : std::vector<WeightSet>();
  const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
  std::vector<bool> mirrored(count, node_transform.mirrors());
  for (std::size_t i = 0; i < count; ++i) {
    // glTF moves a skinned vertex by its joints alone, and ignores the transform of its own node.
    // A primitive that has no weights is rigid, as it is in three.js.
    const Affine transform = sets.empty() ? node_transform : skin_transform(sets, i, *joints);
    if (!sets.empty()) {
      mirrored[i] = transform.mirrors();
    }
    mesh.vertices.push_back(transform.apply({points[3 * i], points[3 * i + 1], points[3 * i + 2]}));
  }

  const std::vector<std::uint32_t> corners = read_corners(file, primitive, count);
  require(mode != kTriangleList || corners.size() % 3 == 0,
          "its indices are not three to a triangle");
  for (std::size_t i = 2; i < corners.size(); i += mode == kTriangleList ? 3 : 1) {
    const std::uint32_t first = corners[mode == kTriangleFan ? 0 : i - 2];
    // Every other triangle of a strip is wound the other way, and so is each mirrored triangle.
    const bool is_flipped = (mode == kTriangleStrip && i % 2 == 1) != mirrored[first];
    mesh.triangles.push_back({base + first, base + corners[is_flipped ? i : i - 1],
                              base + corners[is_flipped ? i - 1 : i]});
  }
}

Affine local_transform(const Json& node) {
  if (const std::vector<double> matrix = numbers_in(node, "matrix"); !matrix.empty()) {
    return Affine::from_matrix(matrix);
  }
  return Affine::from_parts(numbers_in(node, "scale", {1, 1, 1}),
                            numbers_in(node, "rotation", {0, 0, 0, 1}),
                            numbers_in(node, "translation", {0, 0, 0}));
}

/// Counts the triangles before any is built, since each of many nodes may use one large mesh.
std::uint64_t count_triangles(const File& file) {
  std::vector<std::uint64_t> mesh_counts;
  for (const Json& mesh : file["meshes"]) {
    std::uint64_t& count = mesh_counts.emplace_back();
    for (const Json& primitive : member(mesh, "primitives")) {
      const auto size_of = [&](const Json& owner, const std::string& key) -> std::size_t {
        return has_index(owner, key) ? count_of(file.accessor(owner.at(key))) : 0;
      };
      const std::size_t corners = std::max({std::size_t{3}, size_of(primitive, "indices"),
                                            size_of(primitive.at("attributes"), "POSITION")});
      count += to_size(member(primitive, "mode")) > kTriangleList ? corners : corners / 3;
    }
  }
  std::uint64_t count = 0;
  for (const Json& node : file["nodes"]) {
    if (has_index(node, "mesh") && to_size(node.at("mesh")) < mesh_counts.size()) {
      count += std::min<std::uint64_t>(mesh_counts[to_size(node.at("mesh"))], UINT32_MAX);
    }
  }
  return count;
}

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

/// Builds one mesh from the scene. It sets `place` to the node that is being read, for errors.
Mesh flatten_scene(const File& file, std::string& place) {
  const auto enter_node = [&](std::size_t index) -> const Json& {
    const Json& node = file.item("nodes", index, "node");
    const Json& name = member(node, "name");
    place =
        "node " + (name.is_string() && !name.get<std::string>().empty() ? name.dump()
                                                                        : std::to_string(index));
    return node;
  };
  std::vector<std::pair<std::size_t, Affine>> queue;  // A node, and its parent's transform.
  for (const Json& root : root_nodes(file)) {
    queue.emplace_back(to_size(root, SIZE_MAX), Affine());
  }
  // All transforms come before any mesh, since a skin's joints may be anywhere in the scene.
  WorldTransforms world;
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [index, parent] = queue[next];
    const Json& node = enter_node(index);
    require(world.emplace(index, parent.after(local_transform(node))).second,
            "it is its own ancestor, or has two parents");
    for (const Json& child : member(node, "children")) {
      queue.emplace_back(to_size(child, SIZE_MAX), world.at(index));
    }
  }
  Mesh mesh;
  std::map<std::size_t, JointMatrices> skins;
  for (const auto& [index, parent] : queue) {
    const Json& node = enter_node(index);
    if (!has_index(node, "mesh")) {
      continue;
    }
    JointMatrices* joints = has_index(node, "skin") ? &skins[to_size(node.at("skin"))] : nullptr;
    if (joints != nullptr && joints->empty()) {
      *joints = joint_matrices(file, file.item("skins", node.at("skin"), "skin"), world);
    }
    const Json& source = file.item("meshes", node.at("mesh"), "mesh");
    for (const double weight :
         numbers_in(member(node, "weights").empty() ? source : node, "weights")) {
      require(weight == 0, "it is morphed; apply its shape keys before exporting");
    }
    for (const Json& primitive : member(source, "primitives")) {
      add_primitive(mesh, file, primitive, world.at(index), joints);
    }
  }
  return mesh;
}

}  // namespace
}  // namespace gltf

Mesh read_gltf(const std::string& bytes, const Path& path, const ReadFile& read) {
  Problem problem{.file = to_string(path)};
  try {
    const gltf::File file(bytes, path, read);
    require_within(Limit::kTriangles, gltf::count_triangles(file), "the number of its triangles",
                   problem.file);
    return gltf::flatten_scene(file, problem.field);
  } catch (const std::invalid_argument& error) {
    problem.message = error.what();
  } catch (const gltf::Json::exception& error) {
    const std::string cause = error.what();  // It starts with an id in brackets.
    problem.message = "it cannot be read as glTF 2.0:" + cause.substr(cause.find(']') + 1);
  }
  throw FileError(problem);
}

}  // namespace projsim
