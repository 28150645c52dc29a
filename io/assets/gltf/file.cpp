#include "io/assets/gltf/file.h"

#include <google/protobuf/wrappers.pb.h>

#include <algorithm>
#include <bit>

#include "io/assets/gltf/compression.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/message/format.h"

namespace projsim::gltf {
namespace {

/// Removes one chunk of a .glb from `rest`, and returns its data. A chunk starts with four bytes
/// for its length and four for its type.
std::string_view take_chunk(std::string_view& rest) {
  const std::size_t length = little_endian(rest.substr(0, 4));
  require(rest.size() >= 8 && length <= rest.size() - 8, "the file is cut short");
  const std::string_view data = rest.substr(8, length);
  rest.remove_prefix(8 + length);
  return data;
}

/// Returns the bytes in a data URI, or reads the file that a URI names.
std::string read_uri(std::string_view uri, const Path& folder, const ReadFile& read) {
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
    std::string bytes = read(folder / path_from_text(name));
    require(!is_lfs_pointer(bytes), "buffer {} is a Git LFS pointer; fetch it with git lfs pull",
            quote(name));
    return bytes;
  } catch (const FileError& error) {
    refuse("buffer {}: {}", quote(name), error.problems().front().message);
  }
}

/// Whether an extension of a primitive, an accessor or a buffer view is read here, or only changes
/// how things look or what is known of them.
bool is_known_extension(const std::string& name) {
  const std::array patterns{"KHR_draco_mesh_compression",
                            "*_meshopt_compression",
                            "*material*",
                            "*texture*",
                            "*outline*",
                            "*edge_visibility",
                            "*features",
                            "*metadata",
                            "*ngon_encoding",
                            "*manifold",
                            "*splatting*"};
  return std::any_of(patterns.begin(), patterns.end(),
                     [&](const char* pattern) { return matches_pattern(pattern, name); });
}

constexpr std::string_view kOtherVersion =
    "the file needs a version of glTF other than 2.0; export it again as glTF 2.0";

}  // namespace

std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
  }
  return value;
}

void append_little_endian(std::string& bytes, std::size_t value, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    bytes += static_cast<char>(value >> (8 * i));
  }
}

void Numbers::normalise_as(const Json& accessor) {
  const std::size_t type = type_of(accessor);
  if (member(accessor, "normalized") != true || type == kFloat || type == kUnsignedInt) {
    return;
  }
  const double most = type == kByte           ? 127
                      : type == kUnsignedByte ? 255
                      : type == kShort        ? 32767
                                              : 65535;
  grid = {ratio(kPreciseOne, to_precise(most)), std::vector<Precise>(width)};
  for (double& number : stored) {
    number = std::max(number, -most);  // The lowest signed integer is -1 too.
  }
}

Precise Numbers::at(std::size_t element, std::size_t part) const {
  const double number = stored[element * width + part];
  return grid ? sum(grid->low[part], product(to_precise(number), grid->step)) : to_precise(number);
}

File::File(std::string bytes, const Path& path, const ReadFile& read) {
  std::string_view rest = contents_.emplace_back(std::move(bytes));
  std::string_view text = rest;
  std::string_view binary_chunk;
  if (rest.starts_with("glTF")) {
    constexpr std::size_t kHeaderSize = 12;
    require(rest.size() >= kHeaderSize, "the file is cut short");
    require(little_endian(rest.substr(4, 4)) != 1, kOtherVersion);
    rest.remove_prefix(kHeaderSize);
    text = take_chunk(rest);
    binary_chunk = rest.size() >= 8 && rest.substr(4, 3) == "BIN" ? take_chunk(rest) : "";
  }
  require_within(Limit::kNesting, outline_of(text, Format::kJson).depth,
                 "the nesting depth of the brackets", to_string(path));
  root_ = Json::parse(text);
  const Json& asset = root_.at("asset");
  const Json& version = member(asset, "version");
  require(version.is_string() && version.get<std::string>().starts_with("2.") &&
              asset.value("minVersion", "2.0") == "2.0",
          kOtherVersion);
  for (const Json& name : member(root_, "extensionsRequired")) {
    // This one moves the whole scene, from the root of the file.
    require(name != "CESIUM_RTC",
            "the file needs the extension CESIUM_RTC; export it without that");
    if (!is_known_extension(name.get<std::string>())) {
      unknown_extensions_.push_back(name.get<std::string>());
    }
  }
  for (const Json& buffer : member(root_, "buffers")) {
    if (member(meshopt_extension(buffer), "fallback") == true) {
      buffers_.emplace_back();
      continue;
    }
    // Only the first buffer may be the binary chunk. Another with no URI is a fallback.
    const std::string uri = buffer.value("uri", "");
    const std::string_view content =
        uri.empty() ? binary_chunk
                    : contents_.emplace_back(read_uri(uri, path.parent_path(), read));
    const std::size_t length =
        uri.empty() && !buffers_.empty() ? 0 : to_size(buffer.at("byteLength"));
    require(content.size() >= length, "buffer {} is cut short", buffers_.size());
    buffers_.push_back(content.substr(0, length));
  }
}

const Json& File::item(const std::string& list, const Json& index, std::string_view noun) const {
  const Json& items = member(root_, list);
  if (to_size(index, SIZE_MAX) >= items.size()) {
    refuse("there is no {} {}", noun, index.dump());
  }
  return items.at(to_size(index));
}

std::string File::material_of(const Json& primitive) const {
  const Json& materials = member(root_, "materials");
  const Json& index = member(primitive, "material");
  const bool exists =
      index.is_number() && index >= 0 && index < materials.size() && materials.is_array();
  return exists ? name_of(materials[index.get<std::size_t>()]) : "";
}

void File::require_known_extensions(const Json& object) const {
  for (const std::string& name : unknown_extensions_) {
    require(extension(object, name).is_null(),
            "its geometry needs the extension {}, which is not read; export it without that",
            printable(name));
  }
}

std::string_view File::stored_bytes(const Json& range) const {
  require_known_extensions(item("buffers", range.at("buffer"), "buffer"));
  const std::string_view buffer = buffers_.at(to_size(range.at("buffer")));
  const std::size_t start = to_size(member(range, "byteOffset"));
  const std::size_t length = to_size(range.at("byteLength"));
  require(start <= buffer.size() && length <= buffer.size() - start,
          "a buffer view runs past the end of buffer {}", to_size(range.at("buffer")));
  return buffer.substr(start, length);
}

std::string_view File::view(const Json& index) const {
  const Json& written = item("bufferViews", index, "buffer view");
  require_known_extensions(written);
  const Json& packed = meshopt_extension(written);
  if (packed.is_null()) {
    return stored_bytes(written);
  }
  if (!decoded_views_.contains(to_size(index))) {
    decoded_views_.emplace(to_size(index), decode_meshopt(packed, stored_bytes(packed)));
  }
  return decoded_views_.at(to_size(index));
}

// `source` has a bufferView and a byteOffset, and `type` is its componentType.
std::vector<double> File::read_view(const Json& source, std::size_t type, std::size_t width,
                                    std::size_t count) const {
  require(kByte <= type && type <= kFloat && type != kUnsignedInt - 1,
          "an accessor has the unknown component type {}", type);
  const Json& index = source.at("bufferView");
  const std::string_view bytes = view(index);
  // Sizes are below 2^32, so no sum or product of them here overflows 64 bits.
  const std::uint64_t start = to_size(member(source, "byteOffset"));
  const std::size_t size = type <= kUnsignedByte ? 1 : type <= kUnsignedShort ? 2 : 4;
  const std::size_t given_stride = to_size(member(item("bufferViews", index, ""), "byteStride"));
  const std::uint64_t stride = given_stride != 0 ? given_stride : width * size;
  require(stride >= width * size, "a buffer view's stride is less than the size of an element");
  require(count == 0 || (start + width * size <= bytes.size() &&
                         count <= (bytes.size() - start - width * size) / stride + 1),
          "an accessor runs past the end of buffer view {}", to_size(index));
  std::vector<double> numbers;
  numbers.reserve(count * width);
  for (std::size_t element = 0; element < count; ++element) {
    for (std::size_t part = 0; part < width; ++part) {
      const auto offset = static_cast<std::size_t>(start + element * stride + part * size);
      const std::uint32_t bits = little_endian(bytes.substr(offset, size));
      numbers.push_back(type == kFloat   ? static_cast<double>(std::bit_cast<float>(bits))
                        : type == kByte  ? static_cast<double>(static_cast<std::int8_t>(bits))
                        : type == kShort ? static_cast<double>(static_cast<std::int16_t>(bits))
                                         : static_cast<double>(bits));
    }
  }
  return numbers;
}

Numbers File::read(const Json& accessor, std::size_t width, std::size_t count) const {
  require_known_extensions(accessor);
  const std::size_t type = type_of(accessor);
  Numbers numbers{width, has_index(accessor, "bufferView") ? read_view(accessor, type, width, count)
                                                           : std::vector<double>(count * width)};
  if (const Json& sparse = member(accessor, "sparse"); !sparse.is_null()) {
    const Json& indices = sparse.at("indices");
    const std::vector<double> elements = read_view(indices, type_of(indices), 1, count_of(sparse));
    const std::vector<double> values = read_view(sparse.at("values"), type, width, elements.size());
    const bool has_whole_indices = holds_unsigned(indices);
    for (std::size_t i = 0; i < values.size(); ++i) {
      require(has_whole_indices && elements[i / width] < static_cast<double>(count),
              "a sparse accessor changes an element that it does not have");
      numbers.stored[static_cast<std::size_t>(elements[i / width]) * width + i % width] = values[i];
    }
  }
  numbers.normalise_as(accessor);
  return numbers;
}

}  // namespace projsim::gltf
