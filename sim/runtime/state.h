// The mutable state of a run, and the functions that hash, save, restore, validate and list it.
#pragma once

#include <projsim/digest.h>

#include <array>

#include "sim/flight/projectiles.h"
#include "sim/runtime/fields.h"

namespace projsim {

inline constexpr std::string_view kProjectiles = "projectiles";
inline constexpr std::string_view kActors = "actors";
inline constexpr std::string_view kPools = "pools";
inline constexpr std::string_view kEffects = "effects";
inline constexpr std::string_view kLaunchers = "launchers";
inline constexpr std::array kSubsystems{kProjectiles, kActors, kPools, kEffects, kLaunchers};

/// One hash for each of `kSubsystems`. An untouched subsystem's hash is zero.
using StateHashes = std::array<Hash, kSubsystems.size()>;

/// Combines the state hashes of each span of `kSpanTicks` ticks into one per subsystem, for the
/// log. A tick is included only if it changed the subsystem's hash, so idle ticks may be skipped.
class SpanRecorder {
 public:
  /// Ends the open span if `tick` is past it, and returns that span if anything changed in it.
  std::optional<StateSpan> move_to(Tick tick) {
    const Tick first{tick.count / kSpanTicks * kSpanTicks};
    if (first == first_) {
      return std::nullopt;
    }
    std::optional<StateSpan> closed = open_span();
    first_ = first;
    chains_ = {};
    return closed;
  }

  void record(Tick tick, const StateHashes& hashes) {
    for (std::size_t i = 0; i < hashes.size(); ++i) {
      if (hashes[i] != latest_[i]) {
        encoder_.clear();
        chains_[i] = hash_bytes(encoder_.add(chains_[i].value_or(0), tick, hashes[i]).bytes());
      }
    }
    latest_ = hashes;
  }

  std::optional<StateSpan> open_span() const {
    StateSpan span{first_, first_ + Tick{kSpanTicks - 1}, {}};
    for (std::size_t i = 0; i < chains_.size(); ++i) {
      if (const std::optional<Hash>& chain = chains_[i]) {
        span.hashes.push_back({kSubsystems[i], *chain});
      }
    }
    return span.hashes.empty() ? std::nullopt : std::optional(span);
  }

  const StateHashes& latest() const { return latest_; }

  void save(const StateWriter& out) const {
    const StateSpan span = open_span().value_or(StateSpan{});
    out(span.first, span.hashes.size());
    for (const auto& [subsystem, hash] : span.hashes) {
      out(subsystem, hash);
    }
  }

  /// Fills a new recorder. `current` holds the hashes of the restored state.
  void restore(StateReader& in, const StateHashes& current) {
    in(first_);
    require_valid_save(Tick{} <= first_ && first_ <= Tick{INT64_MAX - kSpanTicks}, "is damaged");
    latest_ = current;
    in.repeat([&] {
      const auto index =
          std::find(kSubsystems.begin(), kSubsystems.end(), in.text()) - kSubsystems.begin();
      require_valid_save(index < std::ssize(kSubsystems), "is from a later release");
      chains_[static_cast<std::size_t>(index)] = in.number();
    });
  }

 private:
  static constexpr std::int64_t kSpanTicks = 60;

  Tick first_;
  StateHashes latest_{};
  std::array<std::optional<Hash>, kSubsystems.size()> chains_;
  Encoder encoder_;
};

struct State {
  explicit State(const Scenario& scenario)
      : projectiles(scenario), actors(scenario), items(scenario) {}

  Tick next_tick;
  Projectiles projectiles;
  Actors actors;
  Items items;
  Pools pools;
  Effects effects;
  SpanRecorder spans;
  Digest digest;

  // `hash_state` caches each body's hash and their sum, and rehashes only the bodies that change.
  std::map<BodyId, Hash> actor_hashes;
  Hash actor_hash_sum = 0;
};

/// Each subsystem's hash is a wrapping sum of one hash per entity, so that storage order does not
/// matter. docs/reference/determinism.md gives the encoding.
StateHashes hash_state(State& state, const Scenario& scenario);

/// Returns `scenario.fingerprint`, or if that is zero a hash of its names and main numbers.
Hash fingerprint_of(const Scenario& scenario);

/// Returns the created bodies that a run may still need, in order of name: those that are not
/// destroyed, that a shot may rewind to, or that any state refers to. Those that wait for their
/// first tick are left out. `memory` is from `memory_of`.
std::vector<BodyId> remembered_bodies(const State& state, const Roster& roster, Fixed memory);

/// Returns bytes that are the same on any platform, and in any order of bodies, types or launchers.
/// `created` is what `remembered_bodies` returns.
std::vector<std::byte> save_state(const State& state, const Roster& roster,
                                  const std::vector<BodyId>& created, Hash fingerprint);

/// Throws `std::invalid_argument` if the bytes are damaged or do not fit the scenario. Given a
/// `fingerprint`, it also throws if the bytes were saved under another fingerprint or another seed.
/// On success the roster has the state's created bodies, and otherwise those that it had.
State restore_state(std::span<const std::byte> bytes, Roster& roster,
                    std::optional<Hash> fingerprint);

/// Returns whether a run could have reached each number in `state`. A checksum shows only that
/// saved bytes are unchanged, and not that this simulator wrote them.
bool is_valid_state(const State& state, const Scenario& scenario);

/// Implements `Simulation::entities`.
std::vector<EntityState> entities_of(const State& state, const Scenario& scenario);

}  // namespace projsim
