// Poses a skinned glTF mesh by its joints. Each function throws `std::invalid_argument` for a
// damaged skin.
#pragma once

#include <tiny_gltf.h>

#include <map>
#include <optional>
#include <vector>

#include "io/assets/affine.h"

namespace projsim {

/// For each joint of a skin, its world transform times its inverse bind matrix. An entry is empty
/// if that product is malformed or out of range, which is an error only if a vertex uses the joint.
using JointMatrices = std::vector<std::optional<Affine>>;

/// `world` holds the world transform of each node of the scene, by the node's index.
JointMatrices joint_matrices(const tinygltf::Model& model, const tinygltf::Skin& skin,
                             const std::map<int, Affine>& world);

/// The joints and weights of a primitive's vertices, from all of its JOINTS_n and WEIGHTS_n.
class VertexWeights {
 public:
  VertexWeights() = default;
  VertexWeights(const tinygltf::Model& model, const tinygltf::Primitive& primitive,
                std::size_t vertex_count);

  /// Whether the primitive has no joints and no weights.
  bool empty() const { return sets_.empty(); }

  /// The mean of the matrices of a vertex's joints, by their weights.
  Affine transform_of(std::size_t vertex, const JointMatrices& matrices) const;

 private:
  /// Each list has four entries for each vertex.
  struct Set {
    std::vector<std::uint32_t> joints;
    std::vector<Affine::Weight> weights;
  };

  std::vector<Set> sets_;
};

}  // namespace projsim
