// Places the primitives of a glTF's nodes, and poses those that are skinned.
#include <algorithm>

#include "io/assets/gltf/primitive.h"
#include "io/assets/gltf/scene.h"
#include "io/file/limits.h"
#include "io/file/text.h"

namespace projsim::gltf {
namespace {

struct Joint {
  std::size_t node = 0;
  /// The joint's frame times its inverse bind matrix. This is empty if that product is malformed or
  /// out of range, which is an error only if a vertex uses the joint.
  std::optional<Affine> transform{};
};

/// Snaps the last row to (0, 0, 0, 1) if it is near, since exporters invert in single precision.
Affine to_inverse_bind(std::span<double> numbers) {
  for (const std::size_t i : {3U, 7U, 11U}) {
    numbers[i] = -0.001 < numbers[i] && numbers[i] < 0.001 ? 0 : numbers[i];
  }
  numbers[15] = 0.999 < numbers[15] && numbers[15] < 1.001 ? 1 : numbers[15];
  return Affine::from_matrix(numbers);
}

/// `outer` is applied after each joint's own transform.
std::vector<Joint> joints_of(const File& file, const Json& skin, const Affine& outer,
                             const std::vector<SceneNode>& nodes,
                             const std::vector<std::optional<std::size_t>>& by_file_index) {
  const Json& listed = member(skin, "joints");
  require(listed.is_array() && !listed.empty() &&
              std::all_of(listed.begin(), listed.end(),
                          [](const Json& joint) { return joint.is_number(); }),
          "its skin has no list of joints");
  std::vector<double> inverse_binds;  // If there are none, each is the identity.
  if (has_index(skin, "inverseBindMatrices")) {
    const Json& accessor = file.accessor(skin.at("inverseBindMatrices"));
    require(accessor.at("type") == "MAT4" && type_of(accessor) == kFloat &&
                count_of(accessor) >= listed.size(),
            "its skin does not have an inverse bind matrix of sixteen floats for each joint");
    inverse_binds = file.read(accessor, 16, listed.size()).stored;
  }
  std::vector<Joint> joints;
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const std::size_t index = to_size(listed[i]);
    require(index < by_file_index.size() && by_file_index[index],
            "joint {} of its skin is node {}, which is not in the scene", i, index);
    Joint& joint = joints.emplace_back(Joint{*by_file_index[index]});
    try {
      joint.transform = outer.after(nodes[joint.node].frame.after(
          inverse_binds.empty() ? Affine() : to_inverse_bind({&inverse_binds[16 * i], 16})));
    } catch (const std::invalid_argument&) {
      joint.transform.reset();
    }
  }
  return joints;
}

/// Returns the weighted mean of the transforms of a vertex's joints, and the heaviest joint's node.
std::pair<Affine, std::size_t> skin_vertex(const std::vector<WeightSet>& sets, std::size_t vertex,
                                           const std::vector<Joint>& joints) {
  const auto joint_of = [&](double number) -> const Joint& {
    if (const bool is_known = 0 <= number && number < static_cast<double>(joints.size());
        !is_known) {
      refuse("a vertex uses joint {}, but its skin has only {}", number,
             counted(joints.size(), "joint"));
    }
    const Joint& joint = joints[static_cast<std::size_t>(number)];
    require(joint.transform.has_value(),
            "the inverse bind matrix of joint {} is malformed or out of range", number);
    return joint;
  };
  std::vector<Affine::Weighted> terms;
  // A vertex with no weight follows its first joint, as it does in three.js.
  std::pair heaviest(Affine::Weight(), sets.front().joints[4 * vertex]);
  for (const auto& [numbers, weights] : sets) {
    for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
      if (!weights[i].zero()) {
        terms.push_back({&*joint_of(numbers[i]).transform, weights[i]});
        heaviest = weights[i] > heaviest.first ? std::pair(weights[i], numbers[i]) : heaviest;
      }
    }
  }
  const Joint& mover = joint_of(heaviest.second);
  return {terms.empty() ? *mover.transform : Affine::blend(terms), mover.node};
}

/// A primitive that has no weights is moved by `rigid` alone, as it is in three.js.
void add_primitive(SceneMesh& made, const Primitive& primitive, const Placement& rigid,
                   const std::vector<Joint>& joints, std::vector<std::size_t>* movers) {
  Mesh& mesh = made.mesh;
  const auto base = static_cast<std::uint32_t>(mesh.vertices.size());
  std::vector<bool> mirrored(primitive.vertices.size(), rigid.transform.mirrors());
  for (std::size_t i = 0; i < primitive.vertices.size(); ++i) {
    std::size_t mover = rigid.node;
    if (primitive.weight_sets.empty()) {
      mesh.vertices.push_back(rigid.transform.apply(primitive.vertices[i]));
    } else {
      const auto [transform, joint] = skin_vertex(primitive.weight_sets, i, joints);
      mesh.vertices.push_back(transform.apply(primitive.vertices[i]));
      mirrored[i] = transform.mirrors();
      mover = joint;
    }
    if (movers != nullptr) {
      movers->push_back(mover);
    }
  }
  for (const auto& [a, b, c] : primitive.triangles) {
    mesh.triangles.push_back(
        {base + a, base + (mirrored[a] ? c : b), base + (mirrored[a] ? b : c)});
  }
  made.paint(primitive.material);
}

}  // namespace

SceneMesh Scene::mesh_of(std::span<const Placement> placements) const {
  return mesh_of(placements, nullptr);
}

SceneMesh Scene::mesh_of(std::span<const Placement> placements,
                         std::vector<std::size_t>* movers) const {
  // Each geometry is read once, and kept until its last placement.
  std::map<std::size_t, std::pair<std::size_t, std::vector<Primitive>>> geometries;
  std::uint64_t triangles = 0;
  for (const Placement& placement : placements) {
    ++geometries[nodes[placement.node].geometry].first;
    triangles += nodes[placement.node].triangles;
    require_within(Limit::kTriangles, triangles, "the number of triangles", name_);
  }
  SceneMesh made;
  made.mesh.triangles.reserve(static_cast<std::size_t>(triangles));
  guarded([&] {
    for (const auto& [index, transform] : placements) {
      enter_node(file_indices_[index]);
      const Json& written = (*file_)["nodes"][file_indices_[index]];
      const bool is_skinned = has_index(written, "skin");
      const std::vector<Joint> joints =
          is_skinned ? joints_of(*file_, file_->item("skins", written.at("skin"), "skin"),
                                 transform, nodes, by_file_index_)
                     : std::vector<Joint>();
      auto& [uses_left, primitives] = geometries[nodes[index].geometry];
      if (primitives.empty()) {
        primitives = read_primitives(*file_, written);
      }
      const Placement rigid{index, is_skinned ? transform.after(nodes[index].frame) : transform};
      for (const Primitive& primitive : primitives) {
        add_primitive(made, primitive, rigid, joints, movers);
        require_within(Limit::kTriangles, made.mesh.triangles.size(), "the number of triangles",
                       name_);
      }
      if (--uses_left == 0) {
        primitives.clear();
      }
    }
  });
  made.mesh.vertices.shrink_to_fit();
  return made;
}

}  // namespace projsim::gltf
