// Sweeps against one triangle, and its nearest point.
#pragma once

#include <array>

#include "sim/collision/sweep.h"

namespace projsim {

struct Triangle {
  std::array<Vec3, 3> corners;
};

/// Returns the first hit on either side of a triangle. The normal faces the sweep.
///
/// A ray hits a triangle if it passes within about a skin of it, so no seam leaks, even between two
/// meshes. A ray misses a triangle that has no area, or in whose plane it lies. `Arrival` settles
/// what happens to a ray that starts on the triangle. A sphere that starts across the triangle is
/// inside it. A ray needs 235 bits, and a sphere needs 455.
std::optional<ShapeHit> sweep_against(const Triangle& triangle, const Sweep& sweep);

/// The result is good to a few raw steps.
Vec3 nearest_point(const Triangle& triangle, const Vec3& from);

}  // namespace projsim
