#include "sim/collision/sweep_triangle.h"

#include "sim/collision/bounds.h"
#include "sim/collision/sweep_edge.h"
#include "sim/collision/sweep_sphere.h"

namespace projsim {
namespace {

/// Widening the edges of a sliver draws its tip far out. This (2^-12) is where it is cut off.
constexpr Fixed kLongestTip{1 << 20};

/// The triangle's plane, as the sweep sees it. Lengths are multiplied by that of `normal`.
struct Facing {
  IntVector<113> normal;  ///< On the side where the sweep starts.
  Int<171> height;        ///< Of the start.
  Int<171> closing;
  bool reversed = false;  ///< Whether the corners run clockwise about `normal`.
};

Facing face_toward(const Triangle& triangle, const Sweep& sweep) {
  const Point a = point(triangle.corners[0]);
  const auto normal = cross(point(triangle.corners[1]) - a, point(triangle.corners[2]) - a);
  const auto height = dot(normal, point(sweep.from) - a);
  const auto closing = dot(normal, point(sweep.from) - point(sweep.to));
  const bool reversed = height.zero() ? closing.negative() : height.negative();
  return reversed ? Facing{-normal, -height, -closing, true} : Facing{normal, height, closing};
}

/// Whether `holds(start, end)` for each edge, taken anticlockwise about the facing normal.
bool all_edges(const Triangle& triangle, const Facing& facing, const auto& holds) {
  const Point a = point(triangle.corners[0]);
  const Point b = point(triangle.corners[facing.reversed ? 2 : 1]);
  const Point c = point(triangle.corners[facing.reversed ? 1 : 2]);
  return holds(a, b) && holds(b, c) && holds(c, a);
}

bool is_near(const Triangle& triangle, const Vec3& centre, Fixed radius) {
  return bounds_of(triangle.corners).grown(radius + kLongestTip).contains(centre);
}

auto waver_of(const Facing& facing) { return taxicab_length(facing.normal) * coordinate(kWaver); }

std::optional<ShapeHit> cast_ray(const Triangle& triangle, const Facing& facing,
                                 const Sweep& sweep) {
  if (!facing.closing.positive() || facing.height > shift_up<1>(facing.closing)) {
    return std::nullopt;
  }
  // A very short sweep closes little at any angle, so that alone does not make it level.
  constexpr Fixed kShortestLevel{1 << 16};
  const auto waver = waver_of(facing);
  const bool is_level = sweep.arrival != Arrival::kRebounded && facing.closing <= waver &&
                        largest_part(sweep.travel()) >= kShortestLevel;
  if (is_level || (sweep.arrival == Arrival::kPlaced && facing.height <= waver)) {
    return std::nullopt;
  }
  // The triple product is the signed distance between the ray's line and the edge's, times the
  // length of `across`.
  const Point start = point(sweep.from);
  const auto travel = point(sweep.to) - start;
  const bool through = all_edges(triangle, facing, [&](const Point& a, const Point& b) {
    const auto across = cross(b - a, travel);
    const auto inward = dot(across, start - a);
    return !inward.negative() || -inward <= taxicab_length(across) * coordinate(kSkin);
  });
  const auto time = through ? sweep.time_to_close(facing.height, facing.closing) : std::nullopt;
  if (!time || !is_near(triangle, sweep.at(*time), {})) {
    return std::nullopt;
  }
  return ShapeHit::surface(*time, direction_of(facing.normal));
}

/// Whether `centre` is straight above the triangle, allowing for its own rounding.
bool is_above(const Triangle& triangle, const Facing& facing, const Vec3& centre, Fixed radius) {
  return is_near(triangle, centre, radius) &&
         all_edges(triangle, facing, [&](const Point& a, const Point& b) {
           const auto inward = cross(facing.normal, b - a);
           return -dot(inward, point(centre) - a) <= taxicab_length(inward);
         });
}

std::optional<ShapeHit> touch_rim(const Triangle& triangle, const Sweep& sweep) {
  std::optional<ShapeHit> best;
  for (std::size_t i = 0; i < 3; ++i) {
    const Sweep from_corner = sweep.relative_to(triangle.corners[i]);
    const Vec3 edge = triangle.corners[(i + 1) % 3] - triangle.corners[i];
    keep_earliest(best, sweep_against_edge(edge, from_corner));
    keep_earliest(best, sweep_against(Sphere{}, from_corner));
  }
  return best;
}

std::optional<ShapeHit> cast_sphere(const Triangle& triangle, const Facing& facing,
                                    const Sweep& sweep) {
  if (is_zero(facing.normal)) {
    return touch_rim(triangle, sweep);
  }
  const auto normal_squared = length_squared(facing.normal);
  const auto scale = square_root(normal_squared);
  const auto gap = facing.height - square_root(normal_squared * square(coordinate(sweep.radius)));
  const auto skin = scale * coordinate(kSkin);

  if (gap < -skin) {
    return is_above(triangle, facing, sweep.from, sweep.radius) ? ShapeHit::inside()
                                                                : touch_rim(triangle, sweep);
  }
  if (facing.closing <= scale * coordinate(gap <= skin ? kWaver : Fixed{})) {
    return std::nullopt;
  }
  const auto time = sweep.time_to_close(gap, facing.closing);
  if (!time) {
    return std::nullopt;
  }
  if (is_above(triangle, facing, sweep.at(*time), sweep.radius)) {
    return ShapeHit::surface(*time, direction_of(facing.normal));
  }
  return touch_rim(triangle, sweep);
}

}  // namespace

std::optional<ShapeHit> sweep_against(const Triangle& triangle, const Sweep& sweep) {
  const Facing facing = face_toward(triangle, sweep);
  if (!sweep.is_ray()) {
    return cast_sphere(triangle, facing, sweep);
  }
  if (sweep.arrival == Arrival::kInFront && facing.reversed && facing.height <= waver_of(facing)) {
    return cast_ray(triangle, {-facing.normal, {}, -facing.closing}, sweep);
  }
  return cast_ray(triangle, facing, sweep);
}

}  // namespace projsim
