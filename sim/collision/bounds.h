// Axis-aligned bounding boxes.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/math/rotation.h>
#include <projsim/numbers.h>

#include <algorithm>
#include <span>

namespace projsim {

struct Bounds {
  Vec3 low;
  Vec3 high;

  /// Returns bounds that hold everything that a projectile in range can touch.
  static constexpr Bounds everywhere() {
    constexpr Fixed kFar = Fixed::whole(4'000'000);
    return {{-kFar, -kFar, -kFar}, {kFar, kFar, kFar}};
  }

  static constexpr Bounds around(const Vec3& centre, const Vec3& half_size) {
    return {centre - half_size, centre + half_size};
  }

  constexpr Bounds grown(Fixed margin) const {
    const Vec3 all{margin, margin, margin};
    return {low - all, high + all};
  }

  constexpr void add(const Bounds& other) {
    for (const Axis axis : kAxes) {
      low[axis] = std::min(low[axis], other.low[axis]);
      high[axis] = std::max(high[axis], other.high[axis]);
    }
  }

  constexpr bool contains(const Vec3& p) const {
    return low.x <= p.x && p.x <= high.x && low.y <= p.y && p.y <= high.y && low.z <= p.z &&
           p.z <= high.z;
  }

  constexpr Vec3 nearest_to(const Vec3& p) const {
    return {std::clamp(p.x, low.x, high.x), std::clamp(p.y, low.y, high.y),
            std::clamp(p.z, low.z, high.z)};
  }

  /// Returns the bounds, in the parent's frame, of this box at `pose`, to within a few raw steps.
  Bounds placed_at(const Pose& pose) const {
    const Vec3 half = (high - low) * kHalf;
    Vec3 rotated;
    for (const Axis axis : kAxes) {
      const Direction& row = pose.rotation.row(axis);
      rotated[axis] = abs(half.x * row.x) + abs(half.y * row.y) + abs(half.z * row.z);
    }
    return around(pose.to_parent(low + half), rotated);
  }

  Vec3 centre() const { return (low + high) * kHalf; }
  /// Returns the size along `axis`, which is one of the world's axes.
  Fixed size_along(const Direction& axis) const { return abs(dot(high - low, axis)); }

  /// Whether part of the box is at a height from `below` to `above`, measured from `point` along
  /// `up`.
  bool is_level_with(const Vec3& point, const Direction& up, Fixed below, Fixed above) const {
    Fixed lowest;
    Fixed highest;
    for (const Axis axis : kAxes) {
      const Fixed at_low = (low[axis] - point[axis]) * up[axis];
      const Fixed at_high = (high[axis] - point[axis]) * up[axis];
      lowest = lowest + std::min(at_low, at_high);
      highest = highest + std::max(at_low, at_high);
    }
    return lowest <= above + limits::kSmallestSize && highest >= below - limits::kSmallestSize;
  }

  /// The distance from the origin to the farthest corner.
  Fixed reach() const {
    return length({std::max(-low.x, high.x), std::max(-low.y, high.y), std::max(-low.z, high.z)});
  }

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

/// Returns the bounds of `points`, which must not be empty.
constexpr Bounds bounds_of(std::span<const Vec3> points) {
  Bounds bounds{points.front(), points.front()};
  for (const Vec3& p : points) {
    bounds.add({p, p});
  }
  return bounds;
}

}  // namespace projsim
