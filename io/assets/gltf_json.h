#pragma once

#include <cstddef>
#include <deque>
#include <string>

namespace projsim {

/// A .gltf or .glb file, respelled so that tinygltf reads it as the specification means it.
struct PlainGltf {
  std::string bytes;
  /// Of the buffers that are files of their own, in order. A file may be longer than its buffer.
  std::deque<std::size_t> lengths{};
};

/// Throws `FileError`, for the file `name`, or `std::invalid_argument`.
PlainGltf to_plain_gltf(const std::string& bytes, const std::string& name);

}  // namespace projsim
