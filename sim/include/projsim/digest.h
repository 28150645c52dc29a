#pragma once

#include <projsim/encoding.h>
#include <projsim/simulation.h>

#include <array>
#include <optional>

namespace projsim {

inline constexpr std::string_view kProjectiles = "projectiles";
inline constexpr std::string_view kActors = "actors";
inline constexpr std::string_view kPools = "pools";
inline constexpr std::string_view kEffects = "effects";
inline constexpr std::string_view kLaunchers = "launchers";
inline constexpr std::array kSubsystems{kProjectiles, kActors, kPools, kEffects, kLaunchers};

/// In the order of `kSubsystems`. Zero for one that is untouched.
using StateHashes = std::array<Hash, kSubsystems.size()>;

/// A chain of hashes over the lines of a log: its events and its spans of state. It is a chain,
/// and not one long XXH3 stream, so that it can be saved as a number.
class Digest {
 public:
  explicit Digest(Hash value = 0) : value_(value) {}

  Hash value() const { return value_; }

  void add_event(const Event& event);
  void add_span(const StateSpan& span);

 private:
  Hash value_;
  Encoder encoder_;
};

/// Gathers each tick's state hashes into spans. A tick counts for a subsystem only if it changed
/// that subsystem's hash, so idle ticks may be skipped or run.
class SpanRecorder {
 public:
  static constexpr std::int64_t kSpanTicks = 60;

  /// Ends the open span if `tick` is past it, and returns it if anything changed in it.
  std::optional<StateSpan> move_to(Tick tick);
  void record(Tick tick, const StateHashes& hashes);
  std::optional<StateSpan> open_span() const;
  const StateHashes& latest() const { return latest_; }

  void save(Encoder& out) const;
  /// `current` are the hashes of the restored state.
  void restore(Decoder& in, const StateHashes& current);

 private:
  Tick first_;
  StateHashes latest_{};
  std::array<std::optional<Hash>, kSubsystems.size()> chains_;
};

}  // namespace projsim
