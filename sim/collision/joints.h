// Resolves simultaneous hits at a joint, which is a seam where shapes meet (not a constraint). Each
// item of a list that these functions take has a `ShapeHit` named `touch`.
#pragma once

#include <projsim/math/algebra.h>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "sim/base/scratch.h"
#include "sim/collision/sweep.h"

namespace projsim {

inline constexpr auto kIsSliding = [](const auto& item) {
  return item.touch.kind == ShapeHit::Kind::kSliding;
};

/// Returns a direction in which a ray is clear of all the faces that it slides along, if any.
inline std::optional<Direction> escape_direction(std::span<const ShapeHit> slides) {
  // Faces that were rotated separately can be this far from parallel.
  constexpr Unit kTilt{Unit::one().raw >> 20};
  // A face blocks half of all directions. An edge blocks those within 45 degrees of its inward
  // diagonal, and cos 45° is about 7/10.
  constexpr Unit kEdgeLimit{-Unit::one().raw / 10 * 7};
  const auto open_along = [&](const Vec3& guess) -> std::optional<Direction> {
    const auto direction =
        max_abs_component(guess) > kOne * kTilt ? normalize(guess) : std::nullopt;
    const auto is_open = [&](const ShapeHit& slide) {
      return dot(*direction, slide.normal) > (slide.other_faces > 0 ? kEdgeLimit : Unit{});
    };
    return direction && std::all_of(slides.begin(), slides.end(), is_open) ? direction
                                                                           : std::nullopt;
  };
  Vec3 sum;
  for (const ShapeHit& slide : slides) {
    sum = sum + slide.normal * kOne;
  }
  std::optional<Direction> direction = open_along(sum);
  for (const ShapeHit& a : slides) {
    for (const ShapeHit& b : slides) {
      direction = direction ? direction : open_along(a.normal * kOne + b.normal * kOne);
    }
  }
  return direction;
}

/// Resolves the sliding hits in `found`. If the faces enclose the ray on all sides, the ray is in a
/// joint, and each slide becomes an inside hit. Otherwise the ray only skims the faces: the slides
/// are removed, and the result is an offset that would lift the ray clear of them.
template <class Item>
std::optional<Vec3> resolve_slides(std::vector<Item>& found) {
  if (std::none_of(found.begin(), found.end(), kIsSliding)) {
    return std::nullopt;
  }
  Scratch<ShapeHit> slides;
  for (const Item& item : found) {
    if (kIsSliding(item)) {
      slides.push_back(item.touch);
    }
  }
  if (const std::optional<Direction> out = escape_direction(slides)) {
    std::erase_if(found, kIsSliding);
    return *out * kSlack;
  }
  for (Item& item : found) {
    if (kIsSliding(item)) {
      item.touch = {
          .kind = ShapeHit::Kind::kInside, .time = {}, .normal = {}, .block = item.touch.block};
    }
  }
  return std::nullopt;
}

/// Whether a ray that skims a floor has only caught the edge of the next tile. That is so if it
/// hits a side face of the tile, but `cast` finds no hit once the ray is lifted clear.
bool is_seam(const ShapeHit& touch, const Sweep& ray, const Vec3& lift, const auto& cast) {
  return touch.kind == ShapeHit::Kind::kSurface && abs(dot(lift, touch.normal)) <= kRoundingError &&
         !cast(ray.relative_to(-lift));
}

/// Gives `first` the normal of the hit that touches the fewest faces, among those up to time
/// `latest`. At a seam in a tiled floor, that is the exposed top face and not a buried side.
void use_exposed_normal(ShapeHit& first, const auto& found, Unit latest) {
  for (const auto& item : found) {
    const ShapeHit& touch = item.touch;
    if (touch.time <= latest && touch.kind == ShapeHit::Kind::kSurface &&
        touch.other_faces < first.other_faces) {
      first.normal = touch.normal;
      first.other_faces = touch.other_faces;
    }
  }
}

}  // namespace projsim
