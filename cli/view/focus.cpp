#include "cli/view/focus.h"

#include <algorithm>

namespace projsim {
namespace {

double reach_of(const Box& box) { return to_double(length(box.half_size)); }
double reach_of(const Sphere& sphere) { return to_double(sphere.radius); }
double reach_of(const Capsule& capsule) { return to_double(capsule.radius + capsule.half_length); }
/// A plane, a mesh or blocks may be the whole level.
double reach_of(const auto& /*shape*/) { return 0; }

void add_body(Extent& focus, const Picture& picture, BodyId body, double tick) {
  double reach = 0;
  for (const Part& part : picture.scenario[body].parts) {
    reach = std::max(reach,
                     to_double(length(part.position)) +
                         std::visit([](const auto& shape) { return reach_of(shape); }, part.shape));
  }
  focus.add(picture.figures[static_cast<std::size_t>(body)].positions.at(tick).position, reach);
}

}  // namespace

Extent focus_of(const Picture& picture) {
  Extent focus;
  std::vector<double> until(picture.flown.size(), -1);
  bool any_meets = false;
  for (const Happening& event : picture.happenings) {
    if (event.flown && (event.met || event.name == "fire")) {
      until[*event.flown] = event.when;
      any_meets = any_meets || event.met;
    }
    if (event.met && picture.scenario[*event.met].actor) {
      add_body(focus, picture, *event.met, event.when);
    }
  }
  for (std::size_t i = 0; i < until.size(); ++i) {
    for (const CurveKey& key : picture.flown[i].curve.outline()) {
      if (!any_meets || (key.tick <= until[i] && !key.is_open_end)) {
        focus.add(key.position);
      }
    }
  }
  const bool takes_all = picture.flown.empty();
  for (std::size_t i = 0; i < picture.figures.size(); ++i) {
    if (takes_all || picture.scenario.bodies[i].actor) {
      add_body(focus, picture, static_cast<BodyId>(i), 0);
    }
  }
  const Spot size = focus.is_empty() ? Spot{} : focus.high - focus.low;
  const double widest = std::max({size.x, size.y, size.z});
  focus.add(focus.is_empty() ? Spot{} : focus.centre(), widest > 0 ? widest / 16 : 2);
  return focus;
}

}  // namespace projsim
