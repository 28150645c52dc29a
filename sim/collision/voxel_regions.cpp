#include "sim/collision/voxel_regions.h"

#include <algorithm>
#include <vector>

#include "sim/collision/bounds.h"
#include "sim/collision/voxel_walk.h"

namespace projsim {
namespace {

/// Returns the first time at which `ray` is in the cell.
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

/// Returns the height of the water in a cell. A cell with more water above it is full.
Fixed water_height(const Voxels& voxels, const GridCell& cell) {
  const Fixed own = voxels.palette[block_at(voxels, cell)].water;
  const GridCell above = cell + GridCell{.y = 1};
  const bool is_covered = own != Fixed{} && above.y < voxels.first.y + voxels.size.y &&
                          voxels.palette[block_at(voxels, above)].water != Fixed{};
  return is_covered ? kOne : own;
}

/// Returns the span of `ray` that is within `box`, or nothing if that span has no length.
std::optional<Passage> passage_through(const Bounds& box, const Sweep& ray) {
  Passage within{{}, Unit::one()};
  for (const Axis axis : kAxes) {
    const Fixed travel = ray.travel()[axis];
    const Fixed to_low = box.low[axis] - ray.from[axis];
    const Fixed to_high = box.high[axis] - ray.from[axis];
    const auto [to_near, to_far] =
        travel < Fixed{} ? std::pair(-to_high, -to_low) : std::pair(to_low, to_high);
    if (to_near > abs(travel) || to_far < Fixed{}) {
      return std::nullopt;
    }
    if (travel != Fixed{}) {
      within = {std::max(within.in, share_within(to_near, abs(travel))),
                std::min(within.out, share_within(to_far, abs(travel)))};
    }
  }
  return within.in < within.out ? std::optional(within) : std::nullopt;
}

}  // namespace

bool touches_water(const Voxels& voxels, const Vec3& foot, Fixed size) {
  const Fixed half = size * kHalf;
  const Vec3 centre = foot + Vec3{.y = half};
  bool is_wet = false;
  walk_cells(
      voxels, {centre, centre, {}}, half, [&](Unit /*time*/) { return !is_wet; },
      [&](const GridCell& cell, BlockId /*id*/) {
        const Fixed height = water_height(voxels, cell);
        is_wet = is_wet || (height != Fixed{} && foot.y < Fixed::whole(cell.y) + height);
      });
  return is_wet;
}

std::optional<Unit> first_water_edge(const Voxels& voxels, const Sweep& ray, Fixed size,
                                     bool is_wet) {
  const Fixed half = size * kHalf;
  std::vector<Passage> wet;
  Unit horizon = is_wet ? Unit{} : Unit::one();  // No later cell can matter.
  walk_cells(
      voxels, ray.relative_to({.y = -half}), half + kSlack + kSlack,
      [&](Unit time) { return time <= horizon; },
      [&](const GridCell& cell, BlockId /*id*/) {
        const Fixed height = water_height(voxels, cell);
        const Bounds feet{corner_of(cell) - Vec3{half, size, half},
                          corner_of(cell) + Vec3{kOne + half, height, kOne + half}};
        if (const auto passage = height != Fixed{}
                                     ? passage_through(feet.grown(is_wet ? kSlack : Fixed{}), ray)
                                     : std::nullopt) {
          wet.push_back(*passage);
          horizon = is_wet ? std::max(horizon, passage->out) : std::min(horizon, passage->in);
        }
      });
  if (!is_wet) {
    return wet.empty() ? std::nullopt : std::optional(horizon);
  }
  std::sort(wet.begin(), wet.end(), [](const Passage& a, const Passage& b) { return a.in < b.in; });
  Unit out;
  for (const Passage& passage : wet) {
    out = passage.in <= out ? std::max(out, passage.out) : out;
  }
  return out < Unit::one() ? std::optional(out) : std::nullopt;
}

std::optional<ShapeHit> first_portal_cell(const Voxels& voxels, const Sweep& ray,
                                          const PortalFilter& counts) {
  std::optional<ShapeHit> first;
  walk_cells(
      voxels, ray, kSlack, [&](Unit time) { return !first || time <= first->time; },
      [&](const GridCell& cell, BlockId id) {
        const std::optional<Portal>& portal = voxels.palette[id].portal;
        if (const auto time = portal && counts(*portal) ? time_in_cell(cell, ray) : std::nullopt) {
          keep_earliest(first, ShapeHit{.time = *time, .normal = {}, .block = id});
        }
      });
  return first;
}

}  // namespace projsim
