#include "sim/flight/kinematics.h"

#include <algorithm>

#include "sim/collision/sweep.h"

namespace projsim {

bool is_too_fast(const Vec3& velocity) {
  constexpr Fixed kRounding{4};
  return max_abs_component(velocity) > kModerateSpeed &&
         length_squared(exact(velocity)) > square(exact(limits::kSpeed + kRounding));
}

std::optional<Unit> leaves_range(const Segment& segment) {
  if (in_range(segment.from.position) && in_range(segment.to.position)) {
    return std::nullopt;
  }
  std::optional<Unit> first;
  for (const Axis axis : kAxes) {
    const Fixed from = segment.from.position[axis];
    const Fixed to = segment.to.position[axis];
    if (abs(from) > limits::kCoordinate) {
      return Unit{};
    }
    if (abs(to) > limits::kCoordinate) {
      const Fixed edge = to > Fixed{} ? limits::kCoordinate : -limits::kCoordinate;
      first =
          std::min(first.value_or(Unit::one()), fraction_of(exact(edge - from), exact(to - from)));
    }
  }
  return first;
}

std::optional<Direction> follow_crease(const Direction& normal, std::span<const Direction> earlier,
                                       Vec3& move, Vec3& velocity) {
  const auto is_pressed = [&](const Direction& other) {
    return dot(move, other) < -kRoundingError;
  };
  const auto other = std::find_if(earlier.begin(), earlier.end(), is_pressed);
  if (other == earlier.end()) {
    return std::nullopt;
  }
  const Direction crease = normalize(cross(normal, *other)).value_or(Direction{});
  move = crease * dot(move, crease);
  velocity = crease * dot(velocity, crease);
  if (std::any_of(earlier.begin(), earlier.end(), is_pressed)) {
    move = velocity = {};
  }
  return *other;
}

}  // namespace projsim
