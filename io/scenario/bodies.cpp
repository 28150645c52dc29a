// Builds a scenario's materials, solids, actors and volumes.
#include <projsim/validation.h>

#include "io/scenario/row_reader.h"

namespace projsim {
namespace {

/// Builds what solids, actors and volumes have in common.
template <class Written>
Body build_body(const Source& source) {
  const auto& written = source.as<Written>();
  auto body = read_rows<Body>(source);
  body.presence = written.has_active() && !written.active() ? Presence::kOff : Presence::kOn;
  if (written.has_layer_mask()) {
    set_layers(body, written.layer_mask(), source.context);
  }
  auto key = body.keyframes.begin();
  for (const v1::Motion::Keyframe& given : written.motion().keyframes()) {
    key->position = given.has_position() ? key->position : body.position;
    key->rotation = given.has_rotation() ? key->rotation : body.rotation;
    ++key;
  }
  if (!body.keyframes.empty()) {
    finish_keyframes(body.keyframes, source.at("motion"), "keyframes");
  }
  if (written.has_motion()) {
    check_repeating_motion(body, source.at("motion"));
  }
  return body;
}

Body build_solid(const v1::Solid& solid, BuildContext& context) {
  const Source source{solid, context};
  Body body = build_body<v1::Solid>(source);
  body.parts.push_back({.shape = build_shape(source.at("shape"))});
  body.material = look_up(context.material_ids, solid.material());
  return body;
}

Body build_volume(const v1::Volume& volume, BuildContext& context) {
  const Source source{volume, context};
  Body body = build_body<v1::Volume>(source);
  body.parts.push_back({.shape = build_shape(source.at("shape"))});
  if (is_hollow(body.parts.front().shape)) {
    source.error_at("shape", "a volume cannot be a mesh",
                    "build it from boxes, spheres, capsules, cylinders and convex hulls");
  }
  if (volume.has_wind()) {
    Air air = context.scenario.air;
    air.wind = to_vec3(volume.wind().velocity());
    body.volume = Medium{air};
  } else if (const v1::Volume::Water& water = volume.water(); volume.has_water()) {
    Medium medium = read_rows({water, context}, Medium::still_water());
    medium.air.density = water.has_density() ? to_fixed(water.density()) : medium.air.density;
    medium.air.wind = to_vec3(water.current());
    body.volume = medium;
  } else if (volume.has_portal()) {
    body.volume = build_portal(volume.portal(), {});
  } else if (volume.has_trigger()) {
    body.volume = Trigger{};
  } else {
    source.error("a volume needs a kind: trigger {}, wind {}, water {} or portal {}");
  }
  return body;
}

/// `actor` is the message that has the `hitboxes`.
void add_hitboxes(std::vector<Part>& parts, const auto& hitboxes, const Source& actor) {
  std::set<std::string_view> names;
  for (int i = 0; i < hitboxes.size(); ++i) {
    const Source source = actor.at("hitboxes", i);
    const std::string& name = hitboxes[i].name();
    if (name.empty()) {
      source.error_at("name", "this hitbox needs a name");
    }
    const bool is_fitted = hitboxes[i].has_bone() && !hitboxes[i].has_shape();
    parts.push_back(
        read_rows(source, Part{.shape = is_fitted ? Shape() : build_shape(source.at("shape"))}));
    if (!names.insert(name).second) {
      source.error_at("name", "two hitboxes are named " + quote(name));
    }
  }
}

Body build_actor(const v1::Actor& written, BuildContext& context) {
  const Source source = resolve(written, context.actors, context);
  const auto& resolved = source.as<v1::Actor>();
  const bool has_all_bases = context.actors.has_all_bases(written);
  Body body = build_body<v1::Actor>(source);
  body.material = look_up(context.material_ids, resolved.material());
  Actor& actor = body.actor.emplace(read_rows<Actor>(source));
  for (const v1::Actor* base = context.actors.base_of(written); base != nullptr && has_all_bases;
       base = context.actors.base_of(*base)) {
    actor.types.push_back(base->name());
  }
  std::set<std::string_view> profiles;
  for (int i = 0; i < resolved.profiles_size(); ++i) {
    if (const std::string& name = resolved.profiles(i).name();
        name.empty() || !profiles.insert(name).second) {
      source.at("profiles", i).error_at("name", "each profile needs a name of its own");
    }
  }
  if (actor.interactor && !resolved.interactor().has_radius() && !context.actors.is_base(written)) {
    source.error_at("interactor", "an interactor needs a radius");
  }
  if (context.catalog.spawned.contains(written.name())) {
    if (body.presence == Presence::kOff) {
      source.error_at("active",
                      "a spawned actor is always active, so it cannot have active: false");
    }
    body.presence = Presence::kAway;
  }
  if (resolved.has_shape() && has_all_bases) {
    body.parts.push_back({"body", build_shape(source.at("shape"))});
  }
  add_hitboxes(body.parts, resolved.hitboxes(), source);
  if (has_all_bases &&
      (context.catalog.actors.contains(written.name()) || !context.actors.is_base(written))) {
    build_model(source, body);
  }
  return body;
}

Body build_created(const v1::Command::Create& written, BuildContext& context) {
  const Source source{written, context};
  auto definition = read_rows<BodyDefinition>(source);
  definition.is_actor = context.catalog.creates_actor(written);
  if (written.has_shape()) {
    definition.parts.push_back(
        {definition.is_actor ? "body" : "", build_shape(source.at("shape"))});
  }
  add_hitboxes(definition.parts, written.hitboxes(), source);
  if (std::any_of(written.hitboxes().begin(), written.hitboxes().end(),
                  [](const v1::Actor::Hitbox& hitbox) { return hitbox.has_bone(); })) {
    source.error_at("hitboxes", "a created hitbox cannot have a bone",
                    "set like to the name of an actor that has a model");
  } else if (context.catalog.created.contains(written.like())) {
    source.error_at("like", "like cannot name a body that a create command makes");
  } else if (!definition.is_actor && (written.has_team() || !written.hitboxes().empty())) {
    source.error("only an actor has a team or hitboxes");
  } else if (!context.diagnostics.has_errors()) {
    try {
      require_valid(definition, context.scenario);
    } catch (const std::invalid_argument& fault) {
      source.error(std::string_view(fault.what()).substr(definition.name.size() + 2));
    }
  }
  return make_body(definition, context.scenario);
}

/// Adds the layers that commands give to those that some body has.
void list_layers_in_world(BuildContext& context) {
  std::set<std::string> layers;
  for (const auto& [name, number] : context.layers.numbers) {
    layers.insert(name);
  }
  for (const v1::Command& command : context.written.timeline()) {
    if (command.has_create() || command.has_set_layer()) {
      const std::string& name =
          command.has_create() ? command.create().layer() : command.set_layer().layer();
      layers.insert(name.empty() ? "default" : name);
    }
  }
  context.layers.in_world = {layers.begin(), layers.end()};
}

}  // namespace

std::vector<std::string> hitbox_names(const Scenario& scenario) {
  std::set<std::string> names;
  for (const Body& body : scenario.bodies) {
    for (const Part& part : body.actor ? std::span(body.parts) : std::span<const Part>()) {
      names.insert(part.name);
    }
  }
  return {names.begin(), names.end()};
}

void name_labels(BuildContext& context) {
  const auto names_in = [](const Labels& labels) {
    std::vector<std::string> names(labels.numbers.size());
    for (const auto& [name, number] : labels.numbers) {
      names[number] = name;
    }
    return names;
  };
  context.scenario.team_names = names_in(context.teams);
  context.scenario.layer_names = names_in(context.layers);
  context.scenario.kind_names = names_in(context.kinds);
}

void build_bodies(BuildContext& context) {
  const Catalog& catalog = context.catalog;
  std::vector<Material>& materials = context.scenario.materials;
  materials.resize(catalog.materials.size());
  const Permutation material_order = context.options.arrange(materials.size());
  for (const auto& [name, material] : catalog.materials) {
    const std::size_t index = material_order[context.material_ids.size()];
    context.material_ids.emplace(name, static_cast<MaterialId>(index));
    materials[index] = read_rows<Material>({*material, context});
  }

  std::vector<Body>& bodies = context.scenario.bodies;
  bodies.resize(catalog.solids.size() + catalog.actors.size() + catalog.volumes.size() +
                catalog.level_solids.size());
  const Permutation order = context.options.arrange(bodies.size());
  for (const auto& [name, written] : catalog.created) {
    context.body_ids.emplace(name, static_cast<BodyId>(bodies.size()));
    bodies.emplace_back();
  }
  const auto for_each_body = [&](const auto& visit) {
    auto index = order.begin();
    const auto visit_all = [&](const auto& named, const auto& build) {
      for (const auto& [name, written] : named) {
        visit(*index++, *written, build);
      }
    };
    visit_all(catalog.solids, build_solid);
    visit_all(catalog.actors, build_actor);
    visit_all(catalog.volumes, build_volume);
  };
  // Every body gets its id before any is built, since one actor may aim at another.
  for_each_body([&](std::size_t index, const auto& written, const auto& /*build*/) {
    context.body_ids.emplace(written.name(), static_cast<BodyId>(index));
  });
  for (auto index = order.rbegin(); const auto& [name, level] : catalog.level_solids) {
    context.body_ids.emplace(name, static_cast<BodyId>(*index++));
  }
  build_level_solids(context);
  for_each_body([&](std::size_t index, const auto& written, const auto& build) {
    bodies[index] = build(written, context);
  });
  list_layers_in_world(context);
  context.tags.in_world = keys_of(context.tags.numbers);
  // A plain body that is created has these two labels.
  context.layers.number_of("default");
  context.kinds.number_of("living");
  name_labels(context);
  for (const auto& [name, written] : catalog.created) {
    bodies[static_cast<std::size_t>(context.body_ids.at(name))] = build_created(*written, context);
  }

  // An actor type that nothing extends is built only to find its errors.
  for (const auto& [name, type] : catalog.actor_types) {
    if (!context.actors.is_base(*type)) {
      build_actor(*type, context);
    }
  }
}

}  // namespace projsim
