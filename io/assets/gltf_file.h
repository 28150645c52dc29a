// The JSON and the buffers of a .gltf or .glb file. For a bad file, each function throws
// `std::invalid_argument` or `nlohmann::json::exception`.
#pragma once

#include <google/protobuf/wrappers.pb.h>

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/assets/require.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/message/format.h"

namespace projsim::gltf {

using Json = nlohmann::json;

/// The values of an accessor's componentType that meshes use.
inline constexpr std::size_t kUnsignedByte = 5121;
inline constexpr std::size_t kUnsignedShort = 5123;
inline constexpr std::size_t kUnsignedInt = 5125;
inline constexpr std::size_t kFloat = 5126;

/// A member of an object. One that is missing is null, which also serves as an empty list.
inline const Json& member(const Json& object, const std::string& key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found != object.end() ? *found : kNull;
}

/// Whether an object has the index `key`. Some exporters write -1 for none.
inline bool has_index(const Json& object, const std::string& key) {
  return !member(object, key).is_null() && member(object, key).get<double>() != -1;
}

/// Reads an index, count or offset, which may be written as 36.0. Null gives `fallback`.
inline std::size_t to_size(const Json& number, std::size_t fallback = 0) {
  if (number.is_null()) {
    return fallback;
  }
  const auto value = number.get<double>();
  require(0 <= value && value <= UINT32_MAX && value == std::floor(value),
          "{} is not an index, a count or an offset", value);
  return static_cast<std::size_t>(value);
}

class File {
 public:
  File(std::string_view bytes, const Path& path, const ReadFile& read) {
    std::string_view text = bytes;
    std::string_view binary_chunk;
    if (bytes.starts_with("glTF")) {
      constexpr std::size_t kHeaderSize = 12;
      bytes.remove_prefix(std::min(kHeaderSize, bytes.size()));
      text = take_chunk(bytes);
      binary_chunk = bytes.size() >= 8 && bytes.substr(4, 3) == "BIN" ? take_chunk(bytes) : "";
    }
    require_within(Limit::kNesting, outline_of(text, Format::kJson).depth,
                   "the depth of its brackets", to_string(path));
    root_ = Json::parse(text);
    refuse_unsupported();
    for (const Json& buffer : member(root_, "buffers")) {
      const std::string uri = buffer.value("uri", "");
      // Only the first buffer may be the binary chunk.
      buffers_.push_back(uri.empty() ? std::string(buffers_.empty() ? binary_chunk : "")
                                     : read_uri(uri, path.parent_path(), read));
      const std::size_t length = to_size(buffer.at("byteLength"));
      require(buffers_.back().size() >= length, "buffer {} is cut short", buffers_.size() - 1);
      buffers_.back().resize(length);
    }
  }

  /// One of the file's top-level members, such as "nodes".
  const Json& operator[](const std::string& key) const { return member(root_, key); }

  /// An item of a top-level list. `noun` names it in the error if there is no such item.
  const Json& item(const std::string& list, const Json& index, std::string_view noun) const {
    const Json& items = member(root_, list);
    require(to_size(index, SIZE_MAX) < items.size(), "there is no {} {}", noun, index.dump());
    return items.at(to_size(index));
  }
  const Json& accessor(const Json& index) const { return item("accessors", index, "accessor"); }

  /// Reads the first `count` elements of an accessor, of `width` numbers each, and applies any
  /// sparse values. A double holds each kind of component exactly.
  std::vector<double> read_numbers(const Json& accessor, std::size_t width,
                                   std::size_t count) const {
    const std::size_t type = to_size(accessor.at("componentType"));
    // An accessor with no view is all zeros. The limit on triangles has bounded its count.
    std::vector<double> numbers = has_index(accessor, "bufferView")
                                      ? read_view(accessor, type, width, count)
                                      : std::vector<double>(count * width);
    if (const Json& sparse = member(accessor, "sparse"); !sparse.is_null()) {
      const std::size_t changes = to_size(sparse.at("count"));
      const std::size_t index_type = to_size(sparse.at("indices").at("componentType"));
      const std::vector<double> elements = read_view(sparse.at("indices"), index_type, 1, changes);
      const std::vector<double> values = read_view(sparse.at("values"), type, width, changes);
      for (std::size_t i = 0; i < values.size(); ++i) {
        require(index_type != kFloat && elements[i / width] < static_cast<double>(count),
                "a sparse accessor changes an element that it does not have");
        numbers[static_cast<std::size_t>(elements[i / width]) * width + i % width] = values[i];
      }
    }
    return numbers;
  }

 private:
  static std::uint32_t little_endian(std::string_view bytes) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
    }
    return value;
  }

  /// Removes one chunk of a .glb from `rest`, and returns its data. A chunk starts with four bytes
  /// for its length and four for its type.
  static std::string_view take_chunk(std::string_view& rest) {
    const std::size_t length = little_endian(rest.substr(0, 4));
    require(rest.size() >= 8 && length <= rest.size() - 8, "it is cut short");
    const std::string_view data = rest.substr(8, length);
    rest.remove_prefix(8 + length);
    return data;
  }

  /// Returns the bytes in a data URI, or reads the file that a URI names.
  static std::string read_uri(std::string_view uri, const Path& folder, const ReadFile& read) {
    if (uri.starts_with("data:")) {
      google::protobuf::BytesValue bytes;  // Its JSON form is a string of base64.
      const auto failure = parse(quote(uri.substr(uri.find(',') + 1)), Format::kJson, bytes);
      require(!failure, "a buffer's data is not base64");
      return std::string(bytes.value());
    }
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
      const auto escaped =
          uri[i] == '%' ? parse_integer<std::uint8_t>(uri.substr(i + 1, 2), 16) : std::nullopt;
      name += escaped ? static_cast<char>(*escaped) : uri[i];
      i += escaped ? 2U : 0U;
    }
    try {
      return read(folder / path_from_text(name));
    } catch (const FileError& error) {
      refuse("buffer {}: {}", quote(name), error.problems().front().message);
    }
  }

  /// Refuses another version of glTF, and any extension that would change the geometry.
  void refuse_unsupported() const {
    const auto require_harmless = [](bool is_harmless, const std::string& name) {
      require(is_harmless, "it needs the extension {}; export it without compression or instancing",
              name);
    };
    for (const Json& extension : member(root_, "extensionsRequired")) {
      const auto name = extension.get<std::string>();
      require_harmless(matches_pattern("*material*", name) || matches_pattern("*texture*", name) ||
                           matches_pattern("*lights*", name),
                       name);
    }
    for (const Json& extension : member(root_, "extensionsUsed")) {
      require_harmless(extension != "EXT_mesh_gpu_instancing", "EXT_mesh_gpu_instancing");
    }
    const Json& asset = root_.at("asset");
    require(
        asset.value("version", "").starts_with("2.") && asset.value("minVersion", "2.0") == "2.0",
        "it needs a version of glTF other than 2.0");
  }

  /// `source` has a bufferView and a byteOffset, and `type` is its componentType.
  std::vector<double> read_view(const Json& source, std::size_t type, std::size_t width,
                                std::size_t count) const {
    require(
        type == kUnsignedByte || type == kUnsignedShort || type == kUnsignedInt || type == kFloat,
        "an accessor does not hold floats or unsigned integers");
    const Json& view = item("bufferViews", source.at("bufferView"), "buffer view");
    item("buffers", view.at("buffer"), "buffer");  // This throws if there is no such buffer.
    const std::string_view buffer = buffers_.at(to_size(view.at("buffer")));
    // Sizes are below 2^32, so no sum or product of them here overflows 64 bits.
    const std::uint64_t view_start = to_size(member(view, "byteOffset"));
    const std::uint64_t view_end = view_start + to_size(view.at("byteLength"));
    const std::uint64_t start = view_start + to_size(member(source, "byteOffset"));
    const std::size_t size = type == kUnsignedByte ? 1 : type == kUnsignedShort ? 2 : 4;
    const std::size_t given_stride = to_size(member(view, "byteStride"));
    const std::uint64_t stride = given_stride != 0 ? given_stride : width * size;
    require(stride >= width * size, "a buffer view's stride is less than the size of an element");
    require(view_end <= buffer.size() && start + width * size <= view_end &&
                count <= (view_end - start - width * size) / stride + 1,
            "an accessor runs past the end of buffer view {}", source.at("bufferView").dump());
    std::vector<double> numbers(count * width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      const auto offset = static_cast<std::size_t>(start + i / width * stride + i % width * size);
      const std::uint32_t bits = little_endian(buffer.substr(offset, size));
      numbers[i] = type == kFloat ? static_cast<double>(std::bit_cast<float>(bits)) : bits;
    }
    return numbers;
  }

  Json root_;
  std::vector<std::string> buffers_;
};

}  // namespace projsim::gltf
