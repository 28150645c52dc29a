// A scenario file, driven by a game: commands by name, rollback, and recordings. docs/embedding.md
// is the guide. Later releases add members at the end, so fill structs in by name.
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

/// The nearest double, which is exact within ±2,097,152 and so for any coordinate or speed.
double as_double(Fixed value);

/// A double, which is rounded once as a file's is; or Q32.32, which passes through `as_double`.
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

/// Whatever is unset is as the launcher has it.
struct LiveShot {
  std::optional<Triple> position{};
  std::optional<Triple> direction{};  ///< Of any length but zero.
  std::optional<Number> speed{};
  std::optional<Number> rewind{};  ///< Seconds, for lag compensation.
};

/// Whatever is unset goes on as it was, but with a position and no velocity the actor then stands.
struct LivePose {
  std::optional<Triple> position{};
  std::optional<Triple> rotation{};  ///< Degrees about Z, then X, then Y.
  std::optional<Triple> velocity{};
};

struct LiveOptions {
  std::optional<std::uint64_t> seed{};  ///< In place of the scenario's.
  /// It takes no commands and ends as `projsim run` does, so its digest is its golden's.
  bool scripted = false;
};

/// Use it from one thread at a time. A member that throws `std::logic_error` has changed nothing.
class LiveSimulation {
 public:
  /// Both throw `std::runtime_error` with each fault and its place. `bytes` are text, JSON or
  /// binary, and may import only presets.
  static LiveSimulation from_file(const std::filesystem::path& path,
                                  const LiveOptions& options = {});
  static LiveSimulation from_bytes(std::string_view bytes, const LiveOptions& options = {});
  LiveSimulation(LiveSimulation&& other) noexcept;
  LiveSimulation& operator=(LiveSimulation&& other) noexcept;
  LiveSimulation(const LiveSimulation&) = delete;
  LiveSimulation& operator=(const LiveSimulation&) = delete;
  ~LiveSimulation();

  /// Those of loading it, a line each.
  const std::string& warnings() const;

  /// For its status, projectiles, digest and saved state.
  const Simulation& simulation() const;
  /// Throws `std::invalid_argument` if no solid, actor or volume has the name.
  BodyState body(std::string_view name) const;
  void use_threads(ParallelFor parallel_for);

  /// Each adds a command to the next tick, as `Simulation::give` does, or throws
  /// `std::invalid_argument` with what is wrong. `command` is any one of a timeline's, as text:
  /// "heal { actor: 'knight' }".
  void give(std::string_view command);
  void fire(std::string_view launcher, const LiveShot& shot = {});
  void press(std::string_view launcher, std::string_view action);
  void release(std::string_view launcher, std::string_view action);
  /// The actor is swept there through the next step.
  void set_pose(std::string_view actor, const LivePose& pose);

  /// As `Simulation` has them. A restore also cuts the recording back to the tick of the state; or,
  /// if the state is not one from the recording, starts it again from there.
  TickReport step();
  void restore(std::span<const std::byte> saved);

  /// Starts a recording, in memory, from the next tick. With `keep`, it holds only that many of the
  /// latest ticks, and up to a quarter more.
  void record(std::optional<Tick> keep = {});
  void stop_recording();
  /// The recording so far, as the bytes of its file. Throws `std::logic_error` if it has no tick.
  std::string recording() const;
  /// The file is whole, or as it was. Throws `std::runtime_error` if it cannot be written.
  void write_recording(const std::filesystem::path& path) const;

 private:
  struct Parts;
  explicit LiveSimulation(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace projsim
