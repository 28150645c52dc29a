#pragma once

#include <projsim/math/algebra.h>
#include <projsim/movement.h>

namespace projsim {

/// Its whole way, for a target that is `gap` away.
inline Vec3 glide_toward(const Gliding& gliding, const Vec3& gap, const Direction& up) {
  const Vec3 level = flattened(gap, up);
  const Fixed climb = length(level) > gliding.reach
                          ? gliding.rise
                          : std::clamp(dot(gap, up), -gliding.rise, gliding.rise);
  return at_most(level, gliding.reach) + up * climb;
}

/// The share of its way that it has come: 3t² - 2t³, for the share t of its time.
inline Unit glided(const Gliding& gliding, Tick age) {
  const Unit time = share_within({age.count}, {gliding.duration.count});
  const Unit squared = time * time;
  const Unit surplus = squared - squared * time;
  return squared + surplus + surplus;
}

}  // namespace projsim
