// Queries on the water and the portals in a voxel grid.
#pragma once

#include <projsim/voxels.h>

#include <functional>
#include <optional>

#include "sim/collision/sweep.h"

namespace projsim {

using PortalFilter = std::function<bool(const Portal&)>;

/// Whether a cube of this size touches water, when the centre of its bottom face is at `foot`.
bool touches_water(const Voxels& voxels, const Vec3& foot, Fixed size);

/// Returns when a cube whose foot follows `ray` first enters water or, if it `is_wet`, first leaves
/// it. The cube leaves a little farther out than it enters, so rounding cannot make it flicker.
std::optional<Unit> first_water_edge(const Voxels& voxels, const Sweep& ray, Fixed size,
                                     bool is_wet);

/// Returns the ray's first hit on a portal cell that `counts`. A cell includes its low faces, but
/// not its high ones.
std::optional<ShapeHit> first_portal_cell(const Voxels& voxels, const Sweep& ray,
                                          const PortalFilter& counts);

}  // namespace projsim
