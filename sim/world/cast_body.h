#pragma once

#include "sim/collision/collider.h"
#include "sim/world/track.h"

namespace projsim {

/// The first touch of a sweep, made during `when`, with one part of a body. The sweep and the
/// result are in the world's frame.
///
/// Translation is exact. While the body turns, the sweep is a curve in its frame, and is followed
/// in straight sub-steps of at most one degree, which stray from it by under 0.00001. They join
/// end to end, so nothing slips between two.
std::optional<ShapeHit> cast_body(const Collider& part, const Track& track, const Sweep& sweep,
                                  const Interval& when);

}  // namespace projsim
