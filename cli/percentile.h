// The one definition of a percentile, which `sweep` and `expect` share.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace projsim {

/// Returns the index of a percentile among `count` sorted values, by the nearest-rank method. That
/// is the least value with at least `percent` of the values at or below it, so it is always a value
/// that occurred. `count` must not be zero.
inline std::size_t percentile_rank(double percent, std::size_t count) {
  constexpr double kRounding = 1e-7;  // 1.1% of 1,000 is a little over 11 in binary.
  const double rank = std::ceil(percent * static_cast<double>(count) / 100 - kRounding);
  return static_cast<std::size_t>(std::max(rank, 1.0)) - 1;
}

}  // namespace projsim
