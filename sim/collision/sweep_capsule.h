#pragma once

#include <projsim/scenario.h>

#include "sim/collision/sweep_sphere.h"

namespace projsim {

/// The first touch with a capsule: a tube and two spheres, with their edge cases and budget.
inline std::optional<ShapeHit> sweep_against(const Capsule& capsule, const Sweep& sweep) {
  auto best = sweep_against_tube(Axis::kY, capsule.radius, capsule.half_length, sweep);
  if (best) {
    return best;  // The capsule lies within the endless tube, so nothing of it comes sooner.
  }
  for (const Fixed end : {-capsule.half_length, capsule.half_length}) {
    keep_earliest(best, sweep_against(Sphere{capsule.radius}, sweep.relative_to({.y = end})));
  }
  return best;
}

}  // namespace projsim
