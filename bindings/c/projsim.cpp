// Implements the C API as a thin layer over `LiveSimulation`.
#include <projsim/live.h>
#include <projsim/math/rotation.h>
#include <projsim/projsim.h>
#include <projsim/version.h>

#include <cstring>

#include "bindings/c/guard.h"
#include "bindings/c/handle.h"
#include "io/file/files.h"
#include "io/file/limits.h"

namespace {

using namespace projsim;

/// Throws an error that names the parameter if `pointer` is null.
template <class T>
T* not_null(T* pointer, const char* name) {
  if (pointer == nullptr) {
    throw std::invalid_argument(std::string(name) + " is null");
  }
  return pointer;
}

Number number_of(double value) { return value; }
Number number_of(std::int64_t raw) { return Fixed{raw}; }

std::optional<Number> optional_number(const auto* value) {
  return value != nullptr ? std::optional(number_of(*value)) : std::nullopt;
}

std::optional<Triple> optional_triple(const auto* v) {
  return v != nullptr ? std::optional(Triple(number_of(v->x), number_of(v->y), number_of(v->z)))
                      : std::nullopt;
}

projsim_result load(std::uint32_t flags, const std::uint64_t* seed, projsim_sim** sim,
                    const auto& make) {
  return guarded([&] {
    *not_null(sim, "sim") = nullptr;
    if ((flags & ~PROJSIM_LOAD_SCRIPTED) != 0) {
      throw std::invalid_argument("flags has a value that this release does not know");
    }
    *sim = new projsim_sim{make(LiveOptions{seed != nullptr ? std::optional(*seed) : std::nullopt,
                                            (flags & PROJSIM_LOAD_SCRIPTED) != 0})};
  });
}

/// Returns `*sim`. Throws if it is null, or if an earlier call left it half-changed.
template <class Sim>
Sim& usable(Sim* sim) {
  if (not_null(sim, "sim")->needs_restore) {
    throw std::logic_error("an earlier call failed half-way, so restore a saved state first");
  }
  return *sim;
}

/// Runs a call that changes the simulation. After an internal error only a restore is accepted.
projsim_result change(projsim_sim* sim, const auto& call) {
  const projsim_result result = guarded(call);
  if (result == PROJSIM_ERROR_INTERNAL && sim != nullptr) {
    sim->needs_restore = true;
  }
  return result;
}

/// Says which limit has cut the run short, or returns "" if none has.
std::string stop_reason(const Simulation& simulation) {
  if (const std::optional<Overspend> over = simulation.overspent()) {
    return past_limit(find_limit(over->member).value(), "the run").message_and_hint();
  }
  if (simulation.status() == Status::kOverran) {
    return "the run went on for too long after its last command: " + simulation.unfinished();
  }
  return simulation.status() == Status::kRunaway ? simulation.unfinished() : "";
}

projsim_result fire(projsim_sim* sim, const char* launcher, const auto* position,
                    const auto* direction, const auto* speed, const auto* rewind) {
  return change(sim, [&] {
    usable(sim).live.fire(not_null(launcher, "launcher"),
                          {optional_triple(position), optional_triple(direction),
                           optional_number(speed), optional_number(rewind)});
  });
}

projsim_result set_pose(projsim_sim* sim, const char* actor, const auto* position,
                        const auto* rotation, const auto* velocity) {
  return change(sim, [&] {
    usable(sim).live.set_pose(
        not_null(actor, "actor"),
        {optional_triple(position), optional_triple(rotation), optional_triple(velocity)});
  });
}

/// Points the caller at the list that `get()` returns, or at an empty list on failure.
template <class T>
projsim_result return_list(const T** items, std::size_t* count, const auto& get) {
  return guarded([&] {
    *not_null(count, "the pointer for the size") = 0;
    *not_null(items, "the pointer for the result") = nullptr;
    const auto& list = get();
    *items = list.data();
    *count = list.size();
  });
}

}  // namespace

const char* projsim_last_error() { return last_error; }
const char* projsim_version() { return PROJSIM_VERSION; }
uint32_t projsim_behaviour_revision() { return kBehaviourRevision; }

projsim_result projsim_load_file(const char* path, uint32_t flags, const uint64_t* seed,
                                 projsim_sim** sim) {
  return load(flags, seed, sim, [&](const LiveOptions& options) {
    return LiveSimulation::from_file(path_from_text(not_null(path, "path")), options);
  });
}

projsim_result projsim_load_bytes(const void* bytes, size_t size, uint32_t flags,
                                  const uint64_t* seed, projsim_sim** sim) {
  return load(flags, seed, sim, [&](const LiveOptions& options) {
    return LiveSimulation::from_bytes({static_cast<const char*>(not_null(bytes, "bytes")), size},
                                      options);
  });
}

void projsim_free(projsim_sim* sim) { delete sim; }

const char* projsim_warnings(const projsim_sim* sim) {
  return sim != nullptr ? sim->live.warnings().c_str() : "";
}

projsim_result projsim_command(projsim_sim* sim, const char* command) {
  return change(sim, [&] { usable(sim).live.give(not_null(command, "command")); });
}

projsim_result projsim_fire(projsim_sim* sim, const char* launcher, const projsim_vec3* position,
                            const projsim_vec3* direction, const double* speed,
                            const double* rewind) {
  return fire(sim, launcher, position, direction, speed, rewind);
}

projsim_result projsim_fire_raw(projsim_sim* sim, const char* launcher,
                                const projsim_vec3_raw* position, const projsim_vec3_raw* direction,
                                const int64_t* speed, const int64_t* rewind) {
  return fire(sim, launcher, position, direction, speed, rewind);
}

projsim_result projsim_press(projsim_sim* sim, const char* launcher, const char* action) {
  return change(sim, [&] {
    usable(sim).live.press(not_null(launcher, "launcher"), not_null(action, "action"));
  });
}

projsim_result projsim_release(projsim_sim* sim, const char* launcher, const char* action) {
  return change(sim, [&] {
    usable(sim).live.release(not_null(launcher, "launcher"), not_null(action, "action"));
  });
}

projsim_result projsim_set_pose(projsim_sim* sim, const char* actor, const projsim_vec3* position,
                                const projsim_vec3* rotation, const projsim_vec3* velocity) {
  return set_pose(sim, actor, position, rotation, velocity);
}

projsim_result projsim_set_pose_raw(projsim_sim* sim, const char* actor,
                                    const projsim_vec3_raw* position,
                                    const projsim_vec3_raw* rotation,
                                    const projsim_vec3_raw* velocity) {
  return set_pose(sim, actor, position, rotation, velocity);
}

projsim_result projsim_step(projsim_sim* sim) {
  std::string runaway;
  const projsim_result result = change(sim, [&] {
    const TickReport report = usable(sim).live.step();
    const Simulation& simulation = sim->live.simulation();
    sim->views.start_tick(report.events);
    sim->digest = simulation.digest();
    sim->needs_restore = simulation.status() == Status::kOverBudget;
    runaway = stop_reason(simulation);
  });
  return runaway.empty() ? result : fail_with(PROJSIM_ERROR_RUNAWAY, runaway.c_str());
}

int32_t projsim_is_running(const projsim_sim* sim) {
  bool is_running = false;
  if (sim != nullptr && !sim->needs_restore) {
    guarded([&] { is_running = sim->live.simulation().status() == Status::kRunning; });
  }
  return is_running ? 1 : 0;
}

int64_t projsim_next_tick(const projsim_sim* sim) {
  return sim != nullptr ? sim->live.simulation().next_tick().count : 0;
}

double projsim_tick_rate(const projsim_sim* sim) {
  return sim != nullptr ? as_double(sim->live.simulation().scenario().tick_rate) : 0;
}

uint64_t projsim_digest(const projsim_sim* sim) { return sim != nullptr ? sim->digest : 0; }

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
  return guarded([&] {
    const BodyState state = usable(sim).live.body(not_null(name, "name"));
    const Vec3 rotation = degrees_of(state.rotation);
    const Fixed health = state.health.value_or(Fixed{});
    *not_null(body, "body") = {to_c(state.position), to_c(rotation),
                               to_c(state.velocity), to_c_raw(state.position),
                               to_c_raw(rotation),   to_c_raw(state.velocity),
                               as_double(health),    health.raw,
                               state.health ? 1 : 0, state.is_in_play ? 1 : 0};
  });
}

projsim_result projsim_entities(projsim_sim* sim, const projsim_entity** entities, size_t* count) {
  return return_list(entities, count,
                     [&] { return usable(sim).views.entities(usable(sim).live.simulation()); });
}

projsim_result projsim_save(projsim_sim* sim, const void** bytes, size_t* size) {
  return return_list(bytes, size, [&] {
    std::vector<std::byte> saved = usable(sim).live.simulation().save();
    return std::span(sim->saved = std::move(saved));
  });
}

projsim_result projsim_restore(projsim_sim* sim, const void* bytes, size_t size) {
  return change(sim, [&] {
    not_null(sim, "sim")
        ->live.restore({static_cast<const std::byte*>(not_null(bytes, "bytes")), size});
    sim->views.start_tick({});
    sim->digest = sim->live.simulation().digest();
    sim->needs_restore = false;
  });
}

projsim_result projsim_record(projsim_sim* sim, int64_t keep_ticks) {
  return change(sim, [&] {
    usable(sim).live.record(keep_ticks != 0 ? std::optional(Tick{keep_ticks}) : std::nullopt);
  });
}

projsim_result projsim_stop_recording(projsim_sim* sim) {
  return guarded([&] { not_null(sim, "sim")->live.stop_recording(); });
}

projsim_result projsim_recording(projsim_sim* sim, const void** bytes, size_t* size) {
  return return_list(bytes, size, [&] {
    std::string recording = usable(sim).live.recording();
    return std::string_view(sim->recording = std::move(recording));
  });
}

projsim_result projsim_write_recording(const projsim_sim* sim, const char* path) {
  return guarded([&] { usable(sim).live.write_recording(path_from_text(not_null(path, "path"))); });
}
