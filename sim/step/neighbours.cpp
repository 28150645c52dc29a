#include "sim/step/neighbours.h"

#include "sim/geometry/sweep_box.h"
#include "sim/geometry/sweep_sphere.h"

namespace projsim {
namespace {

bool is_held(const Projectiles& projectiles, std::size_t slot) {
  const Course* course = projectiles.courses[slot].get();
  return course != nullptr && course->phase == Course::Phase::kHeld;
}

}  // namespace

std::optional<Neighbours::One> as_target(const Context& context, std::size_t slot) {
  const Projectiles& projectiles = context.state.projectiles;
  const Flight& flight = projectiles.flights[slot];
  const ProjectileType& type = context.scenario[flight.type];
  if (!type.when_struck || is_held(projectiles, slot)) {
    return std::nullopt;
  }
  const Fixed half = type.size * kHalf;
  return Neighbours::One{
      projectiles.shot(slot, context.scenario), flight.position + context.scenario.up * half,
      over(flight.velocity, context.clock.step()), Box{{half, half, half}},
      owner_of(projectiles.courses[slot].get(), context.scenario[flight.launcher])};
}

Neighbours Neighbours::perches(const Context& context) {
  const Projectiles& projectiles = context.state.projectiles;
  std::vector<One> all;
  for (std::size_t slot = 0; slot < projectiles.size(); ++slot) {
    const Flight& flight = projectiles.flights[slot];
    const ProjectileType& type = context.scenario[flight.type];
    if (is_held(projectiles, slot) && std::holds_alternative<impacts::Stick>(type.impact.kind)) {
      all.push_back(
          {projectiles.shot(slot, context.scenario), flight.position, {}, Sphere{type.radius}});
    }
  }
  return Neighbours(std::move(all));
}

Neighbours Neighbours::targets(const Context& context) {
  std::vector<One> all;
  for (std::size_t slot = 0; slot < context.state.projectiles.size(); ++slot) {
    if (const std::optional<One> target = as_target(context, slot)) {
      all.push_back(*target);
    }
  }
  return Neighbours(std::move(all));
}

Neighbours::Neighbours(std::vector<One> all) : all_(std::move(all)) {
  std::vector<Tree::Item> items;
  items.reserve(all_.size());
  for (const One& one : all_) {
    const auto* ball = std::get_if<Sphere>(&one.shape);
    const Bounds path = bounds_of(std::array{one.centre, one.centre + one.move});
    items.push_back({CoarseBounds::of(path.grown(
                         ball != nullptr ? ball->radius : std::get<Box>(one.shape).half_size.x)),
                     static_cast<std::uint32_t>(items.size())});
  }
  tree_ = Tree(std::move(items));
}

std::optional<Neighbours::Met> Neighbours::cast(
    const Sweep& sweep, Unit start, Unit end, const std::function<bool(const One&)>& counts) const {
  std::optional<Met> first;
  tree_.search(Probe(sweep), [&](std::uint32_t index) {
    const One& one = all_[index];
    const Sweep seen{sweep.from - one.centre - one.move * start,
                     sweep.to - one.centre - one.move * end, sweep.radius, sweep.arrival};
    const auto touch =
        std::visit([&](const auto& shape) { return sweep_against(shape, seen); }, one.shape);
    if (touch && touch->kind == Touch::Kind::kSurface && counts(one) &&
        (!first || touch->time < first->touch.time ||
         (touch->time == first->touch.time && one.shot.id < first->one->shot.id))) {
      first = {&one, *touch};
    }
  });
  return first;
}

}  // namespace projsim
