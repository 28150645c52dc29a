// Draws a picture's overlays in its SVG still.
#pragma once

#include <functional>

#include "cli/view/picture.h"

namespace projsim {

struct StillOverlays {
  std::string drawing;
  std::vector<std::pair<std::string, Vec3d>> labels;  ///< Each text, and its place on the page.
};

/// Draws the actors' facing and the overlays at `tick`, and those that are kept if they are few.
/// `to_page` converts a point of the world, and `scale` a length.
StillOverlays draw_overlays(const Picture& picture, Tick tick,
                            const std::function<Vec3d(const Vec3d&)>& to_page, double scale);

}  // namespace projsim
