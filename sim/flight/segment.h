// A projectile's straight path through one step, and the limits that cut it short.
#pragma once

#include <projsim/math/clock.h>
#include <projsim/numbers.h>
#include <projsim/validation.h>

#include <optional>

namespace projsim {

struct Kinematics {
  Vec3 position;
  Vec3 velocity;
};

struct Segment {
  Kinematics from;
  Kinematics to;
  Interval when;

  Kinematics at(Unit share) const {
    return {lerp(from.position, to.position, share), lerp(from.velocity, to.velocity, share)};
  }

  /// The first `share` of it.
  Segment until(Unit share) const { return {from, at(share), {when.start, when.at(share)}}; }
  /// The rest of it.
  Segment after(Unit share) const { return {at(share), to, {when.at(share), when.end}}; }

  Vec3 travel() const { return to.position - from.position; }
};

constexpr bool in_range(const Vec3& position) {
  return largest_part(position) <= limits::kCoordinate;
}

/// False for any velocity that is too fast, and true for most others.
constexpr bool is_plainly_slow(const Vec3& velocity) {
  return largest_part(velocity) <= limits::kSpeed * kHalf;
}

/// True for most that are in range and plainly slow, and for no other, in a few operations.
PROJSIM_INLINE constexpr bool is_plainly_tame(const Kinematics& state) {
  const auto excess = [](const Vec3& v, int bits) {
    const auto raised = [&](Fixed part) { return static_cast<Word>(part.raw) + (Word{1} << bits); };
    return (raised(v.x) | raised(v.y) | raised(v.z)) >> (bits + 1);
  };
  static_assert(Fixed{std::int64_t{1} << 51} < limits::kCoordinate &&
                Fixed{std::int64_t{1} << 47} < limits::kSpeed * kHalf);
  return (excess(state.position, 51) | excess(state.velocity, 47)) == 0;
}

/// The share of `segment` at which it reaches the edge of the range, if it goes past it. It is 0
/// if it starts past it.
std::optional<Unit> leaves_range(const Segment& segment);

/// The share of a stride of this `length` at which the `left` of a distance is used up.
std::optional<Unit> uses_up(Fixed left, Fixed length);

}  // namespace projsim
