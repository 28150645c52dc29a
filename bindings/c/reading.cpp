// The C API's functions that find things, read the state and query the world.
#include <projsim/math/algebra.h>
#include <projsim/queries.h>

#include <cstring>

#include "bindings/c/calls.h"

namespace projsim {
namespace {

projsim_body c_body_of(const BodyState& state) {
  const Vec3 rotation = degrees_of(state.rotation);
  const Fixed health = state.health.value_or(Fixed{});
  return {to_c(state.position),     to_c(rotation),     to_c(state.velocity),
          to_c_raw(state.position), to_c_raw(rotation), to_c_raw(state.velocity),
          as_double(health),        health.raw,         state.health ? 1 : 0,
          state.is_in_play ? 1 : 0};
}

projsim_hit hit_of(const std::optional<QueryHit>& hit, const Scenario& scenario) {
  if (!hit) {
    return {0, {}, {}, 0, -1};
  }
  const Body& body = scenario[hit->body];
  return {handle_of(body.name), to_c(hit->position), to_c(hit->normal * kOne),
          as_double(hit->distance), body.actor ? static_cast<std::int64_t>(hit->part) : -1};
}

LiveQuery query_of(const projsim_query_def* def) {
  if (def == nullptr) {
    return {};
  }
  const Flags flags(def->flags, PROJSIM_QUERY_SKIP_ACTORS | PROJSIM_QUERY_SKIP_SOLIDS |
                                    PROJSIM_QUERY_SKIP_TEAM | PROJSIM_QUERY_HIT_TRIGGERS);
  LiveQuery query{unless_none(def->owner),
                  def->rewind,
                  {},
                  flags.has(PROJSIM_QUERY_SKIP_ACTORS),
                  flags.has(PROJSIM_QUERY_SKIP_SOLIDS),
                  flags.has(PROJSIM_QUERY_SKIP_TEAM),
                  flags.has(PROJSIM_QUERY_HIT_TRIGGERS)};
  for (std::uint32_t index = 0; index < def->layer_count; ++index) {
    query.layers.emplace_back(not_null(not_null(def->layers, "layers")[index], "a layer"));
  }
  return query;
}

/// Fills a flat event from the fields of an `Event`.
struct Flattener {
  const Simulation& simulation;
  projsim_flat_event& flat;

  void operator()(std::string_view name, std::string_view text) const {
    if (name == "target" || name == "launcher" || name == "type") {
      (name == "target" ? flat.target
       : name == "type" ? flat.type
                        : flat.launcher) = handle_of(text);
    } else if (const auto body =
                   name == "part" ? simulation.find_recent_body(flat.target) : std::nullopt) {
      const std::vector<Part>& parts = simulation.scenario()[*body].parts;
      const Part* part = find_by_name(parts, text);
      flat.hitbox = part != nullptr ? static_cast<std::int32_t>(part - parts.data()) : -1;
    }
  }
  void operator()(std::string_view name, const Vec3& v) const {
    if (name == "position" || name == "normal" || name == "velocity") {
      (name == "normal"     ? flat.normal
       : name == "velocity" ? flat.velocity
                            : flat.position) = to_c(v);
    }
  }
  void operator()(std::string_view name, Fixed number) const {
    if (name == "damage" || name == "health") {
      (name == "damage" ? flat.damage : flat.health) = as_double(number);
      flat.flags |= name == "health" ? PROJSIM_EVENT_HAS_HEALTH : 0;
    }
  }
  void operator()(std::string_view name, Flag /*flag*/) const {
    flat.flags |= name == "critical" ? PROJSIM_EVENT_CRITICAL
                  : name == "missed" ? PROJSIM_EVENT_MISSED
                                     : 0;
  }
  void operator()(std::string_view /*name*/, const Extra& /*extra*/) const {}
};

projsim_flat_event flatten(const Event& event, const Simulation& simulation) {
  projsim_flat_event flat{};
  const auto* end = std::get_if<events::End>(&event.details);
  flat.kind = static_cast<std::int32_t>(event.details.index());
  flat.hitbox = -1;
  flat.end_reason = end != nullptr ? static_cast<std::int32_t>(end->reason) : -1;
  flat.time = as_double(event.time);
  if (event.projectile) {
    flat.projectile = handle_of(*event.projectile);
    flat.launcher = handle_of(event.projectile->launcher);
  }
  event.fields(Flattener{simulation, flat});
  return flat;
}

/// Stores what `get()` returns, or an empty value on failure.
template <class T>
projsim_result return_value(T* result, const auto& get) {
  return guarded([&] {
    *not_null(result, "the pointer for the result") = {};
    *result = get();
  });
}

}  // namespace
}  // namespace projsim

using namespace projsim;

projsim_result projsim_find_body(const projsim_sim* sim, const char* name, projsim_handle* body) {
  return return_value(body, [&] {
    usable(sim).live.find_body(not_null(name, "name"));
    return handle_of(name);
  });
}

projsim_result projsim_find_launcher(const projsim_sim* sim, const char* name,
                                     projsim_handle* launcher) {
  return return_value(launcher, [&] {
    usable(sim).live.find_launcher(not_null(name, "name"));
    return handle_of(name);
  });
}

projsim_result projsim_body_launcher(const projsim_sim* sim, projsim_handle body,
                                     const char* original, projsim_handle* launcher) {
  return return_value(
      launcher, [&] { return usable(sim).live.launcher_of(body, not_null(original, "original")); });
}

projsim_handle projsim_handle_of(const char* name) { return name != nullptr ? handle_of(name) : 0; }

projsim_result projsim_name(projsim_sim* sim, projsim_handle handle, const char** name) {
  return return_value(name, [&] {
    const Simulation& simulation = usable(sim).live.simulation();
    const Scenario& scenario = simulation.scenario();
    const auto is_type = [&](const ProjectileType& type) { return handle_of(type.name) == handle; };
    if (const std::optional<BodyId> body = simulation.find_recent_body(handle)) {
      sim->name = scenario[*body].name;
    } else if (const std::optional<LauncherId> launcher = simulation.find_launcher(handle)) {
      sim->name = scenario[*launcher].name;
    } else if (const auto type = std::find_if(scenario.projectile_types.begin(),
                                              scenario.projectile_types.end(), is_type);
               type != scenario.projectile_types.end()) {
      sim->name = type->name;
    } else if (const std::optional<ProjectileId> id = simulation.find_projectile(handle)) {
      sim->name = to_string(*id);
    } else if (const std::string* named = sim->views.name_in_events(handle)) {
      sim->name = *named;
    } else {
      throw StaleHandle("this handle is invalid, or its object no longer exists");
    }
    return sim->name.c_str();
  });
}

projsim_result projsim_hitbox_name(projsim_sim* sim, projsim_handle body, int32_t index,
                                   const char** name) {
  return return_value(name, [&] {
    const LiveSimulation& game = usable(sim).live;
    const std::optional<BodyId> recent = game.simulation().find_recent_body(body);
    const Body& found = game.simulation().scenario()[recent ? *recent : game.find_body(body)];
    return found.actor && 0 <= index && index < std::ssize(found.parts)
               ? sim->name.assign(found.parts[static_cast<std::size_t>(index)].name).c_str()
               : nullptr;
  });
}

projsim_result projsim_flat_events(projsim_sim* sim, const projsim_flat_event** events,
                                   size_t* count) {
  return return_list(events, count, [&] {
    usable(sim).flat_events.clear();
    for (const Event& event : sim->views.source()) {
      sim->flat_events.push_back(flatten(event, sim->live.simulation()));
    }
    return std::span(sim->flat_events);
  });
}

// Each name is a literal, and so ends with a null.
const char* projsim_event_kind_name(int32_t kind) {
  static constexpr auto kNames = []<class... Kinds>(const std::variant<Kinds...>* /*kinds*/) {
    return std::array{Kinds::kName.data()...};
  }(static_cast<const Event::Details*>(nullptr));
  return 0 <= kind && kind < std::ssize(kNames) ? kNames[static_cast<std::size_t>(kind)] : nullptr;
}

const char* projsim_end_reason_name(int32_t reason) {
  return 0 <= reason && reason <= UINT8_MAX ? to_string(static_cast<EndReason>(reason)).data()
                                            : nullptr;
}

projsim_result projsim_flat_projectiles(projsim_sim* sim, double fraction,
                                        const projsim_flat_projectile** projectiles,
                                        size_t* count) {
  return return_list(projectiles, count, [&] {
    usable(sim).flat_projectiles.clear();
    for (const auto& [id, position, velocity, forward, up, type] :
         sim->live.projectiles(fraction)) {
      sim->flat_projectiles.push_back({handle_of(id), handle_of(id.launcher), handle_of(type),
                                       to_c(position), to_c(velocity), to_c(forward), to_c(up)});
    }
    return std::span(sim->flat_projectiles);
  });
}

projsim_result projsim_events(projsim_sim* sim, const projsim_event** events, size_t* count) {
  return return_list(events, count, [&] { return usable(sim).views.events(); });
}

const projsim_field* projsim_event_field(const projsim_event* event, const char* name) {
  if (event != nullptr && name != nullptr) {
    for (const projsim_field& field : std::span(event->fields, event->field_count)) {
      if (std::strcmp(field.name, name) == 0) {
        return &field;
      }
    }
  }
  return nullptr;
}

projsim_result projsim_projectiles(projsim_sim* sim, const projsim_projectile** projectiles,
                                   size_t* count) {
  return return_list(projectiles, count,
                     [&] { return usable(sim).views.projectiles(usable(sim).live.simulation()); });
}

projsim_result projsim_get_body(const projsim_sim* sim, const char* name, projsim_body* body) {
  return guarded(
      [&] { *not_null(body, "body") = c_body_of(usable(sim).live.body(not_null(name, "name"))); });
}

projsim_result projsim_body_get(const projsim_sim* sim, projsim_handle handle, double fraction,
                                projsim_body* body) {
  return guarded(
      [&] { *not_null(body, "body") = c_body_of(usable(sim).live.body(handle, fraction)); });
}

projsim_result projsim_entities(projsim_sim* sim, const projsim_entity** entities, size_t* count) {
  return return_list(entities, count,
                     [&] { return usable(sim).views.entities(usable(sim).live.simulation()); });
}

projsim_result projsim_cast(const projsim_sim* sim, const projsim_vec3* from,
                            const projsim_vec3* to, double radius, const projsim_query_def* query,
                            projsim_hit* hit) {
  return return_value(hit, [&] {
    const LiveSimulation& game = usable(sim).live;
    return hit_of(game.cast(triple_of(*not_null(from, "from")), triple_of(*not_null(to, "to")),
                            radius, query_of(query)),
                  game.simulation().scenario());
  });
}

projsim_result projsim_overlap(projsim_sim* sim, const projsim_vec3* centre, double radius,
                               const projsim_query_def* query, const projsim_hit** hits,
                               size_t* count) {
  return return_list(hits, count, [&] {
    const LiveSimulation& game = usable(sim).live;
    sim->overlaps.clear();
    for (const auto& [body, nearest, distance] :
         game.overlap(triple_of(*not_null(centre, "centre")), radius, query_of(query))) {
      sim->overlaps.push_back({handle_of(game.simulation().scenario()[body].name),
                               to_c(nearest),
                               {},
                               as_double(distance),
                               -1});
    }
    return std::span(sim->overlaps);
  });
}

projsim_result projsim_launcher_predict(projsim_sim* sim, projsim_handle launcher,
                                        const projsim_shot_def* shot, double seconds,
                                        projsim_trajectory* path) {
  return return_value(path, [&] {
    const LiveSimulation& game = usable(sim).live;
    const auto [points, hit, end, ticks] = game.predict(launcher, shot_of(shot), seconds);
    sim->points.clear();
    for (const Vec3& point : points) {
      sim->points.push_back(to_c(point));
    }
    return projsim_trajectory{hit_of(hit, game.simulation().scenario()),
                              as_double(game.simulation().time_of(ticks)),
                              end ? static_cast<std::int32_t>(*end) : -1,
                              static_cast<std::uint32_t>(points.size()), sim->points.data()};
  });
}
