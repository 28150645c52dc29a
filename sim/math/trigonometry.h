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

}  // namespace projsim
