// Lets a game drive a scenario file, with commands, rollback and recordings. docs/embedding.md is
// the guide. Later releases add members to the ends of structs, so initialise members by name.
#pragma once

#include <projsim/simulation.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace projsim {

/// Returns the nearest double. That is exact within ±2,097,152, which covers any position or speed.
double as_double(Fixed value);

/// A number from the game. A double is rounded once to fixed point, as a number in a file is.
/// A `Fixed` is first converted with `as_double`.
struct Number {
  // NOLINTBEGIN(google-explicit-constructor)
  Number(double given = 0) : value(given) {}
  Number(Fixed given) : value(as_double(given)) {}
  // NOLINTEND(google-explicit-constructor)

  double value;
};

struct Triple {
  Triple(Number given_x, Number given_y, Number given_z) : x(given_x), y(given_y), z(given_z) {}
  Triple(const Vec3& v) : Triple(v.x, v.y, v.z) {}  // NOLINT(google-explicit-constructor)

  Number x;
  Number y;
  Number z;
};

/// Overrides for one shot. A member that is unset takes the launcher's own value.
struct LiveShot {
  std::optional<Triple> position{};
  std::optional<Triple> direction{};  ///< It may have any length except zero.
  std::optional<Number> speed{};
  std::optional<Number> rewind{};  ///< Seconds to rewind actors by, for lag compensation.
};

/// A new pose for an actor. A member that is unset is unchanged, except that an actor that is given
/// a position and no velocity stops at that position.
struct LivePose {
  std::optional<Triple> position{};
  std::optional<Triple> rotation{};  ///< Degrees about Z, then X, then Y.
  std::optional<Triple> velocity{};
};

struct LiveOptions {
  std::optional<std::uint64_t> seed{};  ///< Replaces the scenario's seed.
  /// A scripted run takes no commands and ends as `projsim run` does, with its golden's digest.
  bool scripted = false;
};

/// A running scenario, for use from one thread at a time. A member function that throws
/// `std::logic_error` has changed nothing.
class LiveSimulation {
 public:
  /// These load a scenario, or throw `std::runtime_error` with each error and its location. `bytes`
  /// may be text, JSON or binary, and may import only presets.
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
  /// Throws `std::invalid_argument` if no solid, actor or volume has the name.
  BodyState body(std::string_view name) const;
  void use_threads(ParallelFor parallel_for);

  /// Each of these adds a command to the next tick, as `Simulation::give` does, or throws
  /// `std::invalid_argument`. `command` is the text of any timeline command, such as
  /// "heal { actor: 'knight' }".
  void give(std::string_view command);
  void fire(std::string_view launcher, const LiveShot& shot = {});
  void press(std::string_view launcher, std::string_view action);
  void release(std::string_view launcher, std::string_view action);
  /// Moves the actor to `pose` continuously over the next step.
  void set_pose(std::string_view actor, const LivePose& pose);

  /// These work as in `Simulation`. A restore also cuts the recording back to the restored tick. If
  /// the state is not from the recorded run, the recording starts again from that state.
  TickReport step();
  void restore(std::span<const std::byte> saved);

  /// Starts recording in memory from the next tick. With `keep`, the recording holds only that many
  /// of the latest ticks, and up to a quarter more.
  void record(std::optional<Tick> keep = {});
  void stop_recording();
  /// Returns the recording so far, as a file's bytes. Throws `std::logic_error` if it has no tick.
  std::string recording() const;
  /// Writes the recording atomically. Throws `std::runtime_error` if the file cannot be written.
  void write_recording(const std::filesystem::path& path) const;

 private:
  struct Impl;
  explicit LiveSimulation(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace projsim
