#include "sim/geometry/voxel_regions.h"

#include "sim/geometry/voxel_walk.h"

namespace projsim {
namespace {

std::optional<Unit> time_in_cell(const GridCell& cell, const Sweep& ray) {
  Unit enters;
  Unit leaves = Unit::one();
  for (const Axis axis : kAxes) {
    const Fixed travel = ray.travel()[axis];
    const Fixed from_low = ray.from[axis] - Fixed::whole(cell[axis]);
    const Fixed depth = travel < Fixed{} ? kOne - from_low : from_low;
    if (depth >= kOne || depth + abs(travel) < Fixed{}) {
      return std::nullopt;
    }
    if (travel != Fixed{}) {
      enters = std::max(enters, share_within(-depth, abs(travel)));
      leaves = std::min(leaves, share_within(kOne - depth, abs(travel)));
    }
  }
  return enters <= leaves ? std::optional(enters) : std::nullopt;
}

}  // namespace

bool touches_water(const Voxels& voxels, const Vec3& foot, Fixed size) {
  const auto water_in = [&](const GridCell& cell) {
    return cell.y < voxels.first.y + voxels.size.y ? voxels.palette[block_at(voxels, cell)].water
                                                   : Fixed{};
  };
  const Fixed half = size * kHalf;
  const Vec3 centre = foot + Vec3{.y = half};
  bool is_wet = false;
  walk_cells(
      voxels, {centre, centre, {}}, half, [&](Unit /*time*/) { return !is_wet; },
      [&](const GridCell& cell, BlockId id) {
        const Fixed depth = voxels.palette[id].water;
        is_wet = is_wet || (depth != Fixed{} && (foot.y < Fixed::whole(cell.y) + depth ||
                                                 water_in(cell + GridCell{.y = 1}) != Fixed{}));
      });
  return is_wet;
}

std::optional<Touch> first_portal_cell(const Voxels& voxels, const Sweep& ray,
                                       const PortalFilter& counts) {
  std::optional<Touch> first;
  walk_cells(
      voxels, ray, kSlack, [&](Unit time) { return !first || time <= first->time; },
      [&](const GridCell& cell, BlockId id) {
        const std::optional<Portal>& portal = voxels.palette[id].portal;
        if (const auto time = portal && counts(*portal) ? time_in_cell(cell, ray) : std::nullopt) {
          keep_earliest(first, Touch{.time = *time, .normal = {}, .block = id});
        }
      });
  return first;
}

}  // namespace projsim
