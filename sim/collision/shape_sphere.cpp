#include "sim/collision/shape_sphere.h"

namespace projsim {

// Solves |start + travel × t| = reach for its lower root.
std::optional<ShapeHit> sweep_against(const Sphere& sphere, const Sweep& sweep) {
  const Fixed reach = sphere.radius + sweep.radius;
  const Point start = point(sweep.from);
  const auto distance_squared = length_squared(start);
  if (distance_squared < square(coordinate(reach - kSkin))) {
    return ShapeHit::inside();
  }

  const auto travel = point(sweep.to) - start;
  const auto approach = -dot(start, travel);
  const bool touching = distance_squared <= square(coordinate(reach + kSkin));
  if (approach <= coordinate(reach) * coordinate(touching ? kWaver : Fixed{})) {
    return std::nullopt;
  }

  const auto travel_squared = length_squared(travel);
  const auto discriminant =
      square(approach) - travel_squared * (distance_squared - square(coordinate(reach)));
  if (!discriminant.positive()) {
    return std::nullopt;
  }
  const auto time = sweep.time_to_close(approach - square_root(discriminant), travel_squared);
  if (!time) {
    return std::nullopt;
  }
  return ShapeHit::surface(*time, direction_of(sweep.exactly_at(*time)));
}

// With the component along its axis dropped, a cylinder has the equation of a sphere.
std::optional<ShapeHit> sweep_against_tube(Axis axis, Fixed radius, Fixed half_length,
                                           const Sweep& sweep) {
  Sweep flat = sweep;
  flat.from[axis] = {};
  flat.to[axis] = {};
  const auto hit = sweep_against(Sphere{radius}, flat);
  if (hit && abs(sweep.at(hit->time)[axis]) <= half_length + kWaver) {
    return hit;
  }
  return std::nullopt;
}

}  // namespace projsim
