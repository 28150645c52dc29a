#pragma once

#include <projsim/scenario.h>

#include "sim/collision/sweep.h"

namespace projsim {

/// The first touch with a sphere at the origin. A sweep that only grazes it, or that starts on
/// its surface and does not move inward, misses. The widest intermediate has 229 bits.
std::optional<ShapeHit> sweep_against(const Sphere& sphere, const Sweep& sweep);

/// The same for the side of a cylinder that lies along `axis` between ±`half_length`. Its ends
/// are open: a sphere at each makes it a capsule.
std::optional<ShapeHit> sweep_against_tube(Axis axis, Fixed radius, Fixed half_length,
                                           const Sweep& sweep);

}  // namespace projsim
