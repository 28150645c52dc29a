#pragma once

#include <projsim/scenario.h>

#include "sim/collision/sweep.h"

namespace projsim {

/// The first touch with a box. A swept sphere meets its edges and corners on a curve.
///
/// Faces reach a skin past their edges, so a ray aimed into the joint of two boxes meets both. A
/// sweep that starts on the surface and does not move inward misses; a ray that moves along the
/// face that it starts on is sliding. Faces need 127 bits, and edges and corners a sphere's 229.
std::optional<ShapeHit> sweep_against(const Box& box, const Sweep& sweep);

}  // namespace projsim
