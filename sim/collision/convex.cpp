#include "sim/collision/convex.h"

#include <projsim/math/algebra.h>

#include <algorithm>
#include <tuple>
#include <vector>

namespace projsim {
namespace {

using Projection = std::pair<Fixed, Fixed>;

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

Projection project(const OrientedBox& box, const Direction& direction) {
  Fixed reach;
  for (const Axis axis : kAxes) {
    reach = reach + abs(box.half_size[axis] * dot(box.axes[axis], direction));
  }
  const Fixed middle = dot(box.centre, direction);
  return {middle - reach, middle + reach};
}

Projection project(const Triangle& triangle, const Direction& direction) {
  const auto& [a, b, c] = triangle.corners;
  return std::minmax({dot(a, direction), dot(b, direction), dot(c, direction)});
}

/// `direction` is always the half-space's own normal.
Projection project(const HalfSpace& half, const Direction& direction) {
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

/// Lists the axes that may separate two shapes. The face normals of `still` come first.
std::vector<Direction> separating_axes(const Convex& moving, const Convex& still) {
  if (const auto* half = std::get_if<HalfSpace>(&still.core)) {
    return {half->normal};
  }
  const auto& box = std::get<OrientedBox>(moving.core);
  const auto* triangle = std::get_if<Triangle>(&still.core);
  std::vector<Direction> axes;
  std::array<Direction, 3> edges;
  if (triangle == nullptr) {
    const auto& [x, y, z] = std::get<OrientedBox>(still.core).axes;
    edges = {x, y, z};
    axes = {x, y, z};
  } else if (const auto normal = triangle->normal(); !is_zero(normal)) {
    const auto& [a, b, c] = triangle->corners;
    edges = {*normalize(b - a), *normalize(c - b), *normalize(a - c)};
    axes.push_back(direction_of(normal));
  } else {
    return {};
  }

  const auto add = [&](const std::optional<Direction>& axis) {
    if (axis) {
      axes.push_back(*axis);
    }
  };
  for (const Axis axis : kAxes) {
    add(box.axes[axis]);
    for (const Direction& edge : edges) {
      add(normalize(cross(box.axes[axis], edge)));
    }
  }
  if (moving.radius + still.radius != Fixed{}) {
    const auto nearest_in_still = [&](const Vec3& from) {
      return triangle != nullptr ? nearest_point(*triangle, from)
                                 : nearest_in(std::get<OrientedBox>(still.core), from);
    };
    // Alternating between each core's nearest point to the other converges on the nearest pair.
    constexpr int kRounds = 8;
    Vec3 in_box = box.centre;
    for (int round = 0; round < kRounds; ++round) {
      in_box = nearest_in(box, nearest_in_still(in_box));
    }
    add(normalize(in_box - nearest_in_still(in_box)));
  }
  return axes;
}

/// An axis along which two shapes start apart, and come together.
struct ClosingGap {
  Fixed gap;
  Fixed closing;
  Direction normal;
};

/// Returns the hit at the time when the last gap closes. At an edge several gaps close at once, and
/// the normal that least opposes the move wins, so a box slides up a ramp instead of catching on
/// it.
ShapeHit last_to_close(const std::vector<ClosingGap>& gaps) {
  Unit time;
  for (const ClosingGap& one : gaps) {
    time = std::max(time, clamped_fraction(one.gap, one.closing));
  }
  const auto rank = [&](const ClosingGap& one) {
    const bool closed_before = one.gap - one.closing * time <= -kConvexSkin;
    return std::tuple(closed_before, one.closing, one.normal.y, one.normal.z);
  };
  const auto by_rank = [&](const ClosingGap& a, const ClosingGap& b) { return rank(a) < rank(b); };
  return ShapeHit::surface(time, std::min_element(gaps.begin(), gaps.end(), by_rank)->normal);
}

/// Runs the swept separating axis test once. A rounded shape may hit early, but never late.
std::optional<ShapeHit> sweep_along_axes(const Convex& moving, const Vec3& move,
                                         const Convex& still) {
  const std::vector<Direction> axes = separating_axes(moving, still);
  std::vector<ClosingGap> gaps;
  Unit exit = Unit::one();
  std::optional<std::pair<Fixed, Direction>> push_out;
  for (const Direction& axis : axes) {
    const auto [low, high] = moving.extent_along(axis);
    const auto [other_low, other_high] = still.extent_along(axis);
    for (const auto& [gap, normal] :
         {std::pair(low - other_high, axis), std::pair(other_low - high, -axis)}) {
      const Fixed closing = -dot(move, normal);
      if (gap > -kConvexSkin) {
        if (closing <= std::max(gap, kRoundingError)) {
          return std::nullopt;
        }
        gaps.push_back({gap, closing, normal});
        continue;
      }
      exit = std::min(exit, clamped_fraction(-gap - kConvexSkin, -closing));
      // Only a triangle's face can push a shape out, since its edges belong to a larger surface.
      const bool can_push_out =
          &axis == axes.data() || !std::holds_alternative<Triangle>(still.core);
      if (can_push_out && (!push_out || gap > push_out->first)) {
        push_out = {gap, normal};
      }
    }
  }
  if (!gaps.empty()) {
    const ShapeHit entry = last_to_close(gaps);
    return entry.time < exit ? std::optional(entry) : std::nullopt;
  }
  return push_out && -dot(move, push_out->second) > kRoundingError
             ? std::optional(ShapeHit{ShapeHit::Kind::kInside, {}, push_out->second})
             : std::nullopt;
}

}  // namespace

Convex Convex::placed_at(const Pose& pose) const {
  return std::visit([&](const auto& shape) { return Convex{placed(shape, pose), radius}; }, core);
}

std::pair<Fixed, Fixed> Convex::extent_along(const Direction& direction) const {
  const auto [low, high] =
      std::visit([&](const auto& shape) { return project(shape, direction); }, core);
  return {low - radius, high + radius};
}

Bounds Convex::bounds() const {
  const auto* half = std::get_if<HalfSpace>(&core);
  Bounds all = Bounds::everywhere();
  for (const Axis axis : kAxes) {
    if (half == nullptr) {
      std::tie(all.low[axis], all.high[axis]) = extent_along(OrientedBox{}.axes[axis]);
    } else if (half->normal[next_axis(axis)] == Unit{} &&
               half->normal[next_axis(next_axis(axis))] == Unit{}) {
      (half->normal[axis] > Unit{} ? all.high : all.low)[axis] = half->origin[axis];
    }
  }
  return all;
}

std::optional<ShapeHit> sweep_convex(const Convex& moving, const Vec3& move, const Convex& still) {
  constexpr int kMaxRounds = 16;
  // This is conservative advancement: move rounded shapes to the early hit, and sweep again.
  std::optional<ShapeHit> hit = sweep_along_axes(moving, move, still);
  for (int round = 0;
       round < kMaxRounds && hit && hit->time != Unit{} && moving.radius + still.radius != Fixed{};
       ++round) {
    const Vec3 moved = move * hit->time;
    const std::optional<ShapeHit> next =
        sweep_along_axes(moving.placed_at({moved, {}}), move - moved, still);
    if (!next) {
      return std::nullopt;
    }
    const Unit more = next->time * (Unit::one() - hit->time);
    hit = ShapeHit::surface(hit->time + more, next->normal);
    if (max_abs_component(move * more) <= kSkin) {
      break;
    }
  }
  return hit;
}

}  // namespace projsim
