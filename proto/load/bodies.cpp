#include "proto/load/bodies.h"

#include <fmt/format.h>

#include "proto/load/shapes.h"
#include "proto/read/numbers.h"
#include "sim/world/track.h"

namespace projsim {
namespace {

void check_span(const Keyframe& from, const Keyframe& to, const Place& place,
                BuildContext& context) {
  const Fixed seconds = to.time - from.time;
  if (seconds <= Fixed{}) {
    context.findings.error(place / "time", "each keyframe's time must be later than the last's");
    return;
  }
  // Rounding the two times may have made the span a little short.
  const auto time = exact(seconds + Fixed{1});
  const auto one = exact(Fixed::whole(1));
  if (exact(length(to.position - from.position)) * one > exact(limits::kSpeed) * time) {
    context.findings.error(place / "position",
                           "reaching this keyframe takes a speed above the limit of 100000");
  }
  if (exact(turn_between(from.rotation, to.rotation).degrees) * one * one >
      exact(limits::kTurnPerTick) * exact(context.scenario.tick_rate) * time) {
    context.findings.error(place / "rotation",
                           "reaching this keyframe takes more than 3600 degrees in a tick");
  }
}

/// What solids and actors have in common.
Body build_body(const auto& written, const Place& place, BuildContext& context) {
  Body body{.name = written.name(),
            .position = to_vec3(written.position()),
            .rotation = to_euler(written.rotation()),
            .velocity = to_vec3(written.motion().velocity()),
            .layer = context.layers[written.layer().empty() ? "default" : written.layer()]};
  for (const std::string& tag : written.tags()) {
    body.tags.push_back(context.tags[tag]);
  }
  for (int i = 0; i < written.motion().keyframes_size(); ++i) {
    const v1::Motion::Keyframe& key = written.motion().keyframes(i);
    const Keyframe next{to_fixed(key.time()),
                        key.has_position() ? to_vec3(key.position()) : body.position,
                        key.has_rotation() ? to_euler(key.rotation()) : body.rotation};
    if (i > 0) {
      check_span(body.keyframes.back(), next, (place / "motion" / "keyframes")[i], context);
    }
    body.keyframes.push_back(next);
  }
  return body;
}

Body build_solid(const v1::Solid& solid, BuildContext& context) {
  Body body = build_body(solid, {solid}, context);
  body.parts.push_back({.shape = build_shape(solid.shape(), {solid, "shape"}, context)});
  return body;
}

Part build_hitbox(const v1::Actor::Hitbox& hitbox, const Place& place, BuildContext& context) {
  if (hitbox.name().empty()) {
    context.findings.error(place / "name", "this hitbox needs a name");
  }
  Part part{hitbox.name(), build_shape(hitbox.shape(), place / "shape", context),
            to_vec3(hitbox.position()), to_euler(hitbox.rotation())};
  if (hitbox.has_damage_multiplier()) {
    part.damage_multiplier = to_fixed(hitbox.damage_multiplier());
  }
  return part;
}

Body build_actor(const v1::Actor& written, BuildContext& context) {
  const v1::Actor& actor = context.actors[written];
  const auto place_of = [&](const char* field) {
    return Place{context.actors.source_of(written, field), field};
  };
  Body body = build_body(actor, {place_of("motion").anchor}, context);
  body.actor = Actor{
      .team = actor.team().empty() ? std::nullopt : std::optional(context.teams[actor.team()]),
      .health = actor.has_health() ? std::optional(to_fixed(actor.health())) : std::nullopt};

  if (actor.has_shape() && context.actors.is_whole(written)) {
    body.parts.push_back({"body", build_shape(actor.shape(), place_of("shape"), context)});
  }
  std::set<std::string_view> names;
  for (int i = 0; i < actor.hitboxes_size(); ++i) {
    const Place place = place_of("hitboxes")[i];
    body.parts.push_back(build_hitbox(actor.hitboxes(i), place, context));
    if (!names.insert(actor.hitboxes(i).name()).second) {
      context.findings.error(
          place / "name", fmt::format("two hitboxes are named {}", quote(body.parts.back().name)));
    }
  }
  return body;
}

}  // namespace

void build_bodies(BuildContext& context) {
  std::vector<Body>& bodies = context.scenario.bodies;
  const Catalog& catalog = context.catalog;
  bodies.resize(catalog.solids.size() + catalog.actors.size());
  const Permutation places = context.arrange(bodies.size());
  auto place = places.begin();
  const auto add = [&](std::string_view name, Body body) {
    context.body_ids.emplace(name, static_cast<BodyId>(*place));
    bodies[*place++] = std::move(body);
  };
  for (const auto& [name, solid] : catalog.solids) {
    add(name, build_solid(*solid, context));
  }
  for (const auto& [name, actor] : catalog.actors) {
    add(name, build_actor(*actor, context));
  }
  context.layers_in_world = context.layers.names();
  context.tags_in_world = context.tags.names();

  // Only for their errors.
  for (const auto& [name, type] : catalog.actor_types) {
    if (!context.actors.is_base(*type)) {
      build_actor(*type, context);
    }
  }
}

}  // namespace projsim
