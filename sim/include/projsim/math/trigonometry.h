#pragma once

#include <projsim/numbers.h>

namespace projsim {

struct SinCos {
  Unit sin;
  Unit cos;
};

/// For any angle. Each value is within 2^-61 of the true one, and exact at multiples of 90
/// degrees. The sine is exactly odd and the cosine exactly even.
SinCos sin_cos(Angle angle);

/// The angle of the point (x, y), from -180 to 180 degrees, to the nearest raw step. The point is
/// no farther out than 1. It is exactly odd in `y`, unless that is 0.
Angle arc_tangent(Unit y, Unit x);

}  // namespace projsim
