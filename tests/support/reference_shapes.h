// Sweeps in double precision, by another method than the simulator's: it solves equations, and
// this searches along the path for where a distance falls to the radius.
#pragma once

#include <projsim/scenario.h>

#include <array>
#include <functional>

#include "tests/support/random.h"

namespace projsim::test {

/// The distance to a convex shape; below zero inside it.
using Distance = std::function<double(Real3)>;

Distance distance_to(const Shape& shape);
Distance distance_to(const std::array<Real3, 3>& triangle);

struct ReferenceSweep {
  double start_gap = 0;  ///< Between the sphere and the shape; below zero if they overlap.
  double least_gap = 0;
  double time = 0;  ///< When the gap first closes, if it does.
};

ReferenceSweep reference_sweep(const Distance& distance, Real3 from, Real3 to, double radius);

/// The direction in which `distance` grows, by central differences over `step`.
Real3 reference_normal(const Distance& distance, Real3 point, double step);

/// A box, sphere or capsule that reaches about `size` from its centre.
Shape random_solid_shape(Random& random, double size);

}  // namespace projsim::test
