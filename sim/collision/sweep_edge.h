#pragma once

#include "sim/collision/sweep.h"

namespace projsim {

/// The first touch of a swept sphere with the line from the origin to `edge`, without its two
/// ends. Grazing and starting on it are as for a sphere. The widest intermediate has 455 bits.
std::optional<ShapeHit> sweep_against_edge(const Vec3& edge, const Sweep& sweep);

}  // namespace projsim
