#pragma once

#include <projsim/scenario.h>

#include "sim/collision/sweep.h"

namespace projsim {

/// The first touch with the half-space behind a plane. A sweep that starts on the plane and does
/// not move inward misses; a ray that moves along it is sliding. The widest intermediate has 186
/// bits.
inline std::optional<ShapeHit> sweep_against(const Plane& plane, const Sweep& sweep) {
  const auto fine = [](Fixed length) { return coordinate(length) * exact(Unit::one()); };
  const auto height = dot(point(sweep.from), exact(plane.normal));
  const auto gap = height - fine(sweep.radius);
  if (gap < -fine(kSkin)) {
    return ShapeHit::inside();
  }
  const auto closing = height - dot(point(sweep.to), exact(plane.normal));
  if (gap <= fine(kSkin) && closing <= fine(kWaver)) {
    const bool slides = sweep.is_ray() && closing >= -fine(kWaver);
    return slides ? std::optional(ShapeHit::sliding(plane.normal)) : std::nullopt;
  }
  const auto time = closing.positive() ? sweep.time_to_close(gap, closing) : std::nullopt;
  return time ? std::optional(ShapeHit::surface(*time, plane.normal)) : std::nullopt;
}

}  // namespace projsim
