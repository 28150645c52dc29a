// Finds the first tick at which two runs part, and the fields that differ there.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/divergence/playback.h"
#include "cli/divergence/snapshot_difference.h"

namespace projsim {

struct Divergence {
  Tick tick;
  Fixed time;
  std::vector<std::string> subsystems{};  ///< Those whose hashes differ.
  std::array<Snapshot, 2> snapshots{};
  std::vector<EntityDifference> entities{};
};

struct Comparison {
  std::optional<Divergence> divergence{};
  /// The last tick in which something happened and the two agreed.
  std::optional<Tick> agreed_through{};
  /// Of each run that was followed to its end.
  std::array<std::optional<RunEnd>, 2> ends{};
  std::array<bool, 2> cut_off{};

  /// Equal ticks make equal digests, unless the bookkeeping of the digest is what is broken.
  bool digests_differ() const { return ends[0] && ends[1] && ends[0]->digest != ends[1]->digest; }
  bool differs() const { return divergence || digests_differ(); }
};

struct LockstepOptions {
  Tick first_tick{};  ///< Earlier ones are run, and not compared.
  std::optional<Tick> last_tick{};
  /// Called after each tick whose hashes agree. If it returns true, the state is compared too.
  std::function<bool(Tick)> looks_closer{};
};

/// It stops at the divergence, so each run is left there.
Comparison compare_runs(Playback& a, Playback& b, const LockstepOptions& options = {});

}  // namespace projsim
