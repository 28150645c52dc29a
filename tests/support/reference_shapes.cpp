#include "tests/support/reference_shapes.h"

namespace projsim::test {
namespace {

double to_segment(Real3 p, Real3 a, Real3 b) {
  const Real3 along = b - a;
  const double share = norm(along) == 0 ? 0 : dot(p - a, along) / dot(along, along);
  return norm(p - a - along * std::clamp(share, 0.0, 1.0));
}

}  // namespace

Distance distance_to(const Shape& shape) {
  if (const auto* box = std::get_if<Box>(&shape)) {
    return [half = real(box->half_size)](Real3 p) {
      const Real3 out = Real3{std::abs(p.x), std::abs(p.y), std::abs(p.z)} - half;
      return norm(Real3{std::max(out.x, 0.0), std::max(out.y, 0.0), std::max(out.z, 0.0)}) +
             std::min(std::max({out.x, out.y, out.z}), 0.0);
    };
  }
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    return [radius = real(sphere->radius)](Real3 p) { return norm(p) - radius; };
  }
  if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    return [radius = real(capsule->radius), half = real(capsule->half_length)](Real3 p) {
      return to_segment(p, {0, -half, 0}, {0, half, 0}) - radius;
    };
  }
  return [normal = real(std::get<Plane>(shape).normal)](Real3 p) { return dot(p, normal); };
}

Distance distance_to(const std::array<Real3, 3>& triangle) {
  return [a = triangle[0], b = triangle[1], c = triangle[2]](Real3 p) {
    const Real3 normal = unit(cross(b - a, c - a));
    const auto inside = [&](Real3 from, Real3 to) {
      return dot(cross(to - from, p - from), normal) >= 0;
    };
    return inside(a, b) && inside(b, c) && inside(c, a)
               ? std::abs(dot(p - a, normal))
               : std::min({to_segment(p, a, b), to_segment(p, b, c), to_segment(p, c, a)});
  };
}

// The distance to a convex shape is convex along a line, so a ternary search finds its least.
ReferenceSweep reference_sweep(const Distance& distance, Real3 from, Real3 to, double radius) {
  const auto gap = [&](double time) { return distance(from + (to - from) * time) - radius; };
  double low = 0;
  double high = 1;
  for (int round = 0; round < 100; ++round) {
    const double third = (high - low) / 3;
    if (gap(low + third) <= gap(high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  const double least = gap(high);
  low = 0;
  for (int round = 0; round < 60; ++round) {
    const double middle = (low + high) / 2;
    (gap(middle) > 0 ? low : high) = middle;
  }
  return {gap(0), least, high};
}

Real3 reference_normal(const Distance& distance, Real3 point, double step) {
  const auto slope = [&](Real3 axis) {
    return distance(point + axis * step) - distance(point - axis * step);
  };
  return unit(Real3{slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1})});
}

Shape random_solid_shape(Random& random, double size) {
  const auto part = [&] { return fixed(size * random.between(0.1, 1)); };
  switch (random.below(3)) {
    case 0:
      return Box{{part(), part(), part()}};
    case 1:
      return Sphere{part()};
    default:
      return Capsule{part(), part()};
  }
}

}  // namespace projsim::test
