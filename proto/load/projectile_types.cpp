#include "proto/load/projectile_types.h"

#include <fmt/format.h>

#include <algorithm>

#include "proto/io/suggest.h"
#include "proto/read/numbers.h"

namespace projsim {
namespace {

constexpr double kDefaultLifetime = 10;

std::optional<Stage> to_stage(int stage) {
  switch (stage) {
    case v1::Flying::MOVE:
      return Stage::kMove;
    case v1::Flying::ACCELERATE:
      return Stage::kAccelerate;
    case v1::Flying::DRAG:
      return Stage::kDrag;
    default:
      return std::nullopt;
  }
}

Flying build_flying(const v1::Flying& written, const Place& place, Findings& findings) {
  Flying flying{.gravity = to_vec3(written.gravity())};
  if (written.has_keep_per_tick()) {
    flying.keep_per_tick = to_unit(written.keep_per_tick());
  }
  const auto has = [&](Stage stage) {
    return std::find(flying.step_order.begin(), flying.step_order.end(), stage) !=
           flying.step_order.end();
  };
  for (int i = 0; i < written.step_order_size(); ++i) {
    const std::optional<Stage> stage = to_stage(written.step_order(i));
    if (!stage) {
      return flying;  // Reported with the field.
    }
    if (has(*stage)) {
      findings.error(
          (place / "step_order")[i],
          fmt::format("step_order has {} twice", v1::Flying::Stage_Name(written.step_order(i))));
    }
    flying.step_order.push_back(*stage);
  }

  if (!flying.step_order.empty() && !has(Stage::kMove)) {
    findings.error(place / "step_order", "step_order has no MOVE, so it would never move");
  }
  if (!flying.step_order.empty() && !has(Stage::kAccelerate) && flying.gravity != Vec3{}) {
    findings.error(place / "gravity", "gravity needs ACCELERATE in the step_order");
  }
  if (!has(Stage::kDrag) && flying.keep_per_tick != Unit::one()) {
    findings.error(place / "keep_per_tick", "keep_per_tick needs a step_order with DRAG",
                   "such as step_order: [MOVE, DRAG, ACCELERATE]");
  }
  return flying;
}

/// A preset may name labels that a world does not use, so this is no error.
void warn_if_unused(std::string_view kind, const std::string& name,
                    const std::vector<std::string>& in_world, const Place& place,
                    BuildContext& context) {
  if (context.catalog.complete && !std::binary_search(in_world.begin(), in_world.end(), name)) {
    context.findings.warn(place,
                          fmt::format("nothing in the world has the {} {}", kind, quote(name)),
                          suggest(name, in_world));
  }
}

Filter build_filter(const v1::Filter& written, const Message& blame, BuildContext& context) {
  const Place place{blame, blame.GetDescriptor() == v1::Launcher::descriptor() ? "" : "filter"};
  Filter filter{.hit_owner = written.hit_owner(), .skip_team = written.skip_team()};
  for (int i = 0; i < written.layers_size(); ++i) {
    warn_if_unused("layer", written.layers(i), context.layers_in_world, (place / "layers")[i],
                   context);
    filter.layers.push_back(context.layers[written.layers(i)]);
  }
  if (!written.required_tag().empty()) {
    warn_if_unused("tag", written.required_tag(), context.tags_in_world, place / "required_tag",
                   context);
    filter.required_tag = context.tags[written.required_tag()];
  }
  for (const std::string& name : written.ignore()) {
    if (const auto body = context.body_ids.find(name); body != context.body_ids.end()) {
      filter.ignore.push_back(body->second);
    }
  }
  return filter;
}

}  // namespace

Movement build_movement(const v1::Movement& movement, const Place& place, Findings& findings) {
  return build_flying(movement.flying(), place / "flying", findings);
}

ProjectileType build_projectile_type(const v1::Projectile& shot, const Blame& blame,
                                     BuildContext& context) {
  const Seconds lifetime = to_seconds(shot.has_lifetime() ? shot.lifetime() : kDefaultLifetime);
  return {
      .name = shot.name(),
      .lifetime = std::max(context.clock.ticks(lifetime), Tick{1}),
      .max_distance =
          shot.has_max_distance() ? std::optional(to_fixed(shot.max_distance())) : std::nullopt,
      .radius = to_fixed(shot.radius()),
      .movement = build_movement(shot.movement(), {blame.movement, "movement"}, context.findings),
      .filter = build_filter(shot.filter(), blame.filter, context),
      .damage = to_fixed(shot.damage().amount()),
      .extra = Extra(shot.extra().begin(), shot.extra().end())};
}

}  // namespace projsim
