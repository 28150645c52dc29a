// The numbers in a glTF file's buffers. The library checks no offset against them, so these do,
// and throw `std::invalid_argument`.
#pragma once

#include <fmt/format.h>
#include <tiny_gltf.h>

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "io/assets/affine.h"

namespace projsim {

template <class T>
const T& item_of(const std::vector<T>& list, int index, std::string_view noun) {
  if (index < 0 || index >= std::ssize(list)) {
    throw std::invalid_argument(fmt::format("there is no {} {}", noun, index));
  }
  return list[static_cast<std::size_t>(index)];
}

std::vector<std::array<double, 3>> read_positions(const tinygltf::Model& model, int accessor);
std::vector<std::uint32_t> read_indices(const tinygltf::Model& model, int accessor);

/// Each of these two reads four numbers for each vertex.
std::vector<std::uint32_t> read_joints(const tinygltf::Model& model, int accessor);
/// Floats and normalised integers come out on the same scale.
std::vector<Affine::Weight> read_weights(const tinygltf::Model& model, int accessor);

/// Reads the first `joint_count` matrices, each column by column.
std::vector<std::array<double, 16>> read_inverse_binds(const tinygltf::Model& model, int accessor,
                                                       std::size_t joint_count);

}  // namespace projsim
