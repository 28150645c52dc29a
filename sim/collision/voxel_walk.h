// Walks the cells of a voxel grid along a line.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/voxels.h>

#include <algorithm>
#include <utility>

#include "sim/collision/sweep.h"

namespace projsim {

using GridCell = Vector<std::int32_t>;

inline Vec3 corner_of(const GridCell& cell) { return each(cell, Fixed::whole); }

/// Returns the cell's index in `voxels.cells`. `cell` must be in the grid, here and in `block_at`.
inline std::uint32_t index_of(const Voxels& voxels, const GridCell& cell) {
  const GridCell offset = cell - voxels.first;
  return static_cast<std::uint32_t>((offset.y * voxels.size.z + offset.z) * voxels.size.x +
                                    offset.x);
}

inline BlockId block_at(const Voxels& voxels, const GridCell& cell) {
  return (*voxels.cells)[index_of(voxels, cell)];
}

/// Returns the first and the last of the grid's cells along `axis`, from `a` to `b` and `margin`
/// beyond.
PROJSIM_INLINE std::pair<std::int32_t, std::int32_t> cells_between(const Voxels& voxels, Axis axis,
                                                                   const Vec3& a, const Vec3& b,
                                                                   Fixed margin) {
  const auto cell_of = [](Fixed position) {
    return static_cast<std::int32_t>(position.raw >> Fixed::kFractionBits);
  };
  return {std::max(cell_of(std::min(a[axis], b[axis]) - margin), voxels.first[axis]),
          std::min(cell_of(std::max(a[axis], b[axis]) + margin),
                   voxels.first[axis] + voxels.size[axis] - 1)};
}

/// Calls `visit(cell, block)` for each cell within `margin` of the line, and for some others. It
/// goes one layer at a time along the line's longest axis. Before each layer it calls
/// `is_wanted(time)` with the earliest time at which the line could be that near, and stops if the
/// answer is false.
void walk_cells(const Voxels& voxels, const Sweep& line, Fixed margin, const auto& is_wanted,
                const auto& visit) {
  const Vec3 travel = line.travel();
  const Axis along = *std::max_element(
      kAxes.begin(), kAxes.end(), [&](Axis a, Axis b) { return abs(travel[a]) < abs(travel[b]); });
  const bool runs_back = travel[along] < Fixed{};
  const auto ahead = [&](Fixed position) {
    return runs_back ? line.from[along] - position : position - line.from[along];
  };
  const auto [lowest, highest] = cells_between(voxels, along, line.from, line.to, margin);
  const Axis u = next_axis(along);
  const Axis v = next_axis(u);
  for (std::int32_t layer = 0; layer <= highest - lowest; ++layer) {
    GridCell cell;
    cell[along] = runs_back ? highest - layer : lowest + layer;
    const Fixed near = ahead(Fixed::whole(cell[along] + (runs_back ? 1 : 0)));
    const Unit enters =
        near > margin ? clamped_fraction(near - margin, abs(travel[along])) : Unit{};
    if (!is_wanted(enters)) {
      return;
    }
    const Vec3 from = line.at(enters);
    const Vec3 to = line.at(clamped_fraction(near + kOne + margin, abs(travel[along])));
    const auto [low_u, high_u] = cells_between(voxels, u, from, to, margin);
    const auto [low_v, high_v] = cells_between(voxels, v, from, to, margin);
    for (cell[u] = low_u; cell[u] <= high_u; ++cell[u]) {
      for (cell[v] = low_v; cell[v] <= high_v; ++cell[v]) {
        visit(cell, block_at(voxels, cell));
      }
    }
  }
}

}  // namespace projsim
