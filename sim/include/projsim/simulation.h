// The simulator's interface: step a scenario, read its events and state, save and restore it.
#pragma once

#include <projsim/body_definition.h>
#include <projsim/debug_shapes.h>
#include <projsim/events.h>
#include <projsim/numbers.h>
#include <projsim/scenario.h>
#include <projsim/step_profile.h>
#include <projsim/world_queries.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>
#include <vector>

namespace projsim {

using Hash = std::uint64_t;

/// Stands for a body, a launcher or a projectile. It is a hash of the name or the id, so it is the
/// same on every peer, and after any restore.
using Handle = std::uint64_t;

Handle handle_of(std::string_view name);
Handle handle_of(const ProjectileId& id);

struct SubsystemHash {
  std::string_view subsystem;
  Hash hash = 0;

  friend bool operator==(const SubsystemHash&, const SubsystemHash&) = default;
};

/// Hashes of the state at every tick from `first` to `last`.
struct StateSpan {
  Tick first;
  Tick last;
  std::vector<SubsystemHash> hashes;  ///< Lists only the subsystems that changed in the span.

  friend bool operator==(const StateSpan&, const StateSpan&) = default;
};

struct TickReport {
  Tick tick;
  /// The span that ended before this tick, if anything changed in it.
  std::optional<StateSpan> closed_span;
  /// The events are valid until the next call of `step` or `restore`.
  std::span<const Event> events;
};

struct ProjectileState {
  ProjectileId id;
  Vec3 position;
  Vec3 velocity;
  /// The projectile's own +Z and +Y as unit vectors. Both are zero if it has no attitude.
  Vec3 forward{};
  Vec3 up{};
  std::string_view type{};
};

struct BodyState {
  Vec3 position;
  Euler rotation;
  Vec3 velocity;
  bool is_in_play = false;      ///< True if the body is in the world and alive.
  std::optional<Fixed> health;  ///< Unset if the body never dies.
};

struct AimSolution {
  Vec3 velocity;
  Fixed seconds;  ///< The time of flight to the target, or to the nearest approach.
  Fixed miss;     ///< Zero if the target is in reach.
  /// The direction that an unaimed launcher would face to fire this shot, before its elevation and
  /// inherited velocity are applied.
  Angle yaw{};    ///< From +Z toward -X.
  Angle pitch{};  ///< Toward -Y.
};

/// The low and the high arc to a shot's target. They are equal if there is only one arc.
struct Arcs {
  ProjectileId id;
  AimSolution low;
  AimSolution high;
  bool fired_high = false;
};

struct StateField {
  std::string name;
  /// Later releases add kinds, so give a visitor a catch-all.
  std::variant<std::string, Fixed, Vec3> value;

  friend bool operator==(const StateField&, const StateField&) = default;
};

/// The state of one projectile, actor, pool, effect or item, as named fields.
struct EntityState {
  std::string_view subsystem;
  std::string name;
  std::vector<StateField> fields;
};

/// An action or one of its processors, by index in the launcher's lists.
struct ActionPart {
  LauncherId launcher{};
  std::size_t action = 0;
  std::optional<std::size_t> processor{};

  friend bool operator==(const ActionPart&, const ActionPart&) = default;
  // Emscripten's library has no `<=>` for an optional.
  friend bool operator<(const ActionPart& a, const ActionPart& b) {
    return std::tie(a.launcher, a.action, a.processor) <
           std::tie(b.launcher, b.action, b.processor);
  }
};

/// A task that processes the items from `begin` up to `end`.
using RangeTask = std::function<void(std::size_t begin, std::size_t end)>;

/// Runs a task on the caller's threads. The function must call `task` on ranges that cover each
/// item below `count` once, in any order and on any threads, and return when all are done.
using ParallelFor = std::function<void(std::size_t count, const RangeTask& task)>;

enum class Status : std::uint8_t {
  kRunning,
  kComplete,  ///< The timeline is used up, and no projectile, effect, action or delay is left.
  kStopped,   ///< The scenario's last tick has run.
  kOverran,   ///< With no last tick, the run went `limits::kOverrun` past its timeline.
  kRunaway,   ///< A launcher's actions passed one of their limits.
  /// The run passed its `Budget` in the middle of a tick. Its state is unusable until restored.
  kOverBudget,
};

/// One run of a scenario. Use a simulation from one thread at a time. Separate simulations share
/// nothing mutable.
class Simulation {
 public:
  /// Throws `std::invalid_argument` if an index or a number in `scenario` is out of range.
  explicit Simulation(Scenario scenario);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Returns another run of the scenario, at its start. The two share the scenario and its meshes,
  /// unless it is live, so this is quicker than the constructor.
  Simulation new_run() const;

  /// Spreads each step over threads. By default a step runs on the caller's thread alone. No result
  /// depends on the threads.
  void use_threads(ParallelFor parallel_for);

  /// Resolves every projectile in every tick, with the plainest indexes, to check that no result
  /// depends on the short cuts. Steps become several times slower.
  void take_no_shortcuts();

  /// Times the stages of each step from now on, starting from zero.
  void start_profile();
  StepProfile profile() const;

  /// Makes each step from now on keep its explosions and shield tests for `debug_shapes`. No result
  /// depends on this.
  void record_debug_shapes();
  /// Returns the shapes that can hurt or protect an actor, as the last step left them.
  DebugShapes debug_shapes() const;

  const Scenario& scenario() const;

  Status status() const;
  /// Describes what keeps the run going, or the cause of `kRunaway`. Returns "" if the run is
  /// complete.
  std::string unfinished() const;
  /// Returns the limit that the run passed, if the status is `kOverBudget`.
  std::optional<Overspend> overspent() const;
  /// The tick that `step` would run.
  Tick next_tick() const;

  /// Adds a command to the next tick, after the timeline's. The order of calls matters only among
  /// the commands for one body or one launcher: see `running_order` in schedule.h. Throws
  /// `std::invalid_argument` if a value is out of range, and `std::logic_error` unless the scenario
  /// is live.
  void give(Command::Action command);
  /// Gives a shot, and returns the id that its first projectile will have, if it is fired.
  ProjectileId fire(const FireCommand& command);
  /// Adds a body to `scenario()`, and gives the command that brings it into the world. Its name
  /// gets the next tick, as in "crate#212", and then "crate#212.2", unless it ends so already.
  /// Commands may name it at once. Its id may stand for another body after a restore, or once it is
  /// destroyed.
  BodyId create(BodyDefinition definition, std::optional<std::string> team = {},
                std::optional<std::string> layer = {});

  /// The commands for the next tick, in the order in which they were given.
  std::span<const Command::Action> waiting_commands() const;

  /// As `find_body`, but also finds a destroyed body that the last step's events or a rewound query
  /// may name.
  std::optional<BodyId> find_recent_body(Handle handle) const;
  /// These return nothing for what has been destroyed, or has ended. What a waiting command will
  /// create or fire is found already.
  std::optional<BodyId> find_body(Handle handle) const;
  std::optional<LauncherId> find_launcher(Handle handle) const;
  std::optional<ProjectileId> find_projectile(Handle handle) const;
  /// Finds a layer that the scenario or an earlier tick has named.
  std::optional<LayerId> find_layer(std::string_view name) const;
  /// Returns the created bodies that a save would hold, in order of name.
  std::vector<BodyDefinition> created_bodies() const;

  /// Runs the next tick, starting from tick 0. Throws `std::logic_error` unless the status is
  /// `kRunning`.
  TickReport step();

  /// Skips the coming ticks in which nothing can happen. No event or hash depends on skipping.
  void skip_idle_ticks();

  /// The time of `tick`, in seconds.
  Fixed time_of(Tick tick) const;

  std::size_t projectile_count() const;
  /// The live projectiles, in order of id.
  std::vector<ProjectileState> projectiles() const;
  /// A body's state after the last tick that ran. Throws `std::out_of_range` for an unknown `id`.
  /// With a `fraction` below one, the body's place is that far through that tick's step.
  BodyState body(BodyId id, Unit fraction = Unit::one()) const;
  /// The poses of an actor's hitboxes after the last tick that ran, in order of name. There are
  /// none until it is posed or animated.
  std::vector<HitboxPose> hitboxes(BodyId id) const;

  // The queries see the world as the last tick left it, and change no result. They throw
  // `std::invalid_argument` if a value is out of range.

  /// Returns the first contact of a sphere, or of a ray if `radius` is zero.
  std::optional<QueryHit> cast(const Vec3& from, const Vec3& to, Fixed radius,
                               const QueryScope& scope = {}) const;
  /// Returns the bodies that touch a sphere, in order of name.
  std::vector<Overlap> overlap(const Vec3& centre, Fixed radius,
                               const QueryScope& scope = {}) const;
  /// Returns the path that a shot of the next tick would take in up to `most` ticks, if each body
  /// goes on as it is going. It has the launcher's spread and formation only if it has a seed.
  Trajectory predict(const FireCommand& fire, Tick most) const;

  /// The state by name: the live projectiles in order of id, then the actors that have health or
  /// have changed, the pools, the effects that wait to be released, and the launchers that have
  /// changed.
  std::vector<EntityState> entities() const;

  /// Solves both arcs of each shot that the last `step` aimed, in the world as it now stands.
  /// Throws `Overspend` if one arc takes more than `Budget::steps`.
  std::vector<Arcs> arcs() const;
  /// Returns the first projectile of each shot that the last `step` solved an aim at a body for,
  /// with that body.
  std::vector<std::pair<ProjectileId, BodyId>> aimed_bodies() const;

  /// The actions that have started and the processors that have run. The list is not saved.
  std::vector<ActionPart> parts_run() const;

  /// Each subsystem's hash after the last tick that ran. An untouched subsystem's hash is zero.
  std::vector<SubsystemHash> state_hashes() const;
  /// The span that no `TickReport` has closed yet, if anything has changed in it.
  std::optional<StateSpan> open_span() const;
  /// A hash of every event so far, and of the state at every tick.
  Hash digest() const;

  /// Returns all mutable state, as bytes that are the same on every platform. Commands that wait
  /// for the next tick are not saved.
  std::vector<std::byte> save() const;
  /// Resumes from a state that a simulation of the same scenario saved, and drops any waiting
  /// commands. Throws `std::invalid_argument`, and changes nothing, if the bytes are damaged or are
  /// from another scenario. The use of the `Budget` returns to what it was at this simulation's
  /// last save at or before that tick, or to zero if there was no such save.
  void restore(std::span<const std::byte> saved);

 private:
  struct Engine;
  explicit Simulation(std::unique_ptr<Engine> engine);

  std::unique_ptr<Engine> engine_;
};

}  // namespace projsim
