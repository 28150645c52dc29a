#include "sim/collision/joints.h"

#include <projsim/math/algebra.h>

#include <algorithm>

namespace projsim {

std::optional<Direction> way_out_of(std::span<const ShapeHit> slides) {
  // Faces that were turned one by one are this far from parallel, at most.
  constexpr Unit kTilt{Unit::one().raw >> 20};
  // A face blocks half of the ways. An edge blocks those within 45 degrees of its inward diagonal.
  constexpr Unit kEdgeLimit{-Unit::one().raw / 10 * 7};
  const auto open_along = [&](const Vec3& guess) -> std::optional<Direction> {
    const auto way = largest_part(guess) > kOne * kTilt ? normalize(guess) : std::nullopt;
    const auto is_open = [&](const ShapeHit& slide) {
      return dot(*way, slide.normal) > (slide.other_faces > 0 ? kEdgeLimit : Unit{});
    };
    return way && std::all_of(slides.begin(), slides.end(), is_open) ? way : std::nullopt;
  };
  Vec3 sum;
  for (const ShapeHit& slide : slides) {
    sum = sum + slide.normal * kOne;
  }
  std::optional<Direction> way = open_along(sum);
  for (const ShapeHit& a : slides) {
    for (const ShapeHit& b : slides) {
      way = way ? way : open_along(a.normal * kOne + b.normal * kOne);
    }
  }
  return way;
}

}  // namespace projsim
