#include "sim/collision/shape_sphere.h"

namespace projsim {

std::optional<ShapeHit> sweep_against(const Sphere& sphere, const Sweep& sweep) {
  auto hit = solve_sphere(sweep, point(sweep.from), point(sweep.to) - point(sweep.from),
                          sphere.radius + sweep.radius, Int<1>(1));
  if (hit && hit->kind == ShapeHit::Kind::kSurface) {
    hit->normal = direction_of(sweep.exactly_at(hit->time));
  }
  return hit;
}

// With the component along its axis dropped, a cylinder has the equation of a sphere.
std::optional<ShapeHit> sweep_against_tube(Axis axis, Fixed radius, Fixed half_length,
                                           const Sweep& sweep) {
  Sweep flat = sweep;
  flat.from[axis] = {};
  flat.to[axis] = {};
  const auto hit = sweep_against(Sphere{radius}, flat);
  if (hit && abs(sweep.at(hit->time)[axis]) <= half_length + kRoundingError) {
    return hit;
  }
  return std::nullopt;
}

}  // namespace projsim
