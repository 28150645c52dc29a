#pragma once

#include <projsim/events.h>
#include <projsim/numbers.h>
#include <projsim/scenario.h>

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

struct SubsystemHash {
  std::string_view subsystem;
  Hash hash = 0;

  friend bool operator==(const SubsystemHash&, const SubsystemHash&) = default;
};

/// Covers the state at every tick from `first` to `last`, and at no other.
struct StateSpan {
  Tick first;
  Tick last;
  std::vector<SubsystemHash> hashes;  ///< Only of the subsystems that changed in the span.

  friend bool operator==(const StateSpan&, const StateSpan&) = default;
};

struct TickReport {
  Tick tick;
  /// The span that ended before this tick, if anything changed in it.
  std::optional<StateSpan> closed_span;
  /// Valid until the next call of `step` or `restore`.
  std::span<const Event> events;
};

struct ProjectileState {
  ProjectileId id;
  Vec3 position;
  Vec3 velocity;
  /// Its own +Z and +Y, of length one. Both are zero if it has no attitude.
  Vec3 forward{};
  Vec3 up{};
  std::string_view type{};
};

struct BodyState {
  Vec3 position;
  Euler rotation;
  Vec3 velocity;
  bool is_in_play = false;      ///< It is in the world, and alive.
  std::optional<Fixed> health;  ///< Unset: it never dies.
};

struct AimSolution {
  Vec3 velocity;
  Fixed seconds;  ///< Of flight, to the target or to where it comes nearest.
  Fixed miss;     ///< Zero if the target is in reach.
  /// For its launcher to face, in place of the aim: so before any elevation or inherited velocity.
  Angle yaw{};    ///< From +Z toward -X.
  Angle pitch{};  ///< Toward -Y.
};

/// The two ways to reach what a shot was aimed at. They are the same if there is only one.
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
};

/// All that the state holds of one projectile, actor, pool, effect or item.
struct EntityState {
  std::string_view subsystem;
  std::string name;
  std::vector<StateField> fields;
};

/// An action or one of its processors, by their places in the launcher's lists.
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

/// Work on the items from `begin` up to `end`.
using RangeTask = std::function<void(std::size_t begin, std::size_t end)>;

/// Lends a simulation your threads. It must call `task` on ranges that hold each item below `count`
/// once, in any order and on any threads, and return when all are done.
using ParallelFor = std::function<void(std::size_t count, const RangeTask& task)>;

enum class Status : std::uint8_t {
  kRunning,
  kComplete,  ///< The timeline is used up, and no projectile, effect, action or delay is left.
  kStopped,   ///< The scenario's last tick has run.
  kOverran,   ///< It has no last tick, and went on for `limits::kOverrun` after its timeline.
  kRunaway,   ///< A launcher's actions passed one of their limits.
  /// It gave up in the middle of a tick, so its state is of no use until it is restored.
  kOverBudget,
};

/// One run of a scenario. Use it from one thread at a time; separate ones share nothing mutable.
class Simulation {
 public:
  /// Throws `std::invalid_argument` if an index or a number in `scenario` is out of range.
  explicit Simulation(Scenario scenario);
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation();

  /// Until this is called, a step runs on the caller's thread alone. No result depends on it.
  void use_threads(ParallelFor parallel_for);

  /// From now on, each projectile makes each step in full. That is several times as slow, and no
  /// result depends on it, so it is only for checking that.
  void take_no_shortcuts();

  const Scenario& scenario() const;

  Status status() const;
  /// What keeps it going, or what ran away, in words. Empty if it is complete.
  std::string unfinished() const;
  /// Nothing unless it is over its budget.
  std::optional<Overspend> overspent() const;
  /// The tick that `step` would run.
  Tick next_tick() const;

  /// Adds a command to the next tick, after the timeline's. Only the order of those for one body,
  /// or for one launcher, matters: bodies go first, and a launcher that is being equipped last.
  /// Throws `std::invalid_argument` if a value is out of range, and `std::logic_error` unless it is
  /// live.
  void give(Command::Action command);

  /// Runs the next tick, starting from tick 0. Throws `std::logic_error` unless it is running.
  TickReport step();

  /// Passes over the ticks ahead in which nothing can happen. No event or hash depends on this.
  void skip_idle_ticks();

  /// The time of `tick`, in seconds.
  Fixed time_of(Tick tick) const;

  std::size_t projectile_count() const;
  /// The live projectiles, in order of id.
  std::vector<ProjectileState> projectiles() const;
  /// At the last tick that ran. Throws `std::out_of_range` if there is no such body.
  BodyState body(BodyId id) const;

  /// The state by name: the live projectiles in order of id, then the actors that have health or
  /// have changed, the pools, the effects that wait to be released, and the launchers that have
  /// changed.
  std::vector<EntityState> entities() const;

  /// Of each shot that the last `step` aimed, as the world stands after it. Throws `Overspend` if
  /// one arc takes more than `Budget::steps`.
  std::vector<Arcs> arcs() const;

  /// The actions that have started and the processors that have run. This is no part of the state.
  std::vector<ActionPart> parts_run() const;

  /// Each subsystem's hash after the last tick that ran. Zero for one that is untouched.
  std::vector<SubsystemHash> state_hashes() const;
  /// The span that no `TickReport` has closed yet, if anything has changed in it.
  std::optional<StateSpan> open_span() const;
  /// Covers every event, and the state at every tick, so far.
  Hash digest() const;

  /// All mutable state, as bytes that are the same on every platform. Commands that wait for the
  /// next tick are no part of it.
  std::vector<std::byte> save() const;
  /// Resumes from a state that a simulation of the same scenario saved, and drops the commands that
  /// wait. Throws `std::invalid_argument`, and changes nothing, if the bytes are damaged or are
  /// from another scenario. What the run has used of its `Budget` goes back to what it was when
  /// this simulation last saved at that tick or the nearest before it, or else to nothing.
  void restore(std::span<const std::byte> saved);

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace projsim
