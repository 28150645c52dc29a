#pragma once

#include <array>

#include "sim/collision/sweep.h"

namespace projsim {

struct Triangle {
  std::array<Vec3, 3> corners;
};

/// The first touch with either side of a triangle. The normal faces the sweep.
///
/// A ray meets a triangle that it passes within about a skin of, so no seam leaks, even between
/// two meshes. It misses a triangle that has no area or whose plane it lies in. For one that it
/// starts on, see `Arrival`. A swept sphere that starts across the
/// triangle is inside. A ray needs 235 bits, and a swept sphere 455.
std::optional<ShapeHit> sweep_against(const Triangle& triangle, const Sweep& sweep);

}  // namespace projsim
