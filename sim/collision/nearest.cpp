#include "sim/collision/nearest.h"

#include <projsim/math/algebra.h>

#include <algorithm>

namespace projsim {
namespace {

Vec3 nearest_on_segment(const Vec3& a, const Vec3& b, const Vec3& from) {
  const auto along = dot(point(from) - point(a), point(b) - point(a));
  const auto whole = length_squared(point(b) - point(a));
  if (!along.positive()) {
    return a;
  }
  if (along >= whole) {
    return b;
  }
  // Rounded once, so that it is the same from either end. A mirrored mesh has its edges reversed.
  return each(point(a) * whole + (point(b) - point(a)) * along,
              [&](const auto& part) { return Fixed{to_int64(divide(part, whole))}; });
}

}  // namespace

Vec3 nearest_point(const Box& box, const Vec3& from) {
  Vec3 nearest;
  for (const Axis axis : kAxes) {
    nearest[axis] = std::clamp(from[axis], -box.half_size[axis], box.half_size[axis]);
  }
  return nearest;
}

Vec3 nearest_point(const Sphere& sphere, const Vec3& from) { return at_most(from, sphere.radius); }

Vec3 nearest_point(const Capsule& capsule, const Vec3& from) {
  const Vec3 on_axis{.y = std::clamp(from.y, -capsule.half_length, capsule.half_length)};
  return on_axis + at_most(from - on_axis, capsule.radius);
}

Vec3 nearest_point(const Plane& plane, const Vec3& from) {
  return dot(from, plane.normal) > Fixed{} ? flattened(from, plane.normal) : from;
}

Vec3 nearest_point(const Triangle& triangle, const Vec3& from) {
  const auto& corners = triangle.corners;
  const auto normal =
      cross(point(corners[1]) - point(corners[0]), point(corners[2]) - point(corners[0]));
  bool is_above = !is_zero(normal);
  Vec3 best = corners[0];
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec3& a = corners[i];
    const Vec3& b = corners[(i + 1) % corners.size()];
    is_above =
        is_above && !dot(cross(point(b) - point(a), point(from) - point(a)), normal).negative();
    const Vec3 on_edge = nearest_on_segment(a, b, from);
    if (length_squared(point(on_edge) - point(from)) < length_squared(point(best) - point(from))) {
      best = on_edge;
    }
  }
  return is_above ? corners[0] + flattened(from - corners[0], direction_of(normal)) : best;
}

}  // namespace projsim
