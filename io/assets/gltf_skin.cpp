#include "io/assets/gltf_skin.h"

#include <algorithm>

#include "io/assets/gltf_accessor.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kJointsInASet = 4;

/// Exporters invert a matrix in single precision, so its last row may be only near (0, 0, 0, 1).
std::optional<Affine> to_inverse_bind(std::array<double, 16> numbers) {
  for (const std::size_t i : {3U, 7U, 11U}) {
    numbers[i] = -0.001 < numbers[i] && numbers[i] < 0.001 ? 0 : numbers[i];
  }
  numbers[15] = 0.999 < numbers[15] && numbers[15] < 1.001 ? 1 : numbers[15];
  return Affine::from_matrix(numbers);
}

const Affine& matrix_of(std::uint32_t joint, const JointMatrices& matrices) {
  if (joint >= matrices.size()) {
    throw std::invalid_argument(fmt::format("a vertex uses joint {}, but its skin has only {}",
                                            joint, counted(matrices.size(), "joint")));
  }
  if (!matrices[joint]) {
    throw std::invalid_argument(
        fmt::format("the inverse bind matrix of joint {} is malformed or out of range", joint));
  }
  return *matrices[joint];
}

}  // namespace

JointMatrices joint_matrices(const tinygltf::Model& model, const tinygltf::Skin& skin,
                             const std::map<int, Affine>& world) {
  if (skin.joints.empty()) {
    throw std::invalid_argument("its skin has no list of joints");
  }
  // With no accessor, each inverse bind matrix is the identity.
  std::vector<std::array<double, 16>> inverse_binds;
  if (skin.inverseBindMatrices != -1) {
    inverse_binds = read_inverse_binds(model, skin.inverseBindMatrices, skin.joints.size());
  }
  JointMatrices matrices;
  for (std::size_t i = 0; i < skin.joints.size(); ++i) {
    const auto joint = world.find(skin.joints[i]);
    if (joint == world.end()) {
      throw std::invalid_argument(fmt::format(
          "joint {} of its skin is node {}, which is not in the scene", i, skin.joints[i]));
    }
    const auto inverse_bind = inverse_binds.empty() ? Affine() : to_inverse_bind(inverse_binds[i]);
    matrices.push_back(inverse_bind ? joint->second.after(*inverse_bind) : std::nullopt);
  }
  return matrices;
}

VertexWeights::VertexWeights(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                             std::size_t vertex_count) {
  const auto& attributes = primitive.attributes;
  const auto count = static_cast<std::size_t>(
      std::count_if(attributes.begin(), attributes.end(), [](const auto& attribute) {
        return attribute.first.starts_with("JOINTS_") || attribute.first.starts_with("WEIGHTS_");
      }));
  const auto accessor_of = [&](std::string_view kind) {
    const std::string name = fmt::format("{}_{}", kind, sets_.size());
    const auto found = attributes.find(name);
    if (found == attributes.end()) {
      throw std::invalid_argument("it is skinned, but its mesh has no " + name);
    }
    const tinygltf::Accessor& accessor = item_of(model.accessors, found->second, "accessor");
    if (accessor.type != TINYGLTF_TYPE_VEC4 || accessor.count != vertex_count) {
      throw std::invalid_argument(
          fmt::format("its {} does not have four numbers for each vertex", name));
    }
    return found->second;
  };
  while (2 * sets_.size() < count) {
    sets_.push_back(
        {read_joints(model, accessor_of("JOINTS")), read_weights(model, accessor_of("WEIGHTS"))});
  }
}

Affine VertexWeights::transform_of(std::size_t vertex, const JointMatrices& matrices) const {
  const std::size_t first = vertex * kJointsInASet;
  std::vector<Affine::Weighted> terms;
  for (const auto& [joints, weights] : sets_) {
    for (std::size_t i = first; i < first + kJointsInASet; ++i) {
      if (!weights[i].zero()) {
        terms.push_back({&matrix_of(joints[i], matrices), weights[i]});
      }
    }
  }
  // A vertex with no weight follows its first joint, as it does in three.js.
  return terms.empty() ? matrix_of(sets_.front().joints[first], matrices) : Affine::blend(terms);
}

}  // namespace projsim
