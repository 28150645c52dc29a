/* projsim's C API. docs/how-to/embedding.md is the guide.
 *
 * No function throws or aborts. A function that can fail returns a projsim_result, and after a
 * failure projsim_last_error gives the cause. Text is UTF-8. Use each projsim_sim from one thread
 * at a time. Separate simulations are independent of each other.
 *
 * There are two libraries with these functions. libprojsim_runtime needs no other library, and
 * loads only what `projsim bake` writes. libprojsim also loads scenario files, and takes commands
 * as text.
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
#elif defined(PROJSIM_STATIC)
#define PROJSIM_API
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
/* A handle stands for nothing: its body was destroyed, its projectile has ended, or a restore went
 * back to before either existed. Nothing has changed. An unknown name is PROJSIM_ERROR_ARGUMENT. */
#define PROJSIM_ERROR_STALE 6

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

/* These load a baked scenario. libprojsim also loads text, JSON and binary ones, which may import
 * only presets if they are loaded from bytes. `flags` is 0 or a sum of PROJSIM_LOAD_ values. A null
 * `seed` keeps the scenario's own seed. On failure `*sim` is set to null. */
PROJSIM_API projsim_result projsim_load_file(const char* path, uint32_t flags, const uint64_t* seed,
                                             projsim_sim** sim);
PROJSIM_API projsim_result projsim_load_bytes(const void* bytes, size_t size, uint32_t flags,
                                              const uint64_t* seed, projsim_sim** sim);
/* Frees a simulation. A null pointer is ignored. */
PROJSIM_API void projsim_free(projsim_sim* sim);
/* Returns the warnings from loading the scenario, one to a line. The result is never null. */
PROJSIM_API const char* projsim_warnings(const projsim_sim* sim);

/* ---- Handles ---- */

/* Stands for a body, a launcher or a projectile. It is a hash of the name or the id, so it is the
 * same on every peer and after any restore, and may be kept in a game's own state. 0 is none. */
typedef uint64_t projsim_handle;

/* A body is a solid, an actor or a volume. */
PROJSIM_API projsim_result projsim_find_body(const projsim_sim* sim, const char* name,
                                             projsim_handle* body);
PROJSIM_API projsim_result projsim_find_launcher(const projsim_sim* sim, const char* name,
                                                 projsim_handle* launcher);
/* Finds a created body's copy of the launcher that has the name `original`. */
PROJSIM_API projsim_result projsim_body_launcher(const projsim_sim* sim, projsim_handle body,
                                                 const char* original, projsim_handle* launcher);
/* Returns the handle of a name, such as a projectile type's, whether or not anything has it. */
PROJSIM_API projsim_handle projsim_handle_of(const char* name);
/* These give text that is valid until the next call of either. The first takes any handle, or a
 * projectile type's. The second names one of a body's hitboxes, and gives null for an index past
 * the last. Both take any handle from the last step's events or from a query, even a stale one. */
PROJSIM_API projsim_result projsim_name(projsim_sim* sim, projsim_handle handle, const char** name);
PROJSIM_API projsim_result projsim_hitbox_name(projsim_sim* sim, projsim_handle body, int32_t index,
                                               const char** name);

/* ---- Definitions. Start each with all zeros, and add a PROJSIM_SET_ value to its `set` for each
 * optional member that you give. One that is not zero and lacks its flag is refused. Rotations are
 * degrees about Z, then X, then Y. ---- */

#define PROJSIM_SET_POSITION 0x1U
#define PROJSIM_SET_ROTATION 0x2U
#define PROJSIM_SET_VELOCITY 0x4U
#define PROJSIM_SET_DIRECTION 0x8U
#define PROJSIM_SET_AIM_POINT 0x10U
#define PROJSIM_SET_SPEED 0x20U
#define PROJSIM_SET_REWIND 0x40U
#define PROJSIM_SET_SEED 0x80U
#define PROJSIM_SET_DAMAGE_SCALE 0x100U
#define PROJSIM_SET_LIFETIME 0x200U
#define PROJSIM_SET_HEALTH 0x400U
/* These two are switches, and have no member. */
#define PROJSIM_SET_HIGH_ARC 0x800U /* An aimed shot takes the higher of its two arcs. */
#define PROJSIM_SET_ACTOR 0x1000U   /* A body that is like no other is an actor, and not a solid. */

/* What is not set is the launcher's own. Give at most one of direction, velocity and the two aims.
 */
typedef struct projsim_shot_def {
  uint32_t set;
  uint32_t seed; /* Shots with one seed spread alike, in whichever tick they are fired. */
  projsim_handle aim_actor; /* If this is not 0, the shot is aimed to meet that actor. */
  projsim_vec3 position;
  projsim_vec3 direction; /* It may have any length except zero. */
  projsim_vec3 velocity;  /* The launcher's speed, elevation and motion do not change it. */
  projsim_vec3 aim_point;
  double speed;
  double rewind; /* Seconds, for lag compensation. */
  double damage_scale;
  double lifetime; /* Seconds, such as what is left of a cooked grenade's fuse. */
} projsim_shot_def;

/* What is not set is unchanged, except that a body with a position and no velocity stops there. */
typedef struct projsim_pose_def {
  projsim_handle body;
  uint32_t set;
  uint32_t hitbox_count; /* 0, or the number of the actor's hitboxes. */
  projsim_vec3 position, rotation, velocity;
} projsim_pose_def;

/* A hitbox's place in its actor's frame. */
typedef struct projsim_hitbox_pose {
  float position[3];
  float rotation[4]; /* A quaternion's x, y, z and w, with a length from 0.9 to 1.1. */
} projsim_hitbox_pose;

#define PROJSIM_SHAPE_BOX 0
#define PROJSIM_SHAPE_SPHERE 1
#define PROJSIM_SHAPE_CAPSULE 2
#define PROJSIM_SHAPE_CYLINDER 3

/* The shape of a new solid, or one hitbox of a new actor. */
typedef struct projsim_shape_def {
  int32_t kind;
  uint32_t set;          /* It takes only PROJSIM_SET_DAMAGE_SCALE. */
  projsim_vec3 size;     /* A box's whole size. */
  double radius, height; /* A capsule's or a cylinder's height is along Y, from end to end. */
  /* The rest are for a hitbox. A null name is "body". */
  projsim_vec3 position, rotation;
  double damage_scale;
  const char* name;
} projsim_shape_def;

/* A copy of one of the scenario's bodies, or a plain one. What is not set, or is null, is as in the
 * body that it is like. */
typedef struct projsim_body_def {
  projsim_handle like; /* The body to copy, or 0. The launchers that it owns are copied too. */
  uint32_t set;
  uint32_t shape_count; /* A solid has one shape. */
  projsim_vec3 position, rotation;
  double health;
  const projsim_shape_def* shapes;
  const char* name; /* The body's name is this and the tick, as in "crate#212". */
  const char* material;
  const char* team;
  const char* layer;
} projsim_body_def;

/* ---- Commands. Each runs in the next tick, and does what the timeline's command of that name
 * does. The order of two commands matters only if they are for the same launcher or the same body.
 * A result pointer may be null. ---- */

/* `shot` may be null. It gives the handle that the first projectile will have, if it is fired. */
PROJSIM_API projsim_result projsim_launcher_fire(projsim_sim* sim, projsim_handle launcher,
                                                 const projsim_shot_def* shot,
                                                 projsim_handle* projectile);
PROJSIM_API projsim_result projsim_launcher_press(projsim_sim* sim, projsim_handle launcher,
                                                  const char* action);
PROJSIM_API projsim_result projsim_launcher_release(projsim_sim* sim, projsim_handle launcher,
                                                    const char* action);
/* A null action is every action. */
PROJSIM_API projsim_result projsim_launcher_interrupt(projsim_sim* sim, projsim_handle launcher,
                                                      const char* action);
PROJSIM_API projsim_result projsim_launcher_equip(projsim_sim* sim, projsim_handle launcher);
PROJSIM_API projsim_result projsim_launcher_holster(projsim_sim* sim, projsim_handle launcher);
PROJSIM_API projsim_result projsim_launcher_swap_set(projsim_sim* sim, projsim_handle launcher,
                                                     const char* set);
PROJSIM_API projsim_result projsim_launcher_set_active(projsim_sim* sim, projsim_handle launcher,
                                                       int32_t is_active);
PROJSIM_API projsim_result projsim_launcher_set_stat(projsim_sim* sim, projsim_handle launcher,
                                                     const char* stat, double value);

PROJSIM_API projsim_result projsim_projectile_detonate(projsim_sim* sim, projsim_handle projectile);
PROJSIM_API projsim_result projsim_projectile_remove(projsim_sim* sim, projsim_handle projectile);

/* Commands may use the new handle at once. */
PROJSIM_API projsim_result projsim_body_create(projsim_sim* sim, const projsim_body_def* def,
                                               projsim_handle* body);
PROJSIM_API projsim_result projsim_body_destroy(projsim_sim* sim, projsim_handle body);
/* Moves actors and solids to their poses continuously over the next step. `hitboxes` has each
 * pose's `hitbox_count` in turn, in the order in which its actor defines them. If any pose is
 * refused, none is given. */
PROJSIM_API projsim_result projsim_set_poses(projsim_sim* sim, const projsim_pose_def* poses,
                                             size_t count, const projsim_hitbox_pose* hitboxes);
PROJSIM_API projsim_result projsim_body_set_active(projsim_sim* sim, projsim_handle body,
                                                   int32_t is_active);
PROJSIM_API projsim_result projsim_body_set_layer(projsim_sim* sim, projsim_handle body,
                                                  const char* layer);

/* In these, a null pointer leaves that value out. A move of 0 seconds is a teleport. */
PROJSIM_API projsim_result projsim_actor_move(projsim_sim* sim, projsim_handle actor,
                                              const projsim_vec3* position,
                                              const projsim_vec3* rotation,
                                              const projsim_vec3* velocity, double seconds);
PROJSIM_API projsim_result projsim_actor_respawn(projsim_sim* sim, projsim_handle actor,
                                                 const projsim_vec3* position,
                                                 const projsim_vec3* rotation);
PROJSIM_API projsim_result projsim_actor_remove(projsim_sim* sim, projsim_handle actor);
PROJSIM_API projsim_result projsim_actor_set_team(projsim_sim* sim, projsim_handle actor,
                                                  const char* team);
PROJSIM_API projsim_result projsim_actor_damage(projsim_sim* sim, projsim_handle actor,
                                                double amount, const char* element);
PROJSIM_API projsim_result projsim_actor_heal(projsim_sim* sim, projsim_handle actor,
                                              double amount);
PROJSIM_API projsim_result projsim_actor_set_profile(projsim_sim* sim, projsim_handle actor,
                                                     const char* profile);
PROJSIM_API projsim_result projsim_actor_set_state(projsim_sim* sim, projsim_handle actor,
                                                   const char* state, const char* stance);
PROJSIM_API projsim_result projsim_actor_set_stat(projsim_sim* sim, projsim_handle actor,
                                                  const char* stat, double value);
/* `target` may be 0. */
PROJSIM_API projsim_result projsim_actor_set_aim(projsim_sim* sim, projsim_handle actor,
                                                 projsim_handle target, const projsim_vec3* point,
                                                 int32_t turn);
PROJSIM_API projsim_result projsim_actor_strike(projsim_sim* sim, projsim_handle actor,
                                                double reach, const projsim_vec3* direction);

/* ---- Commands by name ---- */

/* `command` is the text of a timeline command, such as "heal { actor: 'knight' }".
 * libprojsim_runtime refuses it. */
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

/* Moves an actor or a solid to a pose continuously over the next step. `rotation` is in degrees
 * about Z, then X, then Y. A null argument leaves that value unchanged, except that an actor that
 * is given a position and no velocity stops at that position. */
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

/* These are the commonest kinds of event. Each other kind has a number of its own too. */
#define PROJSIM_EVENT_FIRE 0
#define PROJSIM_EVENT_NO_FIRE 1
#define PROJSIM_EVENT_IMPACT 2
#define PROJSIM_EVENT_HIT 3
#define PROJSIM_EVENT_KILL 4
#define PROJSIM_EVENT_END 5
#define PROJSIM_EVENT_RICOCHET 6
#define PROJSIM_EVENT_BOUNCE 7
#define PROJSIM_EVENT_PENETRATE 8
#define PROJSIM_EVENT_SPLASH 9
#define PROJSIM_EVENT_PUSH 10
#define PROJSIM_EVENT_SPAWN 47
#define PROJSIM_EVENT_REMOVE 48
#define PROJSIM_EVENT_DAMAGE 64

#define PROJSIM_EVENT_HAS_HEALTH 1U
#define PROJSIM_EVENT_CRITICAL 2U
#define PROJSIM_EVENT_MISSED 4U

/* An event's commonest fields, with handles in place of names. A field that it lacks is 0. */
typedef struct projsim_flat_event {
  int32_t kind;
  uint32_t flags;
  int32_t hitbox;     /* The index of the target's hitbox, or -1. */
  int32_t end_reason; /* For projsim_end_reason_name, or -1. */
  projsim_handle projectile, launcher, target;
  projsim_handle type; /* The projectile's type, in a "fire" event. */
  double time;
  projsim_vec3 position, normal, velocity;
  double damage, health;
} projsim_flat_event;

/* Gives the same events as projsim_events, in the same order, and much more cheaply. */
PROJSIM_API projsim_result projsim_flat_events(projsim_sim* sim, const projsim_flat_event** events,
                                               size_t* count);
/* These return the name that a log has, such as "hit" or "lifetime", or null past the last. */
PROJSIM_API const char* projsim_event_kind_name(int32_t kind);
PROJSIM_API const char* projsim_end_reason_name(int32_t reason);

typedef struct projsim_flat_projectile {
  projsim_handle projectile, launcher, type;
  projsim_vec3 position, velocity;
  projsim_vec3 forward, up; /* The local +Z and +Y axes, or zero for a type with no attitude. */
} projsim_flat_projectile;

/* Gives the live projectiles in order of id, valid until the next call. A `fraction` below 1 puts
 * each that far through the last step, for drawing between ticks. The simulation keeps the earlier
 * places only once it has been asked, so until the next step after the first such call, or after a
 * restore, each projectile is where the last step left it. */
PROJSIM_API projsim_result projsim_flat_projectiles(projsim_sim* sim, double fraction,
                                                    const projsim_flat_projectile** projectiles,
                                                    size_t* count);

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

/* The same by handle, at a `fraction` from 0 to 1 of the way through the last step. */
PROJSIM_API projsim_result projsim_body_get(const projsim_sim* sim, projsim_handle handle,
                                            double fraction, projsim_body* body);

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

/* ---- Queries. Each sees the world as the last step left it, and changes no result. A list that
 * one gives is valid until the next call of that function. ---- */

#define PROJSIM_QUERY_SKIP_ACTORS 1U
#define PROJSIM_QUERY_SKIP_SOLIDS 2U
#define PROJSIM_QUERY_SKIP_TEAM 4U /* The query passes through its owner's team. */
#define PROJSIM_QUERY_HIT_TRIGGERS 8U

/* A null query, or one of all zeros, finds every solid and actor as it is now. */
typedef struct projsim_query_def {
  projsim_handle owner; /* The query passes through this body. */
  double rewind;        /* It sees the world this many seconds ago, up to the world's history. */
  uint32_t flags;
  uint32_t layer_count; /* 0 is every layer. */
  const char* const* layers;
} projsim_query_def;

typedef struct projsim_hit {
  projsim_handle body;   /* This is 0 if nothing was hit. */
  projsim_vec3 position; /* The centre of the ray or the sphere, at the contact. */
  projsim_vec3 normal;   /* This is zero if the query starts inside the body. */
  double distance;
  int64_t hitbox; /* An index for projsim_hitbox_name, or -1 unless the body is an actor. */
} projsim_hit;

/* Casts a sphere, or a ray if `radius` is 0. */
PROJSIM_API projsim_result projsim_cast(const projsim_sim* sim, const projsim_vec3* from,
                                        const projsim_vec3* to, double radius,
                                        const projsim_query_def* query, projsim_hit* hit);
/* Gives the bodies that touch a sphere, in order of name. Each has its nearest point to the centre
 * as its position, and no normal or hitbox. */
PROJSIM_API projsim_result projsim_overlap(projsim_sim* sim, const projsim_vec3* centre,
                                           double radius, const projsim_query_def* query,
                                           const projsim_hit** hits, size_t* count);

typedef struct projsim_trajectory {
  projsim_hit hit;    /* The first body that the shot would hit, or stop at. */
  double seconds;     /* How long the path takes. */
  int32_t end_reason; /* For projsim_end_reason_name, or -1 if the shot outlasts the prediction. */
  uint32_t point_count;
  const projsim_vec3* points; /* The muzzle, and then each bounce, ricochet and tick. */
} projsim_trajectory;

/* Gives the path that a shot would take in up to `seconds`, if each body goes on as it is going. It
 * has the launcher's spread only if the shot has a seed. */
PROJSIM_API projsim_result projsim_launcher_predict(projsim_sim* sim, projsim_handle launcher,
                                                    const projsim_shot_def* shot, double seconds,
                                                    projsim_trajectory* path);

/* ---- Rollback ---- */

/* Gives the state after the last step, as bytes that are the same on every platform. The bytes are
 * valid until the next projsim_save, so copy them. Commands for the next tick are not saved. */
PROJSIM_API projsim_result projsim_save(projsim_sim* sim, const void** bytes, size_t* size);
/* Restores a saved state, drops any commands for the next tick, and cuts any recording back to the
 * restored tick. A state from another scenario is refused. */
PROJSIM_API projsim_result projsim_restore(projsim_sim* sim, const void* bytes, size_t size);

/* ---- Recording. Each of the first three starts at the next tick, and stops any other, unless its
 * arguments are refused or its file cannot be made. ---- */

/* Records in memory. The recording holds the latest `keep_ticks` ticks and up to a quarter more, or
 * every tick if `keep_ticks` is 0. */
PROJSIM_API projsim_result projsim_record(projsim_sim* sim, int64_t keep_ticks);
/* Streams to a file, on a thread of its own. Each tick is there within a second. */
PROJSIM_API projsim_result projsim_record_to_file(projsim_sim* sim, const char* path);
/* Takes the bytes that go at `offset` in the file. If that is before the end, a rollback has undone
 * what follows, so cut the file there first. Return 0, or anything else to stop the recording. It
 * is called on the recording's thread, and must not use the simulation. */
typedef int32_t (*projsim_recording_callback)(void* context, uint64_t offset, const void* bytes,
                                              size_t size);
PROJSIM_API projsim_result projsim_record_to_callback(projsim_sim* sim,
                                                      projsim_recording_callback callback,
                                                      void* context);
/* Returns PROJSIM_ERROR_FILE once a streamed recording has failed. The game goes on without it. */
PROJSIM_API projsim_result projsim_check_recording(const projsim_sim* sim);
/* Finishes a streamed recording, as projsim_free does, and says whether it failed. */
PROJSIM_API projsim_result projsim_stop_recording(projsim_sim* sim);
/* Gives the recording in memory, without stopping it. The bytes are valid until the next call. */
PROJSIM_API projsim_result projsim_recording(projsim_sim* sim, const void** bytes, size_t* size);
PROJSIM_API projsim_result projsim_write_recording(const projsim_sim* sim, const char* path);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,readability-identifier-naming) */

#endif
