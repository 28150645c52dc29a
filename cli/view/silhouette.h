// A body's shape, as it looks from far away.
#pragma once

#include <projsim/math/rotation.h>

#include <vector>

#include "cli/view/picture.h"

namespace projsim {

/// Each is of length one. What it sees has X to the right, Y up, and Z toward the eye.
struct Outlook {
  Spot right;
  Spot up;
  Spot back;

  Spot see(const Spot& p) const {
    const auto along = [&](const Spot& axis) { return p.x * axis.x + p.y * axis.y + p.z * axis.z; };
    return {along(right), along(up), along(back)};
  }
};

/// Convex, and anticlockwise, so that several fill as one.
using Polygon = std::vector<Spot>;

/// As `outlook` sees it. What is outside `window`, in its depth too, may be left out; so is a plane
/// that is not seen edge on.
std::vector<Polygon> silhouette_of(const Part& part, const Pose& body, const Outlook& outlook,
                                   const Extent& window);

}  // namespace projsim
