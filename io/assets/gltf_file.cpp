#include "io/assets/gltf_file.h"

#include <fmt/format.h>
#include <google/protobuf/wrappers.pb.h>

#include <bit>
#include <cmath>
#include <stdexcept>

#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/message/format.h"

namespace projsim::gltf {
namespace {

std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    value |= std::uint32_t{static_cast<std::uint8_t>(bytes[i])} << (8 * i);
  }
  return value;
}

/// Removes one chunk of a .glb from `rest`, and returns its data. A chunk starts with four bytes
/// for its length and four for its type.
std::string_view take_chunk(std::string_view& rest) {
  const std::size_t length = little_endian(rest.substr(0, 4));
  if (rest.size() < 8 || length > rest.size() - 8) {
    throw std::invalid_argument("it is cut short");
  }
  const std::string_view data = rest.substr(8, length);
  rest.remove_prefix(8 + length);
  return data;
}

void refuse_unsupported(const Json& root) {
  const auto refuse = [](const std::string& name) {
    throw std::invalid_argument("it needs the extension " + name +
                                "; export it without compression or instancing");
  };
  for (const Json& extension : member(root, "extensionsRequired")) {
    const auto name = extension.get<std::string>();
    if (!fits_pattern("*material*", name) && !fits_pattern("*texture*", name) &&
        !fits_pattern("*lights*", name)) {
      refuse(name);
    }
  }
  for (const Json& extension : member(root, "extensionsUsed")) {
    if (extension == "EXT_mesh_gpu_instancing") {
      refuse(extension.get<std::string>());
    }
  }
  const Json& asset = root.at("asset");
  if (!asset.value("version", "").starts_with("2.") || asset.value("minVersion", "2.0") != "2.0") {
    throw std::invalid_argument("it needs a version of glTF other than 2.0");
  }
}

/// Returns the bytes in a data URI, or reads the file that a URI names.
std::string read_uri(std::string_view uri, const Path& folder, const ReadFile& read) {
  if (uri.starts_with("data:")) {
    google::protobuf::BytesValue bytes;  // Its JSON form is a string of base64.
    if (parse(quote(uri.substr(uri.find(',') + 1)), Format::kJson, bytes)) {
      throw std::invalid_argument("a buffer's data is not base64");
    }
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
    return read(folder / written_path(name));
  } catch (const FileError& error) {
    throw std::invalid_argument(
        fmt::format("buffer {}: {}", quote(name), error.problems().front().message));
  }
}

}  // namespace

const Json& member(const Json& object, const std::string& key) {
  static const Json kNull;
  const auto found = object.find(key);
  return found != object.end() ? *found : kNull;
}

bool has_index(const Json& object, const std::string& key) {
  return !member(object, key).is_null() && member(object, key).get<double>() != -1;
}

std::size_t to_size(const Json& number, std::size_t fallback) {
  if (number.is_null()) {
    return fallback;
  }
  const auto value = number.get<double>();
  if (value < 0 || value > UINT32_MAX || value != std::floor(value)) {
    throw std::invalid_argument(fmt::format("{} is not an index, a count or an offset", value));
  }
  return static_cast<std::size_t>(value);
}

File::File(const std::string& bytes, const Path& path, const ReadFile& read) {
  std::string_view text = bytes;
  std::string_view binary_chunk;
  if (bytes.starts_with("glTF")) {
    constexpr std::size_t kHeaderSize = 12;
    std::string_view rest = text.substr(std::min(kHeaderSize, text.size()));
    text = take_chunk(rest);
    binary_chunk = rest.size() >= 8 && rest.substr(4).starts_with("BIN") ? take_chunk(rest) : "";
  }
  require_within(Limit::kNesting, outline_of(text, Format::kJson).depth,
                 "the depth of its brackets", to_string(path));
  root_ = Json::parse(text);
  refuse_unsupported(root_);
  for (const Json& buffer : member(root_, "buffers")) {
    const std::string uri = buffer.value("uri", "");
    // Only the first buffer may be the binary chunk.
    buffers_.push_back(uri.empty() ? std::string(buffers_.empty() ? binary_chunk : "")
                                   : read_uri(uri, path.parent_path(), read));
    const std::size_t length = to_size(buffer.at("byteLength"));
    if (buffers_.back().size() < length) {
      throw std::invalid_argument(fmt::format("buffer {} is cut short", buffers_.size() - 1));
    }
    buffers_.back().resize(length);
  }
}

const Json& File::item(const std::string& list, const Json& index, std::string_view noun) const {
  const Json& items = member(root_, list);
  if (to_size(index, SIZE_MAX) >= items.size()) {
    throw std::invalid_argument(fmt::format("there is no {} {}", noun, index.dump()));
  }
  return items.at(to_size(index));
}

std::vector<double> File::read_view(const Json& source, std::size_t component_type,
                                    std::size_t width, std::size_t count) const {
  if (component_type != kUnsignedByte && component_type != kUnsignedShort &&
      component_type != kUnsignedInt && component_type != kFloat) {
    throw std::invalid_argument("an accessor does not hold floats or unsigned integers");
  }
  const Json& view = item("bufferViews", source.at("bufferView"), "buffer view");
  item("buffers", view.at("buffer"), "buffer");
  const std::string_view buffer = buffers_.at(to_size(view.at("buffer")));
  // Sizes are below 2^32, so no sum or product of them here overflows 64 bits.
  const std::uint64_t view_start = to_size(member(view, "byteOffset"));
  const std::uint64_t view_end = view_start + to_size(view.at("byteLength"));
  const std::uint64_t start = view_start + to_size(member(source, "byteOffset"));
  const std::size_t size = component_type == kUnsignedByte    ? 1
                           : component_type == kUnsignedShort ? 2
                                                              : 4;
  const std::size_t given_stride = to_size(member(view, "byteStride"));
  const std::uint64_t stride = given_stride != 0 ? given_stride : width * size;
  if (stride < width * size) {
    throw std::invalid_argument("a buffer view's stride is less than the size of an element");
  }
  if (view_end > buffer.size() || start + width * size > view_end ||
      count > (view_end - start - width * size) / stride + 1) {
    throw std::invalid_argument("an accessor runs past the end of buffer view " +
                                source.at("bufferView").dump());
  }
  std::vector<double> numbers(count * width);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto offset = static_cast<std::size_t>(start + i / width * stride + i % width * size);
    const std::uint32_t bits = little_endian(buffer.substr(offset, size));
    numbers[i] = component_type == kFloat ? static_cast<double>(std::bit_cast<float>(bits)) : bits;
  }
  return numbers;
}

std::vector<double> File::read_numbers(const Json& accessor, std::size_t width,
                                       std::size_t count) const {
  const std::size_t component_type = to_size(accessor.at("componentType"));
  // An accessor with no view is all zeros. The limit on triangles has bounded its count.
  std::vector<double> numbers = has_index(accessor, "bufferView")
                                    ? read_view(accessor, component_type, width, count)
                                    : std::vector<double>(count * width);
  if (const Json& sparse = member(accessor, "sparse"); !sparse.is_null()) {
    const std::size_t changes = to_size(sparse.at("count"));
    const Json& indices = sparse.at("indices");
    const std::size_t index_type = to_size(indices.at("componentType"));
    const std::vector<double> elements = read_view(indices, index_type, 1, changes);
    const std::vector<double> values =
        read_view(sparse.at("values"), component_type, width, changes);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (index_type == kFloat || elements[i / width] >= static_cast<double>(count)) {
        throw std::invalid_argument("a sparse accessor changes an element that it does not have");
      }
      numbers[static_cast<std::size_t>(elements[i / width]) * width + i % width] = values[i];
    }
  }
  return numbers;
}

}  // namespace projsim::gltf
