// Segments of a projectile's path, the limits of the range, and what a surface does to a velocity.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/validation.h>

#include <optional>
#include <span>

namespace projsim {

struct Kinematics {
  Vec3 position;
  Vec3 velocity;
};

/// A straight piece of a projectile's path.
struct Segment {
  Kinematics from;
  Kinematics to;
  Interval when;

  Kinematics at(Unit share) const {
    return {lerp(from.position, to.position, share), lerp(from.velocity, to.velocity, share)};
  }

  /// These two return the parts of the segment before and after `share` of it.
  Segment until(Unit share) const { return {from, at(share), {when.start, when.at(share)}}; }
  Segment after(Unit share) const { return {at(share), to, {when.at(share), when.end}}; }

  Vec3 travel() const { return to.position - from.position; }
};

constexpr bool in_range(const Vec3& position) {
  return largest_part(position) <= limits::kCoordinate;
}

/// Returns false for any velocity that is too fast, and true for most others.
constexpr bool is_surely_slow(const Vec3& velocity) {
  return largest_part(velocity) <= limits::kSpeed * kHalf;
}

/// A test of `in_range` and `is_surely_slow` in a few operations. It may wrongly give false.
PROJSIM_INLINE constexpr bool is_surely_in_limits(const Kinematics& state) {
  const auto excess = [](const Vec3& v, int bits) {
    const auto raised = [&](Fixed part) { return static_cast<Word>(part.raw) + (Word{1} << bits); };
    return (raised(v.x) | raised(v.y) | raised(v.z)) >> (bits + 1);
  };
  static_assert(Fixed{std::int64_t{1} << 51} < limits::kCoordinate &&
                Fixed{std::int64_t{1} << 47} < limits::kSpeed * kHalf);
  return (excess(state.position, 51) | excess(state.velocity, 47)) == 0;
}

/// Returns the share of `segment` at which it leaves the range: 0 if it starts outside.
std::optional<Unit> leaves_range(const Segment& segment);

inline Direction direction_or_zero(const Vec3& v) { return normalize(v).value_or(Direction{}); }

inline Vec3 reflected(const Vec3& velocity, const Direction& normal) {
  return flattened(velocity, normal) + normal * abs(dot(velocity, normal));
}

/// Returns `v` made shorter by `loss`, or zero.
inline Vec3 slowed(const Vec3& v, Fixed loss) {
  const Fixed size = loss == Fixed{} ? kOne : length(v);
  return size <= loss ? Vec3{} : v * share_within(size - loss, size);
}

/// Returns what is left of a velocity or a move that presses on a surface, relative to that
/// surface. By Coulomb's law, it loses `friction` times as much along the surface as into it.
inline Vec3 slid(const Vec3& v, const Direction& normal, Fixed friction) {
  const Fixed inward = -dot(v, normal);
  return inward <= Fixed{} ? v : slowed(flattened(v, normal), times(friction, inward));
}

/// If `move`, which runs along the surface with `normal`, presses on one of the `earlier` surfaces,
/// turns it and `velocity` along the crease of the two, and returns that other surface's normal.
/// Among three surfaces, both become zero.
std::optional<Direction> follow_crease(const Direction& normal, std::span<const Direction> earlier,
                                       Vec3& move, Vec3& velocity);

}  // namespace projsim
