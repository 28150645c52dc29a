// What is in a block's cell, beside its boxes: water and portals.
#pragma once

#include <projsim/voxels.h>

#include <functional>

#include "sim/collision/sweep.h"

namespace projsim {

using PortalFilter = std::function<bool(const Portal&)>;

/// Of a cube of this size that stands on `foot`.
bool touches_water(const Voxels& voxels, const Vec3& foot, Fixed size);

/// The first time at which such a cube, whose foot follows `ray`, goes into water; or, if it
/// `is_wet`, comes out. It comes out a little beyond where it would go in, so it never wavers.
std::optional<Unit> first_water_edge(const Voxels& voxels, const Sweep& ray, Fixed size,
                                     bool is_wet);

/// The first cell of a portal that `ray` is in. A cell holds its low faces, and not its high ones.
std::optional<ShapeHit> first_portal_cell(const Voxels& voxels, const Sweep& ray,
                                          const PortalFilter& counts);

}  // namespace projsim
