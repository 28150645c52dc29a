#include "sim/collision/convex.h"

#include <projsim/math/algebra.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "sim/collision/nearest.h"

namespace projsim {
namespace {

using Extent = std::pair<Fixed, Fixed>;

OrientedBox placed(const OrientedBox& box, const Pose& pose) {
  return {pose.to_parent(box.centre), box.half_size,
          each(box.axes, [&](const Direction& axis) { return pose.rotation.apply(axis); })};
}

Triangle placed(const Triangle& triangle, const Pose& pose) {
  const auto& [a, b, c] = triangle.corners;
  return {{pose.to_parent(a), pose.to_parent(b), pose.to_parent(c)}};
}

HalfSpace placed(const HalfSpace& half, const Pose& pose) {
  return {pose.to_parent(half.origin), pose.rotation.apply(half.normal)};
}

Extent extent_of(const OrientedBox& box, const Direction& direction) {
  Fixed reach;
  for (const Axis axis : kAxes) {
    reach = reach + abs(box.half_size[axis] * dot(box.axes[axis], direction));
  }
  const Fixed middle = dot(box.centre, direction);
  return {middle - reach, middle + reach};
}

Extent extent_of(const Triangle& triangle, const Direction& direction) {
  const auto& [a, b, c] = triangle.corners;
  return std::minmax({dot(a, direction), dot(b, direction), dot(c, direction)});
}

/// Only its own normal is ever asked for.
Extent extent_of(const HalfSpace& half, const Direction& direction) {
  return {-limits::kPoints, dot(half.origin, direction)};
}

Vec3 nearest_in(const OrientedBox& box, const Vec3& from) {
  Vec3 nearest = box.centre;
  for (const Axis axis : kAxes) {
    const Fixed half = box.half_size[axis];
    nearest =
        nearest + box.axes[axis] * std::clamp(dot(from - box.centre, box.axes[axis]), -half, half);
  }
  return nearest;
}

Vec3 nearest_in(const Triangle& triangle, const Vec3& from) {
  return nearest_point(triangle, from);
}

/// The directions along which two shapes may be apart. Those of `other`'s faces come first.
class SeparatingAxes {
 public:
  SeparatingAxes(const OrientedBox& box, bool is_round) : box_(box), is_round_(is_round) {}

  std::vector<Direction> operator()(const HalfSpace& other) const { return {other.normal}; }

  std::vector<Direction> operator()(const OrientedBox& other) const {
    const std::vector<Direction> axes{other.axes.x, other.axes.y, other.axes.z};
    return with_the_rest(axes, axes, other);
  }

  std::vector<Direction> operator()(const Triangle& other) const {
    const auto& [a, b, c] = other.corners;
    const auto normal = cross(point(b) - point(a), point(c) - point(a));
    if (is_zero(normal)) {
      return {};
    }
    return with_the_rest({direction_of(normal)},
                         {*normalize(b - a), *normalize(c - b), *normalize(a - c)}, other);
  }

 private:
  std::vector<Direction> with_the_rest(std::vector<Direction> axes,
                                       const std::vector<Direction>& edges,
                                       const auto& other) const {
    const auto add = [&](const std::optional<Direction>& axis) {
      if (axis) {
        axes.push_back(*axis);
      }
    };
    for (const Axis axis : kAxes) {
      add(box_.axes[axis]);
      for (const Direction& edge : edges) {
        add(normalize(cross(box_.axes[axis], edge)));
      }
    }
    if (is_round_) {
      // Going from each core to the other's nearest point, in turn, closes in on the nearest pair.
      constexpr int kRounds = 8;
      Vec3 mine = box_.centre;
      for (int round = 0; round < kRounds; ++round) {
        mine = nearest_in(box_, nearest_in(other, mine));
      }
      add(normalize(mine - nearest_in(other, mine)));
    }
    return axes;
  }

  const OrientedBox& box_;
  bool is_round_;
};

/// An axis along which two shapes start apart, and come together.
struct ClosingGap {
  Fixed gap;
  Fixed closing;
  Direction normal;
};

/// The shapes touch when the last gap closes. At an edge several close at once, and then the normal
/// is the one that hinders the move least. So a box goes up a ramp, and does not catch on its foot.
ShapeHit last_to_close(const std::vector<ClosingGap>& gaps) {
  Unit time;
  for (const ClosingGap& one : gaps) {
    time = std::max(time, share_within(one.gap, one.closing));
  }
  const auto rank = [&](const ClosingGap& one) {
    const bool closed_before = one.gap - one.closing * time <= -kConvexSkin;
    return std::tuple(closed_before, one.closing, one.normal.y, one.normal.z);
  };
  const auto by_rank = [&](const ClosingGap& a, const ClosingGap& b) { return rank(a) < rank(b); };
  return ShapeHit::surface(time, std::min_element(gaps.begin(), gaps.end(), by_rank)->normal);
}

/// It is never later than the true touch, and for shapes with no radius it is the true one.
std::optional<ShapeHit> sweep_along_axes(const Convex& moving, const Vec3& move,
                                         const Convex& still) {
  const std::vector<Direction> axes = std::visit(
      SeparatingAxes(std::get<OrientedBox>(moving.core), moving.radius + still.radius != Fixed{}),
      still.core);
  std::vector<ClosingGap> gaps;
  Unit exit = Unit::one();
  std::optional<std::pair<Fixed, Direction>> way_out;
  for (const Direction& axis : axes) {
    const auto [low, high] = moving.extent_along(axis);
    const auto [other_low, other_high] = still.extent_along(axis);
    for (const auto& [gap, normal] :
         {std::pair(low - other_high, axis), std::pair(other_low - high, -axis)}) {
      const Fixed closing = -dot(move, normal);
      if (gap > -kConvexSkin) {
        if (closing <= std::max(gap, kWaver)) {
          return std::nullopt;
        }
        gaps.push_back({gap, closing, normal});
        continue;
      }
      exit = std::min(exit, share_within(-gap - kConvexSkin, -closing));
      // The way out of a triangle is through its face, since its edges belong to a larger surface.
      const bool leads_out = &axis == axes.data() || !std::holds_alternative<Triangle>(still.core);
      if (leads_out && (!way_out || gap > way_out->first)) {
        way_out = {gap, normal};
      }
    }
  }
  if (!gaps.empty()) {
    const ShapeHit entry = last_to_close(gaps);
    return entry.time < exit ? std::optional(entry) : std::nullopt;
  }
  return way_out && -dot(move, way_out->second) > kWaver
             ? std::optional(ShapeHit{ShapeHit::Kind::kInside, {}, way_out->second})
             : std::nullopt;
}

}  // namespace

Convex Convex::placed_at(const Pose& pose) const {
  return std::visit([&](const auto& shape) { return Convex{placed(shape, pose), radius}; }, core);
}

std::pair<Fixed, Fixed> Convex::extent_along(const Direction& direction) const {
  const auto [low, high] =
      std::visit([&](const auto& shape) { return extent_of(shape, direction); }, core);
  return {low - radius, high + radius};
}

Bounds Convex::bounds() const {
  Bounds all;
  for (const Axis axis : kAxes) {
    std::tie(all.low[axis], all.high[axis]) = extent_along(OrientedBox{}.axes[axis]);
  }
  return all;
}

std::optional<ShapeHit> sweep_convex(const Convex& moving, const Vec3& move, const Convex& still) {
  constexpr int kMostRounds = 16;
  std::optional<ShapeHit> touch = sweep_along_axes(moving, move, still);
  for (int round = 0; round < kMostRounds && touch && touch->time != Unit{} &&
                      moving.radius + still.radius != Fixed{};
       ++round) {
    const Vec3 come = move * touch->time;
    const std::optional<ShapeHit> next =
        sweep_along_axes(moving.placed_at({come, {}}), move - come, still);
    if (!next) {
      return std::nullopt;
    }
    const Unit more = next->time * (Unit::one() - touch->time);
    touch = ShapeHit::surface(touch->time + more, next->normal);
    if (largest_part(move * more) <= kSkin) {
      break;
    }
  }
  return touch;
}

}  // namespace projsim
