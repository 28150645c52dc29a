// The outline of a shape in an orthographic view, for a still.
#pragma once

#include <projsim/math/rotation.h>

#include <vector>

#include "cli/view/picture.h"

namespace projsim {

/// The unit axes of a view. A projected point has X to the right, Y up, and Z toward the eye.
struct ViewAxes {
  Vec3d right;
  Vec3d up;
  Vec3d back;

  Vec3d project(const Vec3d& p) const {
    const auto along = [&](const Vec3d& axis) {
      return p.x * axis.x + p.y * axis.y + p.z * axis.z;
    };
    return {along(right), along(up), along(back)};
  }
};

/// A convex polygon. All run anticlockwise, so that overlapping ones fill as one shape.
using Polygon = std::vector<Vec3d>;

/// Returns polygons that together cover the part. They may leave out whatever is outside `window`,
/// including its depth, and any plane that is not seen edge on.
std::vector<Polygon> silhouette_of(const Part& part, const Pose& body, const ViewAxes& view,
                                   const Bounds3d& window);

}  // namespace projsim
