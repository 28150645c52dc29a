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

}  // namespace projsim
