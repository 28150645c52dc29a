#include "sim/flight/projectile_broad_phase.h"

#include "sim/collision/shape_box.h"
#include "sim/collision/shape_sphere.h"

namespace projsim {
namespace {

bool is_held(const Projectiles& projectiles, std::size_t slot) {
  const ExtendedState* extended = projectiles.extended_states[slot].get();
  return extended != nullptr && extended->is_held();
}

}  // namespace

std::optional<ProjectileBroadPhase::Proxy> as_target(const StepContext& context, std::size_t slot) {
  const Projectiles& projectiles = context.projectiles;
  const Flight& flight = projectiles.flights[slot];
  const ProjectileType& type = context.scenario[flight.type];
  if (!type.when_struck || is_held(projectiles, slot)) {
    return std::nullopt;
  }
  const Fixed half = type.size * kHalf;
  return ProjectileBroadPhase::Proxy{
      projectiles.shot(slot, context.scenario), flight.position + context.scenario.up * half,
      integrate(flight.velocity, context.clock.step()), Box{{half, half, half}},
      owner_of(projectiles.extended_states[slot].get(), context.scenario[flight.launcher])};
}

HittableProjectiles find_hittable_projectiles(const StepContext& context) {
  const Projectiles& projectiles = context.projectiles;
  const FastPaths& fast_paths = context.fast_paths;
  std::vector<ProjectileBroadPhase::Proxy> hosts;
  for (std::size_t slot = 0; fast_paths.any_sticks_in_projectiles && slot < projectiles.size();
       ++slot) {
    const Flight& flight = projectiles.flights[slot];
    const ProjectileType& type = context.scenario[flight.type];
    if (is_held(projectiles, slot) && std::holds_alternative<impacts::Stick>(type.impact.kind)) {
      hosts.push_back(
          {projectiles.shot(slot, context.scenario), flight.position, {}, Sphere{type.radius}});
    }
  }
  std::vector<ProjectileBroadPhase::Proxy> targets;
  for (std::size_t slot = 0; fast_paths.any_hits_projectiles && slot < projectiles.size(); ++slot) {
    if (const auto target = as_target(context, slot)) {
      targets.push_back(*target);
    }
  }
  return {ProjectileBroadPhase(std::move(hosts)), ProjectileBroadPhase(std::move(targets))};
}

ProjectileBroadPhase::ProjectileBroadPhase(std::vector<Proxy> all) : all_(std::move(all)) {
  std::vector<Tree::Item> items;
  items.reserve(all_.size());
  for (const Proxy& one : all_) {
    const auto* ball = std::get_if<Sphere>(&one.shape);
    const Bounds path = bounds_of(std::array{one.centre, one.centre + one.move});
    items.push_back({CoarseBounds::of(path.grown(
                         ball != nullptr ? ball->radius : std::get<Box>(one.shape).half_size.x)),
                     static_cast<std::uint32_t>(items.size())});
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
         (touch->time == first->touch.time && one.shot.id < first->one->shot.id))) {
      first = {&one, *touch};
    }
  });
  return first;
}

}  // namespace projsim
