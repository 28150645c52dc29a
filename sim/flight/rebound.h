// What a surface does to a velocity. Each velocity here is relative to the surface.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/projectile.h>

#include <optional>

namespace projsim {

/// Whether a contact is glancing enough, and the surface hard enough. An unset `hardness` is that
/// of something impenetrable.
inline bool ricochets(const Ricochet& rule, const Vec3& velocity, const Direction& normal,
                      std::optional<Fixed> hardness) {
  if (rule.max_angle == Angle{} || hardness.value_or(rule.min_hardness) < rule.min_hardness) {
    return false;
  }
  const auto travel = normalize(velocity);
  // A shot at exactly the limit is within it, however its direction was rounded.
  constexpr Unit kRounding{Unit::one().raw >> 30};
  return rule.max_angle.degrees >= Fixed::whole(90) ||
         (travel && -dot(*travel, normal) <= sin_cos(rule.max_angle).sin + kRounding);
}

inline Vec3 reflected(const Vec3& velocity, const Direction& normal) {
  return flattened(velocity, normal) + normal * abs(dot(velocity, normal));
}

/// Shorter by `loss`, or zero.
inline Vec3 slowed(const Vec3& v, Fixed loss) {
  const Fixed size = loss == Fixed{} ? kOne : length(v);
  return size <= loss ? Vec3{} : v * share_within(size - loss, size);
}

inline Vec3 bounced(const impacts::Bounce& rule, const Vec3& velocity, const Direction& normal) {
  return flattened(velocity, normal) * (Unit::one() - rule.friction) +
         normal * (abs(dot(velocity, normal)) * rule.restitution);
}

/// A velocity or a move that presses on a surface, once the surface has pressed back. By Coulomb's
/// law, it loses `friction` times as much along the surface as into it.
inline Vec3 slid(const Vec3& v, const Direction& normal, Fixed friction) {
  const Fixed inward = -dot(v, normal);
  return inward <= Fixed{} ? v : slowed(flattened(v, normal), times(friction, inward));
}

}  // namespace projsim
