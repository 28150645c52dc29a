#include "sim/runtime/ranges.h"

namespace projsim {
namespace {

using namespace ranges;

bool is_valid(const Box& box) {
  return is_size(box.half_size.x) && is_size(box.half_size.y) && is_size(box.half_size.z);
}
bool is_valid(const Sphere& sphere) { return is_size(sphere.radius); }
bool is_valid(const Plane& plane) { return is_unit(plane.normal); }
bool is_valid(const Capsule& capsule) {
  return is_size(capsule.radius) &&
         between(capsule.half_length, {}, limits::kCoordinate - capsule.radius);
}
bool is_valid(const std::shared_ptr<const Mesh>& mesh) {
  return mesh && !mesh->triangles.empty() &&
         std::all_of(mesh->vertices.begin(), mesh->vertices.end(),
                     [](const Vec3& vertex) { return within(vertex, limits::kCoordinate); }) &&
         std::all_of(mesh->triangles.begin(), mesh->triangles.end(), [&](const auto& corners) {
           return is_in(*std::max_element(corners.begin(), corners.end()), mesh->vertices);
         });
}

bool is_valid(const std::shared_ptr<const Voxels>& voxels) {
  if (!voxels || !voxels->cells) {
    return false;
  }
  std::int64_t count = 1;
  for (const Axis axis : kAxes) {
    const std::int64_t first = voxels->first[axis];
    const std::int64_t size = voxels->size[axis];
    if (size < 1 ||
        std::max(-first, first + size) > limits::kCoordinate.raw >> Fixed::kFractionBits) {
      return false;
    }
    count *= size;
  }
  const auto is_box = [](const BlockBox& box) {
    return std::all_of(kAxes.begin(), kAxes.end(), [&](Axis axis) {
      return between(box.low[axis], Fixed::whole(-1), Fixed::whole(2)) &&
             between(box.high[axis], box.low[axis], Fixed::whole(2));
    });
  };
  const auto is_block = [&](const Block& block) {
    return std::all_of(block.boxes.begin(), block.boxes.end(), is_box) &&
           between(block.water, {}, Fixed::whole(1)) &&
           within(block.portal.value_or(Portal{}).exit.value_or(Vec3{}), limits::kCoordinate);
  };
  return count <= limits::kCells && count == std::ssize(*voxels->cells) &&
         is_in(*std::max_element(voxels->cells->begin(), voxels->cells->end()), voxels->palette) &&
         std::all_of(voxels->palette.begin(), voxels->palette.end(), is_block);
}

}  // namespace

bool is_valid_shape(const Shape& shape) {
  return std::visit([](const auto& kind) { return is_valid(kind); }, shape);
}

}  // namespace projsim
