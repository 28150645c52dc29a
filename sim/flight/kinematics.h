// Segments of a projectile's path, the coordinate range, and what a surface does to a velocity.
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

  Kinematics at(Unit fraction) const {
    return {lerp(from.position, to.position, fraction), lerp(from.velocity, to.velocity, fraction)};
  }

  /// These two return the parts of the segment before and after `fraction` of it.
  Segment until(Unit fraction) const {
    return {from, at(fraction), {when.start, when.at(fraction)}};
  }
  Segment after(Unit fraction) const { return {at(fraction), to, {when.at(fraction), when.end}}; }

  Vec3 travel() const { return to.position - from.position; }
};

constexpr bool in_range(const Vec3& position) {
  return max_abs_component(position) <= limits::kCoordinate;
}

/// A velocity whose components are all within this is within the speed limit.
inline constexpr Fixed kModerateSpeed = Fixed::whole(57'000);
static_assert(kModerateSpeed.raw / 1000 * 1733 < limits::kSpeed.raw);

/// Whether the position is in range, and the velocity is surely within the speed limit.
PROJSIM_INLINE bool is_moderate(const Kinematics& state) {
  return in_range(state.position) && max_abs_component(state.velocity) <= kModerateSpeed;
}

/// Returns the fraction of `segment` at which it leaves the range, or 0 if it starts outside.
std::optional<Unit> leaves_range(const Segment& segment);

inline Direction direction_or_zero(const Vec3& v) { return normalize(v).value_or(Direction{}); }

inline Vec3 reflected(const Vec3& velocity, const Direction& normal) {
  return project_on_plane(velocity, normal) + normal * abs(dot(velocity, normal));
}

/// Returns `v` made shorter by `loss`, or zero.
inline Vec3 slowed(const Vec3& v, Fixed loss) {
  const Fixed size = loss == Fixed{} ? kOne : length(v);
  return size <= loss ? Vec3{} : v * clamped_fraction(size - loss, size);
}

/// Returns what is left of a velocity or a move that presses on a surface, relative to that
/// surface. By Coulomb's law, it loses `friction` times as much along the surface as into it.
inline Vec3 slid(const Vec3& v, const Direction& normal, Fixed friction) {
  const Fixed inward = -dot(v, normal);
  return inward <= Fixed{} ? v : slowed(project_on_plane(v, normal), times(friction, inward));
}

/// If `move`, which runs along the surface with `normal`, presses on one of the `earlier` surfaces,
/// turns it and `velocity` along the crease of the two, and returns that other surface's normal.
/// Among three surfaces, both become zero.
std::optional<Direction> follow_crease(const Direction& normal, std::span<const Direction> earlier,
                                       Vec3& move, Vec3& velocity);

}  // namespace projsim
