// Where a picture's bodies stand.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/math/rotation.h>

#include <algorithm>

#include "cli/view/picture.h"

namespace projsim {

/// Held within what a pose can turn.
inline Vec3 to_coordinates(const Spot& point) {
  return each(point, [](double part) { return to_fixed(std::clamp(part, -2e8, 2e8)); });
}

inline Pose pose_at(const Figure& figure, double tick) {
  return {to_coordinates(figure.positions.at(tick).position),
          Rotation(each(to_coordinates(figure.angles.at(tick).position),
                        [](Fixed degrees) { return Angle{degrees}; }))};
}

/// The middle of the action, in the frame of one of a body's parts.
inline Spot focus_from(const Picture& picture, const Figure& figure, const Part& part) {
  const Vec3 in_body = pose_at(figure, 0).to_local(to_coordinates(picture.focus.centre()));
  return to_spot(Pose{part.position, Rotation(part.rotation)}.to_local(in_body));
}

/// "solid", "actor", "water", "wind", "portal" or "trigger".
inline std::string_view kind_of(const Body& body) {
  if (!body.volume) {
    return body.actor ? "actor" : "solid";
  }
  if (const auto* medium = std::get_if<Medium>(&*body.volume)) {
    return medium->is_water ? "water" : "wind";
  }
  return std::holds_alternative<Portal>(*body.volume) ? "portal" : "trigger";
}

}  // namespace projsim
