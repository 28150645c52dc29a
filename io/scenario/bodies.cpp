#include "io/scenario/bodies.h"

#include <fmt/format.h>
#include <projsim/validation.h>

#include "io/message/numbers.h"
#include "io/scenario/shapes.h"
#include "io/scenario/voxels.h"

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

/// What solids, actors and volumes have in common.
Body build_body(const auto& written, const Place& place, BuildContext& context) {
  Body body{.name = written.name(),
            .position = to_vec3(written.position()),
            .rotation = to_euler(written.rotation()),
            .velocity = to_vec3(written.motion().velocity()),
            .layer = context.layers[written.layer().empty() ? "default" : written.layer()]};
  if (written.has_interactable()) {
    const v1::Interactable& given = written.interactable();
    body.interactable = {given.has_interactor()
                             ? std::optional(static_cast<std::int32_t>(given.interactor()))
                             : std::nullopt};
  }
  for (const std::string& tag : written.tags()) {
    body.tags.push_back(context.tags[tag]);
  }
  body.keyframes = build_keyframes(written.motion().keyframes(), {{}, body.position, body.rotation},
                                   place / "motion" / "keyframes", context);
  body.presence = written.has_active() && !written.active() ? Presence::kOff : Presence::kOn;
  return body;
}

Body build_solid(const v1::Solid& solid, BuildContext& context) {
  Body body = build_body(solid, {solid}, context);
  body.parts.push_back({.shape = build_shape(solid.shape(), {solid, "shape"}, context)});
  body.material = context.material(solid.material());
  return body;
}

Body build_volume(const v1::Volume& volume, BuildContext& context) {
  Body body = build_body(volume, {volume}, context);
  if (volume.shape().has_mesh()) {
    context.findings.error({volume, "shape"}, "a volume cannot be a mesh",
                           "build it from boxes, spheres and capsules");
  }
  body.parts.push_back({.shape = build_shape(volume.shape(), {volume, "shape"}, context)});
  if (volume.has_wind()) {
    Air air = context.scenario.air;
    air.wind = to_vec3(volume.wind().velocity());
    body.volume = Medium{air};
  } else if (volume.has_water()) {
    const v1::Volume::Water& water = volume.water();
    Medium medium = Medium::still_water();
    medium.air.density = water.has_density() ? to_fixed(water.density()) : medium.air.density;
    medium.air.wind = to_vec3(water.current());
    medium.drag = to_fixed(water.drag());
    body.volume = medium;
  } else if (volume.has_portal()) {
    body.volume = build_portal(volume.portal(), {});
  } else if (volume.has_trigger()) {
    body.volume = Trigger{};
  } else {
    context.findings.error({volume},
                           "a volume needs a kind: trigger {}, wind {}, water {} or portal {}");
  }
  return body;
}

std::vector<Profile> build_profiles(const v1::Actor& actor, const Place& place,
                                    Findings& findings) {
  std::vector<Profile> profiles;
  std::set<std::string_view> names;
  for (int i = 0; i < actor.profiles_size(); ++i) {
    const v1::Actor::Profile& written = actor.profiles(i);
    if (written.name().empty() || !names.insert(written.name()).second) {
      findings.error(place[i] / "name", "each profile needs a name of its own");
    }
    profiles.push_back({written.name(),
                        to_fixed(written.has_multiplier() ? written.multiplier() : 1),
                        build_amounts(written.elements()), written.reaction()});
  }
  return profiles;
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
      .health = to_fixed_if(actor.has_health(), actor.health()),
      .mass = to_fixed_if(actor.has_mass(), actor.mass()),
      .friction = to_fixed(actor.friction()),
      .on_ground = actor.on_ground(),
      .aim_target = context.body(actor.aim_target()),
      .aim_point = actor.has_aim_point() ? std::optional(to_vec3(actor.aim_point())) : std::nullopt,
      .profiles = build_profiles(actor, place_of("profiles"), context.findings),
      .reaction = actor.reaction(),
      .stats = build_amounts(actor.stats()),
      .state = actor.state(),
      .stance = actor.stance(),
      .kind = context.kinds[actor.kind().empty() ? "living" : actor.kind()],
      .eye_height = to_fixed(actor.eye_height()),
      .gravity = to_fixed_if(actor.has_gravity(), actor.gravity()).value_or(Actor{}.gravity)};
  for (const v1::Actor* base = context.actors.base_of(written);
       base != nullptr && context.actors.is_whole(written); base = context.actors.base_of(*base)) {
    body.actor->types.push_back(base->name());
  }
  if (actor.has_interactor()) {
    if (!actor.interactor().has_radius() && !context.actors.is_base(written)) {
      context.findings.error(place_of("interactor"), "an interactor needs a radius");
    }
    body.actor->interactor = {static_cast<std::int32_t>(actor.interactor().id()),
                              to_fixed(actor.interactor().radius())};
  }
  if (context.catalog.spawned.contains(written.name())) {
    if (body.presence == Presence::kOff) {
      context.findings.error(place_of("active"), "an actor is active when it is spawned");
    }
    body.presence = Presence::kAway;
  }
  body.material = context.material(actor.material());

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

std::vector<Keyframe> build_keyframes(
    const google::protobuf::RepeatedPtrField<v1::Motion::Keyframe>& written, const Keyframe& rest,
    const Place& place, BuildContext& context) {
  std::vector<Keyframe> keys;
  for (int i = 0; i < written.size(); ++i) {
    const v1::Motion::Keyframe& key = written[i];
    const Keyframe next{to_fixed(key.time()),
                        key.has_position() ? to_vec3(key.position()) : rest.position,
                        key.has_rotation() ? to_euler(key.rotation()) : rest.rotation};
    if (i > 0) {
      check_span(keys.back(), next, place[i], context);
    }
    keys.push_back(next);
  }
  return keys;
}

Stats build_amounts(const google::protobuf::Map<std::string, double>& written) {
  Stats amounts;
  for (const auto& [name, amount] : written) {
    // One that is out of range has been reported.
    amounts[name] = to_fixed(is_within(amount, limits::kPoints) ? amount : 0);
  }
  return amounts;
}

void build_bodies(BuildContext& context) {
  std::vector<Body>& bodies = context.scenario.bodies;
  const Catalog& catalog = context.catalog;
  std::vector<Material>& materials = context.scenario.materials;
  materials.resize(catalog.materials.size());
  const Permutation material_places = context.arrange(materials.size());
  for (const auto& [name, material] : catalog.materials) {
    const std::size_t place = material_places[context.material_ids.size()];
    context.material_ids.emplace(name, static_cast<MaterialId>(place));
    materials[place] = {material->name(),
                        to_fixed_if(material->has_hardness(), material->hardness())};
  }

  // Every id comes first, since one actor may aim at another.
  bodies.resize(catalog.solids.size() + catalog.actors.size() + catalog.volumes.size());
  const Permutation places = context.arrange(bodies.size());
  const auto for_each_body = [&](const auto& visit) {
    for (const auto& [name, solid] : catalog.solids) {
      visit(name, [&, written = solid] { return build_solid(*written, context); });
    }
    for (const auto& [name, actor] : catalog.actors) {
      visit(name, [&, written = actor] { return build_actor(*written, context); });
    }
    for (const auto& [name, volume] : catalog.volumes) {
      visit(name, [&, written = volume] { return build_volume(*written, context); });
    }
  };
  auto place = places.begin();
  for_each_body([&](std::string_view name, const auto& /*build*/) {
    context.body_ids.emplace(name, static_cast<BodyId>(*place++));
  });
  place = places.begin();
  for_each_body([&](std::string_view /*name*/, const auto& build) { bodies[*place++] = build(); });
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
