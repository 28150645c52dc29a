#include "sim/collision/sweep_edge.h"

namespace projsim {

// Crossing with the edge drops what lies along it, which leaves the equation of a sphere with
// every length multiplied by the edge's.
std::optional<ShapeHit> sweep_against_edge(const Vec3& edge, const Sweep& sweep) {
  const Point axis = point(edge);
  const auto axis_squared = length_squared(axis);
  const auto scaled_square = [&](Fixed length) {
    return square(coordinate(length)) * axis_squared;
  };
  const auto beside = [&](const Vec3& centre) {
    const auto along = dot(point(centre), axis);
    const auto rounding = taxicab_length(axis);
    return along >= -rounding && along <= axis_squared + rounding;
  };

  const auto start = cross(point(sweep.from), axis);
  const auto distance_squared = length_squared(start);
  if (distance_squared < scaled_square(sweep.radius - kSkin)) {
    return beside(sweep.from) ? std::optional(ShapeHit::inside()) : std::nullopt;
  }

  const auto travel = cross(point(sweep.to) - point(sweep.from), axis);
  const auto approach = -dot(start, travel);
  const bool touching = distance_squared <= scaled_square(sweep.radius + kSkin);
  if (approach <=
      coordinate(sweep.radius) * coordinate(touching ? kWaver : Fixed{}) * axis_squared) {
    return std::nullopt;
  }

  const auto travel_squared = length_squared(travel);
  const auto discriminant =
      square(approach) - travel_squared * (distance_squared - scaled_square(sweep.radius));
  if (!discriminant.positive()) {
    return std::nullopt;
  }
  const auto time = sweep.time_to_close(approach - square_root(discriminant), travel_squared);
  if (!time || !beside(sweep.at(*time))) {
    return std::nullopt;
  }
  return ShapeHit::surface(*time, direction_of(cross(axis, cross(sweep.exactly_at(*time), axis))));
}

}  // namespace projsim
