#include "sim/flight/projectile_broad_phase.h"

#include "sim/collision/shape_box.h"
#include "sim/collision/shape_sphere.h"

namespace projsim {

std::optional<ProjectileBroadPhase::Proxy> as_target(const StepContext& context,
                                                     Projectile& projectile) {
  const ProjectileType& type = context.scenario[projectile.shot.type];
  if (!type.when_struck || projectile.set == FlightSet::kNone || projectile.state().is_held()) {
    return std::nullopt;
  }
  const Flight flight = context.projectiles.flight_of(projectile);
  const Fixed half = type.size * kHalf;
  return ProjectileBroadPhase::Proxy{
      &projectile, flight.position + context.scenario.up * half,
      integrate(flight.velocity, context.clock.step()), Box{{half, half, half}},
      owner_of(projectile.state(), context.scenario[projectile.shot.launcher])};
}

HittableProjectiles find_hittable_projectiles(const StepContext& context) {
  const FlightRules& rules = context.rules;
  if (!rules.any_sticks_in_projectiles && !rules.any_hits_projectiles) {
    return {};
  }
  std::vector<ProjectileBroadPhase::Proxy> hosts;
  std::vector<ProjectileBroadPhase::Proxy> targets;
  for (Projectile* projectile : context.projectiles.all()) {
    const ProjectileType& type = context.scenario[projectile->shot.type];
    if (rules.any_sticks_in_projectiles && projectile->state().is_held() &&
        std::holds_alternative<impacts::Stick>(type.impact.kind)) {
      const Vec3 position = context.projectiles.flight_of(*projectile).position;
      hosts.push_back({projectile, position, {}, Sphere{type.radius}});
    }
    if (const auto target =
            rules.any_hits_projectiles ? as_target(context, *projectile) : std::nullopt) {
      targets.push_back(*target);
    }
  }
  return {ProjectileBroadPhase(std::move(hosts)), ProjectileBroadPhase(std::move(targets))};
}

CoarseBounds ProjectileBroadPhase::Proxy::bounds() const {
  const auto* ball = std::get_if<Sphere>(&shape);
  const Bounds path = bounds_of(std::array{centre, centre + move});
  return CoarseBounds::of(
      path.grown(ball != nullptr ? ball->radius : std::get<Box>(shape).half_size.x));
}

ProjectileBroadPhase::ProjectileBroadPhase(std::vector<Proxy> all) : all_(std::move(all)) {
  std::vector<Tree::Item> items;
  items.reserve(all_.size());
  for (const Proxy& one : all_) {
    items.push_back({one.bounds(), static_cast<std::uint32_t>(items.size())});
  }
  tree_ = Tree(std::move(items));
}

std::optional<ProjectileBroadPhase::Hit> ProjectileBroadPhase::cast(
    const Sweep& sweep, Unit start, Unit end,
    const std::function<bool(const Proxy&)>& filter) const {
  std::optional<Hit> first;
  tree_.search(Probe(sweep), [&](std::uint32_t index) {
    const Proxy& one = all_[index];
    const Sweep seen{sweep.from - one.centre - one.move * start,
                     sweep.to - one.centre - one.move * end, sweep.radius, sweep.arrival};
    const auto touch =
        std::visit([&](const auto& shape) { return sweep_against(shape, seen); }, one.shape);
    if (touch && touch->kind == ShapeHit::Kind::kSurface && filter(one) &&
        (!first || touch->time < first->touch.time ||
         (touch->time == first->touch.time &&
          one.projectile->shot.id < first->one->projectile->shot.id))) {
      first = {&one, *touch};
    }
  });
  return first;
}

}  // namespace projsim
