#include "sim/flight/segment.h"

#include <algorithm>

#include "sim/collision/sweep.h"

namespace projsim {

bool is_too_fast(const Vec3& velocity) {
  constexpr Fixed kRounding{4};
  return length_squared(exact(velocity)) > square(exact(limits::kSpeed + kRounding));
}

std::optional<Unit> leaves_range(const Segment& segment) {
  std::optional<Unit> first;
  for (const Axis axis : kAxes) {
    const Fixed from = segment.from.position[axis];
    const Fixed to = segment.to.position[axis];
    if (abs(from) > limits::kCoordinate) {
      return Unit{};
    }
    if (abs(to) > limits::kCoordinate) {
      const Fixed edge = to > Fixed{} ? limits::kCoordinate : -limits::kCoordinate;
      first = std::min(first.value_or(Unit::one()), share_of(exact(edge - from), exact(to - from)));
    }
  }
  return first;
}

std::optional<Unit> uses_up(Fixed left, Fixed length) {
  // The skin keeps the rounding of many lengths from putting the end off by a tick.
  if (length + kSkin < left) {
    return std::nullopt;
  }
  // A contact that comes within an instant of the end takes it a little past.
  left = std::max(left, Fixed{});
  return length <= left ? Unit::one() : share_of(exact(left), exact(length));
}

}  // namespace projsim
