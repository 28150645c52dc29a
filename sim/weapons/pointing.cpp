#include "sim/weapons/pointing.h"

#include <algorithm>

namespace projsim {

Direction level_heading(const Frame& frame, const Direction& up) {
  const Direction tipped = dot(frame.forward, up) > Unit{} ? -frame.up : frame.up;
  return normalize(frame.forward - up * dot(frame.forward, up))
      .value_or(perpendicular_to(up, tipped));
}

Frame pitched(Frame frame, const Launcher& launcher, const Direction& up) {
  const auto [sin, cos] = sin_cos(launcher.elevation);
  if (launcher.has_vertical_elevation) {
    const Unit rise = dot(frame.forward, up);
    const Direction heading = level_heading(frame, up);
    const Unit run = dot(frame.forward, heading);
    // The vertical part is the sine of the raised pitch. Both parts are halved, to fit a `Unit`.
    const Unit raised = rise * cos * kHalf + run * sin * kHalf;
    frame = Frame::looking(normalize(heading * (run * kHalf) + up * raised).value_or(frame.forward),
                           frame.up);
  } else if (launcher.elevation != Angle{}) {
    frame = {frame.apply(Direction{.y = sin, .z = cos}),
             frame.apply(Direction{.y = cos, .z = -sin})};
  }
  if (launcher.max_pitch) {
    const SinCos most = sin_cos(*launcher.max_pitch);
    if (const Unit rise = dot(frame.forward, up); std::max(rise, -rise) > most.sin) {
      frame = Frame::looking(
          level_heading(frame, up) * most.cos + up * (rise > Unit{} ? most.sin : -most.sin), up);
    }
  }
  return frame;
}

std::pair<Angle, Angle> facing_for(const Direction& direction, const Launcher& launcher) {
  constexpr Direction kUp{.y = Unit::one()};
  const Euler turn = Frame::looking(direction, kUp).angles();
  const Angle yaw{-turn.y.degrees};
  if (!launcher.has_vertical_elevation) {
    return {yaw, {turn.x.degrees + launcher.elevation.degrees}};
  }
  const auto [sin, cos] = sin_cos(launcher.elevation);
  const Unit run = dot(direction, perpendicular_to(kUp, direction)) * kHalf;
  const Direction faced =
      normalize(Direction{.y = direction.y * kHalf - run * sin, .z = run * cos}).value_or(kUp);
  return {yaw, arc_tangent(-faced.y, faced.z)};
}

Fixed speed_along(const Direction& direction, Fixed speed, const Launcher& launcher,
                  const Direction& up) {
  if (launcher.level_speed == Fixed{}) {
    return speed;
  }
  const Fixed run = std::max(length(project_on_plane(direction * kOne, up)),
                             kOne * sin_cos(*launcher.max_pitch).cos);
  return std::min(speed + quotient(launcher.level_speed, run), limits::kSpeed);
}

Vec3 sighted_spot(const Sight& sight, const Aim& aim, const Vec3& muzzle, const World& world,
                  const QueryTime& query) {
  const Direction& up = world.scenario().up;
  const auto* body = std::get_if<BodyId>(&aim.target);
  const Vec3 base =
      body != nullptr ? world.seen_pose(*body, query).position : std::get<Vec3>(aim.target);
  Fixed height = sight.offset + times(sight.lift, length(project_on_plane(base - muzzle, up)));
  if (body != nullptr && world.is_actor(*body)) {
    const Bounds bounds = world.bounds_at(*body, world.seen_by(query, *body).end);
    height = height + bounds.size_along(up) * sight.share +
             (sight.eyes ? world.scenario()[*body].actor->eye_height : Fixed{});
  }
  return base + up * height;
}

}  // namespace projsim
