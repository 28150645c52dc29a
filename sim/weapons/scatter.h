// Which way each projectile of a shot goes.
#pragma once

#include <projsim/launcher.h>

#include "sim/base/random_stream.h"

namespace projsim {

/// The place of projectile `index`, of `count`, about the shot's own direction.
inline Direction in_formation(const Formation& formation, const Frame& frame, std::uint32_t index,
                              std::uint32_t count) {
  const auto part = [](Fixed whole, std::int64_t taken, std::int64_t of) {
    return Angle{{to_int64(divide(exact(whole) * Int<40>(taken), Int<40>(of)))}};
  };
  if (formation.kind == Formation::Kind::kRing) {
    const SinCos out = sin_cos(formation.angle);
    const SinCos around = sin_cos(part(Fixed::whole(360), index, count));
    return frame.apply(Direction{out.sin * around.sin, out.sin * around.cos, out.cos});
  }
  // The two ends of a full circle would be the same.
  const std::int64_t gaps =
      formation.angle.degrees == Fixed::whole(360) ? count : std::max(count - 1, 1U);
  const SinCos yaw =
      sin_cos(part(formation.angle.degrees, 2 * std::int64_t{index} + 1 - count, 2 * gaps));
  return frame.apply(Direction{.x = yaw.sin, .z = yaw.cos});
}

struct Departure {
  Frame frame;
  Vec3 velocity;
};

inline Departure scattered(const Spread& spread, Frame frame, Fixed speed, RandomStream random) {
  if (spread.cone != Angle{}) {
    frame = Frame::looking(random.within(frame, spread.cone), frame.up);
  }
  if (spread.triangular == Unit{}) {
    return {frame, frame.forward * speed};
  }
  // Halved, so that the sum fits.
  Vector<Unit> half = frame.forward * kHalf;
  for (const Axis axis : kAxes) {
    half[axis] = half[axis] + random.triangular() * spread.triangular * kHalf;
  }
  return {Frame::looking(normalize(half).value_or(frame.forward), frame.up),
          half * (speed + speed)};
}

}  // namespace projsim
