// Lets a game drive a scenario, with commands, queries, rollback and recordings.
// docs/how-to/embedding.md is the guide.
#pragma once

#include <projsim/live_types.h>
#include <projsim/simulation.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace projsim {

/// Takes the next bytes of a streamed recording. `offset` is where they go in the file. If that is
/// before the end, a rollback has undone what follows, so cut the file there first. Throw to stop.
using RecordingCallback = std::function<void(std::uint64_t offset, std::string_view bytes)>;

/// A running scenario, for use from one thread at a time. A member function that throws
/// `std::logic_error`, such as `std::invalid_argument` or `StaleHandle`, has changed nothing.
class LiveSimulation {
 public:
  /// These load a scenario, or throw `std::runtime_error` with each error and its location. It may
  /// be baked. With `projsim::live` it may also be text, JSON or binary, and then `bytes` may
  /// import only presets.
  static LiveSimulation from_file(const std::filesystem::path& path,
                                  const LiveOptions& options = {});
  static LiveSimulation from_bytes(std::string_view bytes, const LiveOptions& options = {});
  LiveSimulation(LiveSimulation&& other) noexcept;
  LiveSimulation& operator=(LiveSimulation&& other) noexcept;
  LiveSimulation(const LiveSimulation&) = delete;
  LiveSimulation& operator=(const LiveSimulation&) = delete;
  ~LiveSimulation();

  /// Returns the warnings from loading the scenario, one to a line.
  const std::string& warnings() const;
  /// Returns the underlying simulation, which has the status, projectiles, digest and saved state.
  const Simulation& simulation() const;
  void use_threads(ParallelFor parallel_for);

  // ---- Finding things. A handle is `handle_of` a name or an id.

  /// These throw `std::invalid_argument` for an unknown name, and `StaleHandle` for a handle.
  BodyId find_body(Ref body) const;
  LauncherId find_launcher(Ref launcher) const;
  ProjectileId find_projectile(Ref projectile) const;
  /// Returns a created body's copy of the launcher `original`.
  Handle launcher_of(Ref created, std::string_view original) const;

  // ---- Commands. Each runs in the next tick, and does what the timeline's of that name does.

  /// `command` is the text of a timeline command, such as "heal { actor: 'knight' }". This needs
  /// `projsim::live`.
  void give(std::string_view command);

  /// Returns the id that the first projectile will have, if the launcher can fire.
  ProjectileId fire(Ref launcher, const LiveShot& shot = {});
  void press(Ref launcher, std::string_view action);
  void release(Ref launcher, std::string_view action);
  void interrupt(Ref launcher, std::string_view action = {});
  void equip(Ref launcher);
  void holster(Ref launcher);
  void swap_set(Ref launcher, std::string_view set);
  void set_launcher_active(Ref launcher, bool is_active);
  void set_launcher_stat(Ref launcher, std::string_view stat, Number value);

  void detonate(Ref projectile);
  void remove_projectile(Ref projectile);

  /// The body's name gets the tick, as in "crate#212". Commands may use the handle at once.
  Handle create(const LiveBody& body);
  void destroy(Ref body);
  /// Moves an actor or a solid to `pose` continuously over the next step.
  void set_pose(Ref body, const LivePose& pose);
  /// Gives all of the poses, or none if any is refused.
  void set_poses(std::span<const std::pair<Ref, LivePose>> poses);
  void set_active(Ref body, bool is_active);
  void set_layer(Ref body, std::string_view layer);

  /// These two take no hitboxes, and `respawn` takes no velocity.
  void move(Ref actor, const LivePose& pose, std::optional<Number> seconds = {});
  void respawn(Ref actor, const LivePose& pose = {});
  void remove(Ref actor);
  /// An empty name is no team.
  void set_team(Ref actor, std::string_view team);
  void damage(Ref actor, Number amount, std::string_view element = {});
  void heal(Ref actor, std::optional<Number> amount = {});
  void set_profile(Ref actor, std::string_view profile);
  void set_state(Ref actor, std::optional<std::string_view> state,
                 std::optional<std::string_view> stance = {});
  void set_stat(Ref actor, std::string_view stat, Number value);
  void set_aim(Ref actor, const LiveTarget& target);
  void strike(Ref actor, const LiveStrike& blow = {});

  // ---- Running

  /// These work as in `Simulation`. A restore also cuts the recording back to the restored tick. If
  /// the state is not from the recorded run, the recording starts again from that state.
  TickReport step();
  void restore(std::span<const std::byte> saved);

  // ---- Reading. These see the world as the last step left it, and change no result.

  /// A `fraction` below 1 gives places that far through the last step, for drawing between ticks.
  BodyState body(Ref body, Number fraction = 1) const;
  /// The first call with a `fraction` below 1 has each later step keep the places before it. Until
  /// then, and straight after a restore, each projectile is where the last step left it.
  std::vector<ProjectileState> projectiles(Number fraction = 1);

  /// Casts a sphere, or a ray if `radius` is 0.
  std::optional<QueryHit> cast(const Triple& from, const Triple& to, Number radius = 0,
                               const LiveQuery& query = {}) const;
  std::vector<Overlap> overlap(const Triple& centre, Number radius,
                               const LiveQuery& query = {}) const;
  /// Returns the path that `fire` would give, for up to `seconds`, as `Simulation::predict` does.
  Trajectory predict(Ref launcher, const LiveShot& shot, Number seconds) const;

  // ---- Recording. Each of the first three starts at the next tick, and stops any other recording.

  /// Records in memory. With `keep`, the recording holds only that many of the latest ticks, and up
  /// to a quarter more.
  void record(std::optional<Tick> keep = {});
  /// These two stream the recording, on a thread of their own. Each tick is written within a
  /// second. The first throws `std::runtime_error` if the file cannot be made.
  void record_to_file(const std::filesystem::path& path);
  void record_to_callback(RecordingCallback callback);
  /// Returns why a streamed recording has failed, or "" if it has not. The game goes on without it.
  std::string recording_error() const;
  /// Finishes a streamed recording, as the destructor does. Throws `std::runtime_error` if it
  /// failed.
  void stop_recording();
  /// Returns the recording in memory, as a file's bytes. Throws `std::logic_error` if it has no
  /// tick.
  std::string recording() const;
  /// Writes that recording atomically. Throws `std::runtime_error` if the file cannot be written.
  void write_recording(const std::filesystem::path& path) const;

  struct Impl;

 private:
  explicit LiveSimulation(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace projsim
