// Shapes that are met together, where they join. Each item of a list has a `touch`.
#pragma once

#include <projsim/math/algebra.h>

#include <optional>
#include <span>
#include <vector>

#include "sim/collision/sweep.h"

namespace projsim {

inline constexpr auto kIsSliding = [](const auto& item) {
  return item.touch.kind == ShapeHit::Kind::kSliding;
};

/// A way to open air for a ray with these slides, if there is one.
std::optional<Direction> way_out_of(std::span<const ShapeHit> slides);

/// Takes the slides out. A ray that they press from all sides is in a joint, and so inside each
/// shape. Otherwise it skims them, and the result is a step that would lift it clear.
template <class Item>
std::optional<Vec3> settle_slides(std::vector<Item>& found) {
  std::vector<ShapeHit> slides;
  for (const Item& item : found) {
    if (kIsSliding(item)) {
      slides.push_back(item.touch);
    }
  }
  if (slides.empty()) {
    return std::nullopt;
  }
  if (const std::optional<Direction> out = way_out_of(slides)) {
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

/// Whether a ray that skims a floor only catches the edge of the next tile: it meets an upright
/// face of that box, but `cast` does not once it is lifted clear.
bool is_seam(const ShapeHit& touch, const Sweep& ray, const Vec3& lift, const auto& cast) {
  return touch.kind == ShapeHit::Kind::kSurface && abs(dot(lift, touch.normal)) <= kWaver &&
         !cast(ray.relative_to(-lift));
}

/// In the joint of a tiled floor, the tile that is met on the fewest faces knows which way is up.
/// It gives `first` its normal, if it is met by `latest`.
void take_open_face(ShapeHit& first, const auto& found, Unit latest) {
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
