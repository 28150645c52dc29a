// The point of a shape that is nearest to another, in the shape's frame. A point inside a shape is
// its own nearest. Each is good to a few raw steps.
#pragma once

#include <projsim/scenario.h>

#include "sim/collision/sweep_triangle.h"

namespace projsim {

Vec3 nearest_point(const Box& box, const Vec3& from);
Vec3 nearest_point(const Sphere& sphere, const Vec3& from);
Vec3 nearest_point(const Capsule& capsule, const Vec3& from);
Vec3 nearest_point(const Plane& plane, const Vec3& from);
Vec3 nearest_point(const Triangle& triangle, const Vec3& from);

}  // namespace projsim
