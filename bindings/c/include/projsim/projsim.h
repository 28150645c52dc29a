/* projsim's C API. docs/embedding.md is the guide.
 *
 * No function throws or aborts. One that can fail returns a projsim_result, and then
 * projsim_last_error has the cause. Text is UTF-8. Use a projsim_sim from one thread at a time;
 * separate ones are independent.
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
/* A null pointer, a bad command, or a saved state that is refused. Nothing has changed. */
#define PROJSIM_ERROR_ARGUMENT 1
/* The call makes no sense now, as a step does after the end. Nothing has changed. */
#define PROJSIM_ERROR_MISUSE 2
/* A scenario has faults, or a file cannot be read or written. */
#define PROJSIM_ERROR_FILE 3
/* Out of memory, or a fault of projsim's. If the call was to change the simulation, no later one
 * can until a restore succeeds. */
#define PROJSIM_ERROR_INTERNAL 4
/* The run passed a limit, and there is no other step until a restore. If a launcher's actions
 * passed it, the step ran, and its events can be read. A scripted run has other limits too, at
 * which a step may give up half-way. */
#define PROJSIM_ERROR_RUNAWAY 5

/* Of this thread's latest failure, until its next. Never null. */
PROJSIM_API const char* projsim_last_error(void);
PROJSIM_API const char* projsim_version(void);
/* Builds with the same revision give the same bits. */
PROJSIM_API uint32_t projsim_behaviour_revision(void);

/* ---- Numbers. Each comes as a double, and as raw Q32.32: the number times 2^32. ---- */

typedef struct projsim_vec3 {
  double x, y, z;
} projsim_vec3;

typedef struct projsim_vec3_raw {
  int64_t x, y, z;
} projsim_vec3_raw;

/* ---- Loading ---- */

/* It takes no commands and ends as `projsim run` does, so its digest is its golden's. */
#define PROJSIM_LOAD_SCRIPTED 1U

/* A scenario as text, JSON or binary; from bytes, it may import only presets. `flags` is 0 or a sum
 * of PROJSIM_LOAD_ values. `seed` is null for the scenario's own. On failure `*sim` is null. */
PROJSIM_API projsim_result projsim_load_file(const char* path, uint32_t flags, const uint64_t* seed,
                                             projsim_sim** sim);
PROJSIM_API projsim_result projsim_load_bytes(const void* bytes, size_t size, uint32_t flags,
                                              const uint64_t* seed, projsim_sim** sim);
/* Null is ignored. */
PROJSIM_API void projsim_free(projsim_sim* sim);
/* Those of loading it, a line each. Never null. */
PROJSIM_API const char* projsim_warnings(const projsim_sim* sim);

/* ---- Commands. Each runs in the next tick. Only the order of those for the same launcher, or for
 * the same actor, matters. ---- */

/* Any one of a timeline's, as text: "heal { actor: 'knight' }". */
PROJSIM_API projsim_result projsim_command(projsim_sim* sim, const char* command);

/* Each of the last four may be null, for the launcher's own. `direction` has any length but zero.
 * `rewind` is in seconds, for lag compensation. */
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

/* The actor is swept there through the next step. `rotation` is in degrees about Z, then X, then Y.
 * What is null goes on as it was, but with a position and no velocity the actor then stands. */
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

/* These give 0 for null. A live scenario runs until its max_ticks, or until its actions run away.
 */
PROJSIM_API int32_t projsim_is_running(const projsim_sim* sim);
PROJSIM_API int64_t projsim_next_tick(const projsim_sim* sim);
PROJSIM_API double projsim_tick_rate(const projsim_sim* sim);
/* Covers every event, and the state at every tick, so far. */
PROJSIM_API uint64_t projsim_digest(const projsim_sim* sim);

/* ---- Reading. What these point to lasts until the next step or restore. ---- */

#define PROJSIM_FIELD_TEXT 0
#define PROJSIM_FIELD_NUMBER 1 /* It is in x. */
#define PROJSIM_FIELD_VECTOR 2
#define PROJSIM_FIELD_FLAG 3 /* It is there only when it is true. */

typedef struct projsim_field {
  const char* name; /* As in the log. Each entry of `extra` is a text, named "extra.KEY". */
  const char* text; /* Empty unless it is a text. */
  projsim_vec3 value;
  projsim_vec3_raw raw;
  int32_t kind;
} projsim_field;

typedef struct projsim_event {
  const char* name;       /* "fire", "hit" and so on. Later releases add more. */
  const char* projectile; /* Its id. Empty if it has none. */
  int64_t tick;
  double time;
  int64_t time_raw;
  const projsim_field* fields;
  size_t field_count;
} projsim_event;

/* Those of the last step, in order. */
PROJSIM_API projsim_result projsim_events(projsim_sim* sim, const projsim_event** events,
                                          size_t* count);
/* Null if the event has no such field. */
PROJSIM_API const projsim_field* projsim_event_field(const projsim_event* event, const char* name);

typedef struct projsim_projectile {
  const char* id;
  const char* type;
  projsim_vec3 position, velocity;
  projsim_vec3 forward, up; /* Its own +Z and +Y. Both are zero if it has no attitude. */
  projsim_vec3_raw position_raw, velocity_raw;
} projsim_projectile;

/* The live ones, in order of id. */
PROJSIM_API projsim_result projsim_projectiles(projsim_sim* sim,
                                               const projsim_projectile** projectiles,
                                               size_t* count);

typedef struct projsim_body {
  projsim_vec3 position, rotation, velocity;
  projsim_vec3_raw position_raw, rotation_raw, velocity_raw;
  double health;
  int64_t health_raw;
  int32_t has_health; /* 0 if it never dies. */
  int32_t is_in_play; /* It is in the world, and alive. */
} projsim_body;

/* An actor, a solid or a volume, at the last tick that ran. */
PROJSIM_API projsim_result projsim_get_body(const projsim_sim* sim, const char* name,
                                            projsim_body* body);

typedef struct projsim_entity {
  const char* subsystem; /* "projectiles", "actors", "launchers" and so on. */
  const char* name;
  const projsim_field* fields;
  size_t field_count;
} projsim_entity;

/* All state by name, as `projsim state` prints it: a launcher's rounds, the action that it plays,
 * an actor's stats. What is still as the scenario has it is left out. */
PROJSIM_API projsim_result projsim_entities(projsim_sim* sim, const projsim_entity** entities,
                                            size_t* count);

/* ---- Rollback ---- */

/* The state after the last tick, as bytes that are the same on every platform. They last until the
 * next projsim_save, so copy them. Commands that wait for the next tick are no part of it. */
PROJSIM_API projsim_result projsim_save(projsim_sim* sim, const void** bytes, size_t* size);
/* Drops the commands that wait, and cuts any recording back. State from another scenario is
 * refused. */
PROJSIM_API projsim_result projsim_restore(projsim_sim* sim, const void* bytes, size_t size);

/* ---- Recording ---- */

/* Starts one, in memory, from the next tick. It holds the latest `keep_ticks`, and up to a quarter
 * more; or with 0, all. */
PROJSIM_API projsim_result projsim_record(projsim_sim* sim, int64_t keep_ticks);
PROJSIM_API projsim_result projsim_stop_recording(projsim_sim* sim);
/* The recording so far, which goes on. The bytes last until the next projsim_recording. */
PROJSIM_API projsim_result projsim_recording(projsim_sim* sim, const void** bytes, size_t* size);
PROJSIM_API projsim_result projsim_write_recording(const projsim_sim* sim, const char* path);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
