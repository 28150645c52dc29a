/* projsim's C API. docs/embedding.md is the guide.
 *
 * No function throws or aborts. A function that can fail returns a projsim_result, and after a
 * failure projsim_last_error gives the cause. Text is UTF-8. Use each projsim_sim from one thread
 * at a time. Separate simulations are independent of each other.
 *
 * Later releases add functions and constants, and never change a struct.
 */
#ifndef PROJSIM_PROJSIM_H
#define PROJSIM_PROJSIM_H

/* NOLINTBEGIN(modernize-*,readability-identifier-naming) */
#include <stddef.h>
#include <stdint.h>

#ifndef _WIN32
#define PROJSIM_API __attribute__((visibility("default")))
#elif defined(PROJSIM_BUILDING_C_API)
#define PROJSIM_API __declspec(dllexport)
#else
#define PROJSIM_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct projsim_sim projsim_sim;

typedef int32_t projsim_result;
#define PROJSIM_OK 0
/* A pointer is null, a command is invalid, or a saved state is refused. Nothing has changed. */
#define PROJSIM_ERROR_ARGUMENT 1
/* The call is not allowed now, such as a step after the end of the run. Nothing has changed. */
#define PROJSIM_ERROR_MISUSE 2
/* A scenario is invalid, or a file cannot be read or written. */
#define PROJSIM_ERROR_FILE 3
/* Memory ran out, or projsim has a bug. If the call would have changed the simulation, no later
 * call can change it until a restore succeeds. */
#define PROJSIM_ERROR_INTERNAL 4
/* The run passed a limit, and cannot step again until it is restored. If a launcher's actions
 * passed the limit, the step was completed and its events can be read. A scripted run has further
 * limits, at which a step may stop half-way. */
#define PROJSIM_ERROR_RUNAWAY 5

/* Returns the message of this thread's latest failure, valid until its next. It is never null. */
PROJSIM_API const char* projsim_last_error(void);
PROJSIM_API const char* projsim_version(void);
/* Builds with the same behaviour revision give identical results. */
PROJSIM_API uint32_t projsim_behaviour_revision(void);

/* ---- Numbers. Each comes as a double, and as raw Q32.32: the number times 2^32. ---- */

typedef struct projsim_vec3 {
  double x, y, z;
} projsim_vec3;

typedef struct projsim_vec3_raw {
  int64_t x, y, z;
} projsim_vec3_raw;

/* ---- Loading ---- */

/* A scripted run takes no commands and ends as `projsim run` does, with its golden's digest. */
#define PROJSIM_LOAD_SCRIPTED 1U

/* These load a scenario in text, JSON or binary form. One that is loaded from bytes may import only
 * presets. `flags` is 0 or a sum of PROJSIM_LOAD_ values. A null `seed` keeps the scenario's own
 * seed. On failure `*sim` is set to null. */
PROJSIM_API projsim_result projsim_load_file(const char* path, uint32_t flags, const uint64_t* seed,
                                             projsim_sim** sim);
PROJSIM_API projsim_result projsim_load_bytes(const void* bytes, size_t size, uint32_t flags,
                                              const uint64_t* seed, projsim_sim** sim);
/* Frees a simulation. A null pointer is ignored. */
PROJSIM_API void projsim_free(projsim_sim* sim);
/* Returns the warnings from loading the scenario, one to a line. The result is never null. */
PROJSIM_API const char* projsim_warnings(const projsim_sim* sim);

/* ---- Commands. Each runs in the next tick. The order of two commands matters only if they are for
 * the same launcher or the same actor. ---- */

/* `command` is the text of any timeline command, such as "heal { actor: 'knight' }". */
PROJSIM_API projsim_result projsim_command(projsim_sim* sim, const char* command);

/* Any of the last four arguments may be null, to use the launcher's own value. `direction` may have
 * any length except zero. `rewind` is in seconds, for lag compensation. */
PROJSIM_API projsim_result projsim_fire(projsim_sim* sim, const char* launcher,
                                        const projsim_vec3* position, const projsim_vec3* direction,
                                        const double* speed, const double* rewind);
PROJSIM_API projsim_result projsim_fire_raw(projsim_sim* sim, const char* launcher,
                                            const projsim_vec3_raw* position,
                                            const projsim_vec3_raw* direction, const int64_t* speed,
                                            const int64_t* rewind);

PROJSIM_API projsim_result projsim_press(projsim_sim* sim, const char* launcher,
                                         const char* action);
PROJSIM_API projsim_result projsim_release(projsim_sim* sim, const char* launcher,
                                           const char* action);

/* Moves the actor to a pose continuously over the next step. `rotation` is in degrees about Z, then
 * X, then Y. A null argument leaves that value unchanged, except that an actor that is given a
 * position and no velocity stops at that position. */
PROJSIM_API projsim_result projsim_set_pose(projsim_sim* sim, const char* actor,
                                            const projsim_vec3* position,
                                            const projsim_vec3* rotation,
                                            const projsim_vec3* velocity);
PROJSIM_API projsim_result projsim_set_pose_raw(projsim_sim* sim, const char* actor,
                                                const projsim_vec3_raw* position,
                                                const projsim_vec3_raw* rotation,
                                                const projsim_vec3_raw* velocity);

/* ---- Running ---- */

/* Runs the next tick, starting from tick 0. */
PROJSIM_API projsim_result projsim_step(projsim_sim* sim);

/* These four return 0 if `sim` is null. A scenario that is not scripted runs until its max_ticks,
 * or until its actions pass a limit. */
PROJSIM_API int32_t projsim_is_running(const projsim_sim* sim);
PROJSIM_API int64_t projsim_next_tick(const projsim_sim* sim);
PROJSIM_API double projsim_tick_rate(const projsim_sim* sim);
/* The digest is a hash of every event and of the state at every tick so far. */
PROJSIM_API uint64_t projsim_digest(const projsim_sim* sim);

/* ---- Reading. These results are valid until the next step or restore. ---- */

#define PROJSIM_FIELD_TEXT 0
#define PROJSIM_FIELD_NUMBER 1 /* The number is in x. */
#define PROJSIM_FIELD_VECTOR 2
#define PROJSIM_FIELD_FLAG 3 /* A flag is listed only when it is true. */

typedef struct projsim_field {
  const char* name; /* The name in the log. An entry of `extra` is a text named "extra.KEY". */
  const char* text; /* This is empty unless `kind` is PROJSIM_FIELD_TEXT. */
  projsim_vec3 value;
  projsim_vec3_raw raw;
  int32_t kind;
} projsim_field;

typedef struct projsim_event {
  const char* name;       /* "fire", "hit" and so on. Later releases add more. */
  const char* projectile; /* The projectile's id, or empty if the event has none. */
  int64_t tick;
  double time;
  int64_t time_raw;
  const projsim_field* fields;
  size_t field_count;
} projsim_event;

/* Gives the events of the last step, in order. */
PROJSIM_API projsim_result projsim_events(projsim_sim* sim, const projsim_event** events,
                                          size_t* count);
/* Returns null if the event has no such field. */
PROJSIM_API const projsim_field* projsim_event_field(const projsim_event* event, const char* name);

typedef struct projsim_projectile {
  const char* id;
  const char* type;
  projsim_vec3 position, velocity;
  projsim_vec3 forward, up; /* The local +Z and +Y axes, or zero for a type with no attitude. */
  projsim_vec3_raw position_raw, velocity_raw;
} projsim_projectile;

/* Gives the live projectiles, in order of id. */
PROJSIM_API projsim_result projsim_projectiles(projsim_sim* sim,
                                               const projsim_projectile** projectiles,
                                               size_t* count);

typedef struct projsim_body {
  projsim_vec3 position, rotation, velocity;
  projsim_vec3_raw position_raw, rotation_raw, velocity_raw;
  double health;
  int64_t health_raw;
  int32_t has_health; /* This is 0 for a body that cannot die. */
  int32_t is_in_play; /* This is 1 if the body is in the world and alive. */
} projsim_body;

/* Gives the state of an actor, a solid or a volume after the last step. */
PROJSIM_API projsim_result projsim_get_body(const projsim_sim* sim, const char* name,
                                            projsim_body* body);

typedef struct projsim_entity {
  const char* subsystem; /* "projectiles", "actors", "launchers" and so on. */
  const char* name;
  const projsim_field* fields;
  size_t field_count;
} projsim_entity;

/* Gives all state by name, as `projsim state` prints it, such as a launcher's rounds and current
 * action, or an actor's stats. State that is unchanged from the scenario is left out. */
PROJSIM_API projsim_result projsim_entities(projsim_sim* sim, const projsim_entity** entities,
                                            size_t* count);

/* ---- Rollback ---- */

/* Gives the state after the last step, as bytes that are the same on every platform. The bytes are
 * valid until the next projsim_save, so copy them. Commands for the next tick are not saved. */
PROJSIM_API projsim_result projsim_save(projsim_sim* sim, const void** bytes, size_t* size);
/* Restores a saved state, drops any commands for the next tick, and cuts any recording back to the
 * restored tick. A state from another scenario is refused. */
PROJSIM_API projsim_result projsim_restore(projsim_sim* sim, const void* bytes, size_t size);

/* ---- Recording ---- */

/* Starts recording in memory from the next tick. The recording holds the latest `keep_ticks` ticks
 * and up to a quarter more, or every tick if `keep_ticks` is 0. */
PROJSIM_API projsim_result projsim_record(projsim_sim* sim, int64_t keep_ticks);
PROJSIM_API projsim_result projsim_stop_recording(projsim_sim* sim);
/* Gives the recording so far, without stopping it. The bytes are valid until the next call. */
PROJSIM_API projsim_result projsim_recording(projsim_sim* sim, const void** bytes, size_t* size);
PROJSIM_API projsim_result projsim_write_recording(const projsim_sim* sim, const char* path);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
