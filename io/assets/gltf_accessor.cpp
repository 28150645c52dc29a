#include "io/assets/gltf_accessor.h"

#include <bit>

#include "io/message/numbers.h"

namespace projsim {
namespace {

struct Layout {
  int view = 0;
  std::size_t offset = 0;
  std::size_t count = 0;
  std::size_t parts = 1;      ///< In each element.
  std::size_t part_size = 4;  ///< Bytes.
};

/// The conversion is exact.
double float_from(std::uint32_t bits) { return static_cast<double>(std::bit_cast<float>(bits)); }

std::size_t index_size(int component_type, std::string_view noun = "indices") {
  switch (component_type) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
      return 1;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
      return 2;
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
      return 4;
    default:
      throw std::invalid_argument(fmt::format("its {} are not unsigned integers", noun));
  }
}

/// The bits of each part of each element.
std::vector<std::uint32_t> read_parts(const tinygltf::Model& model, const Layout& layout) {
  const tinygltf::BufferView& view = item_of(model.bufferViews, layout.view, "buffer view");
  const std::vector<unsigned char>& bytes = item_of(model.buffers, view.buffer, "buffer").data;
  const std::size_t size = layout.parts * layout.part_size;
  const std::size_t stride = view.byteStride != 0 ? view.byteStride : size;
  if (view.byteOffset > bytes.size() || view.byteLength > bytes.size() - view.byteOffset ||
      layout.offset > view.byteLength || size > view.byteLength - layout.offset ||
      layout.count > (view.byteLength - layout.offset - size) / stride + 1) {
    throw std::invalid_argument(
        fmt::format("an accessor runs past the end of buffer view {}", layout.view));
  }
  std::vector<std::uint32_t> parts(layout.count * layout.parts);
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::size_t start = view.byteOffset + layout.offset + i / layout.parts * stride +
                              i % layout.parts * layout.part_size;
    for (std::size_t byte = 0; byte < layout.part_size; ++byte) {
      parts[i] |= std::uint32_t{bytes[start + byte]} << (8 * byte);
    }
  }
  return parts;
}

/// With any sparse values in their places.
std::vector<std::uint32_t> read_accessor(const tinygltf::Model& model,
                                         const tinygltf::Accessor& accessor, std::size_t parts,
                                         std::size_t part_size) {
  // With no view it is all zeros. The limit on triangles has bounded its count.
  std::vector<std::uint32_t> values =
      accessor.bufferView < 0 ? std::vector<std::uint32_t>(accessor.count * parts)
                              : read_parts(model, {accessor.bufferView, accessor.byteOffset,
                                                   accessor.count, parts, part_size});
  if (!accessor.sparse.isSparse) {
    return values;
  }
  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  const auto places = read_parts(
      model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count,
              1, index_size(sparse.indices.componentType)});
  const auto changes = read_parts(
      model, {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count,
              parts, part_size});
  for (std::size_t i = 0; i < changes.size(); ++i) {
    if (places[i / parts] >= accessor.count) {
      throw std::invalid_argument("a sparse accessor changes an element that it does not have");
    }
    values[places[i / parts] * parts + i % parts] = changes[i];
  }
  return values;
}

}  // namespace

std::vector<std::array<double, 3>> read_positions(const tinygltf::Model& model, int accessor) {
  const tinygltf::Accessor& source = item_of(model.accessors, accessor, "accessor");
  if (source.type != TINYGLTF_TYPE_VEC3 || source.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT) {
    throw std::invalid_argument("its positions are not three floats each");
  }
  const std::vector<std::uint32_t> bits = read_accessor(model, source, 3, sizeof(float));
  std::vector<std::array<double, 3>> positions(source.count);
  for (std::size_t i = 0; i < bits.size(); ++i) {
    positions[i / 3][i % 3] = float_from(bits[i]);
  }
  return positions;
}

std::vector<std::uint32_t> read_indices(const tinygltf::Model& model, int accessor) {
  const tinygltf::Accessor& source = item_of(model.accessors, accessor, "accessor");
  return read_accessor(model, source, 1, index_size(source.componentType));
}

std::vector<std::uint32_t> read_joints(const tinygltf::Model& model, int accessor) {
  const tinygltf::Accessor& source = item_of(model.accessors, accessor, "accessor");
  return read_accessor(model, source, 4, index_size(source.componentType, "joints"));
}

std::vector<Affine::Weight> read_weights(const tinygltf::Model& model, int accessor) {
  const tinygltf::Accessor& source = item_of(model.accessors, accessor, "accessor");
  const bool is_float = source.componentType == TINYGLTF_COMPONENT_TYPE_FLOAT;
  const bool is_byte = source.componentType == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
  if (!is_float && !is_byte && source.componentType != TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT) {
    throw std::invalid_argument("its weights are not floats, unsigned bytes or unsigned shorts");
  }
  // A full weight is 1 as a float, 255 as a byte and 65535 as a short, which is 255 × 257.
  const Int<16> scale(std::int64_t{is_float ? 65535 : is_byte ? 257 : 1});
  const std::size_t size = is_float ? sizeof(float) : index_size(source.componentType);
  std::vector<Affine::Weight> weights;
  for (const std::uint32_t bits : read_accessor(model, source, 4, size)) {
    const double weight = is_float ? float_from(bits) : static_cast<double>(bits);
    if (weight < 0 || !is_within(weight, Fixed::whole(1'000'000))) {
      throw std::invalid_argument("a vertex's weight is negative, too large or not a number");
    }
    weights.push_back(to_integer<94>(weight, Unit::kFractionBits) * scale);
  }
  return weights;
}

std::vector<std::array<double, 16>> read_inverse_binds(const tinygltf::Model& model, int accessor,
                                                       std::size_t joint_count) {
  tinygltf::Accessor source = item_of(model.accessors, accessor, "accessor");
  if (source.type != TINYGLTF_TYPE_MAT4 || source.componentType != TINYGLTF_COMPONENT_TYPE_FLOAT ||
      source.count < joint_count) {
    throw std::invalid_argument(
        "its skin does not have an inverse bind matrix of sixteen floats for each joint");
  }
  source.count = joint_count;
  const std::vector<std::uint32_t> bits = read_accessor(model, source, 16, sizeof(float));
  std::vector<std::array<double, 16>> matrices(joint_count);
  for (std::size_t i = 0; i < bits.size(); ++i) {
    matrices[i / 16][i % 16] = float_from(bits[i]);
  }
  return matrices;
}

}  // namespace projsim
