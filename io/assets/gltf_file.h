// The JSON and the buffers of a .gltf or .glb file. For a bad file, each function throws
// `std::invalid_argument` or `nlohmann::json::exception`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "io/file/files.h"

namespace projsim::gltf {

using Json = nlohmann::json;

/// The values of an accessor's componentType that meshes use.
inline constexpr std::size_t kUnsignedByte = 5121;
inline constexpr std::size_t kUnsignedShort = 5123;
inline constexpr std::size_t kUnsignedInt = 5125;
inline constexpr std::size_t kFloat = 5126;

/// A member of an object. One that is missing is null, which also serves as an empty list.
const Json& member(const Json& object, const std::string& key);

/// Whether an object has the index `key`. Some exporters write -1 for none.
bool has_index(const Json& object, const std::string& key);

/// Reads an index, count or offset, which may be written as 36.0. Null gives `fallback`.
std::size_t to_size(const Json& number, std::size_t fallback = 0);

class File {
 public:
  /// Refuses a file that needs an extension which would change its geometry.
  File(const std::string& bytes, const Path& path, const ReadFile& read);

  /// One of the file's top-level members, such as "nodes".
  const Json& operator[](const std::string& key) const { return member(root_, key); }

  /// An item of a top-level list. `noun` names it in the error if there is no such item.
  const Json& item(const std::string& list, const Json& index, std::string_view noun) const;
  const Json& accessor(const Json& index) const { return item("accessors", index, "accessor"); }

  /// Reads the first `count` elements of an accessor, of `width` numbers each, and applies any
  /// sparse values. A double holds each kind of component exactly.
  std::vector<double> read_numbers(const Json& accessor, std::size_t width,
                                   std::size_t count) const;

 private:
  /// `source` has a bufferView and a byteOffset.
  std::vector<double> read_view(const Json& source, std::size_t component_type, std::size_t width,
                                std::size_t count) const;

  Json root_;
  std::vector<std::string> buffers_;
};

}  // namespace projsim::gltf
