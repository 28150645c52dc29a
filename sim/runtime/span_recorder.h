// Gathers the state hashes of each tick into the spans that a log records.
#pragma once

#include <projsim/simulation.h>

#include <algorithm>
#include <array>
#include <optional>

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

/// A tick counts for a subsystem only if it changed that subsystem's hash, so it makes no
/// difference whether idle ticks are run or skipped.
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
        std::array<std::byte, 3 * kNumberSize> link{};
        store_number(link.data(), chains_[i].value_or(0));
        store_number(&link[kNumberSize], static_cast<std::uint64_t>(tick.count));
        store_number(&link[2 * kNumberSize], hashes[i]);
        chains_[i] = hash_bytes(link);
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
    require_saved(Tick{} <= first_ && first_ <= Tick{INT64_MAX - kSpanTicks}, "is damaged");
    latest_ = current;
    in.repeat([&] {
      const auto index =
          std::find(kSubsystems.begin(), kSubsystems.end(), in.text()) - kSubsystems.begin();
      require_saved(index < std::ssize(kSubsystems), "is from a later release");
      chains_[static_cast<std::size_t>(index)] = in.number();
    });
  }

 private:
  static constexpr std::int64_t kSpanTicks = 60;

  Tick first_;
  StateHashes latest_{};
  std::array<std::optional<Hash>, kSubsystems.size()> chains_;
};

}  // namespace projsim
