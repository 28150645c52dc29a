#include "cli/view/framing.h"

#include <projsim/queries.h>

#include <algorithm>

namespace projsim {
namespace {

void add_body(Bounds3d& focus, const Picture& picture, BodyId body, double tick) {
  focus.add(picture.bodies[static_cast<std::size_t>(body)].positions.at(tick).position,
            reach_of(picture.scenario[body]));
}

}  // namespace

double reach_of(const Body& body) {
  double reach = 0;
  for (const Part& part : body.parts) {
    reach = std::max(reach, to_double(length(part.position)) +
                                to_double(display_shape(part.shape).framing_radius));
  }
  return reach;
}

Bounds3d focus_of(const Picture& picture, const Picture* old) {
  Bounds3d focus;
  std::vector<double> until(picture.paths.size(), -1);
  bool any_contact = false;
  for (const DrawnEvent& event : picture.events) {
    if (event.path && (event.touched || event.name == "fire")) {
      until[*event.path] = event.when;
      any_contact = any_contact || event.touched;
    }
    if (event.touched && picture.scenario[*event.touched].actor) {
      add_body(focus, picture, *event.touched, event.when);
    }
  }
  for (std::size_t i = 0; i < until.size(); ++i) {
    for (const CurveKey& key : picture.paths[i].curve.polyline()) {
      if (!any_contact || (key.tick <= until[i] && !key.is_open_end)) {
        focus.add(key.position);
      }
    }
  }
  const bool frames_every_body = picture.paths.empty();
  for (std::size_t i = 0; i < picture.bodies.size(); ++i) {
    if (frames_every_body || picture.scenario.bodies[i].actor) {
      add_body(focus, picture, static_cast<BodyId>(i), 0);
    }
  }
  for (std::size_t i = 0; old != nullptr && i < old->bodies.size(); ++i) {
    if (old->scenario.bodies[i].actor) {
      add_body(focus, *old, static_cast<BodyId>(i), 0);
    }
  }
  const Vec3d size = focus.is_empty() ? Vec3d{} : focus.size();
  const double widest = std::max({size.x, size.y, size.z});
  focus.add(focus.is_empty() ? Vec3d{} : focus.centre(), widest > 0 ? widest / 16 : 2);
  return focus;
}

ViewAxes side_view_of(const Bounds3d& focus, const Direction& up) {
  const auto horizontal_size = [&](Axis axis) {
    return focus.size()[axis] * (1 - std::abs(to_double(kOne * up[axis])));
  };
  Direction ahead;
  ahead[std::max({Axis::kZ, Axis::kY, Axis::kX}, [&](Axis a, Axis b) {
    return horizontal_size(a) < horizontal_size(b);
  })] = Unit::one();
  const Direction right = perpendicular_to(up, ahead);
  return {to_vec3d(right * kOne), to_vec3d(up * kOne), to_vec3d(cross(right, up) * kOne)};
}

}  // namespace projsim
