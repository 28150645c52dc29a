#pragma once

#include <projsim/math/algebra.h>
#include <projsim/math/rotation.h>
#include <projsim/movement.h>

namespace projsim {

/// The projectile's frame after `age` of its spin about `axis`, on top of `base`.
inline Frame attitude_at(const Attitude& attitude, const Frame& base, const Direction& axis,
                         const Seconds& age) {
  const auto degrees = shift_down<kSecondsFractionBits>(exact(attitude.spin.degrees) * age);
  const auto full_turn = exact(Fixed::whole(360));
  const SinCos spin = sin_cos({{to_int64(degrees - divide(degrees, full_turn) * full_turn)}});
  const Rotation offset(attitude.offset);
  const auto place = [&](const Direction& own) {
    return base.apply(turned(offset.apply(own), axis, spin));
  };
  return {place({.z = Unit::one()}), place({.y = Unit::one()})};
}

}  // namespace projsim
