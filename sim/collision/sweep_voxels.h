#pragma once

#include <projsim/voxels.h>

#include <functional>
#include <vector>

#include "sim/collision/bounds.h"
#include "sim/collision/convex.h"
#include "sim/collision/sweep.h"

namespace projsim {

/// The first touch with a block's boxes, found by walking the grid. Of blocks that are met at one
/// instant, the lowest in X, then Y, then Z wins.
///
/// A ray follows Minecraft's rule: it meets a block only if it passes through the block's own cell,
/// and blocks take their turns in the order of those cells. So it can miss the top of a fence, or
/// meet a carpet on a fence first. A sphere meets every box that it touches.
std::optional<ShapeHit> sweep_against(const Voxels& voxels, const Sweep& sweep);

/// Visits each box that `sweep` touches. Scaffolding counts if the sweep's centre starts above it.
void touch_all(const Voxels& voxels, const Sweep& sweep, const TouchVisitor& visit);

/// Through each box that is near `stretch` of `ray`.
std::vector<Passage> passages_through(const Voxels& voxels, const Sweep& ray, const Sweep& stretch);

Bounds bounds_of(const Voxels& voxels);

/// The bounds of each column, up to its highest block that has a box.
void outline_columns(const Voxels& voxels, const std::function<void(const Bounds&)>& visit);

}  // namespace projsim
