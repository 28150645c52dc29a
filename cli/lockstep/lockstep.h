// Steps two runs side by side, to find the first tick at which they differ and the fields that do.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/diff/rows.h"
#include "cli/lockstep/playback.h"

namespace projsim {

/// The rows of one event, projectile or actor that differ.
struct EntityDifference {
  std::string name;
  std::string event;                  ///< The kind of event, if this is one that both sides have.
  std::vector<RowDifference> fields;  ///< Never empty. The likeliest cause is first.
};

/// Lists events before state, each in the order of `a`. State counts only if both sides have it.
std::vector<EntityDifference> compare_snapshots(const Snapshot& a, const Snapshot& b, Tick tick);

/// The first tick at which two runs differ.
struct Divergence {
  Tick tick;
  Fixed time;
  std::vector<std::string> subsystems{};  ///< The subsystems whose hashes differ.
  std::array<Snapshot, 2> snapshots{};
  std::vector<EntityDifference> entities{};

  bool has_state() const { return snapshots[0].state && snapshots[1].state; }
};

struct RunComparison {
  std::optional<Divergence> divergence{};
  std::optional<Tick> agreed_through{};         ///< The last tick that was compared and agreed.
  std::array<std::optional<RunEnd>, 2> ends{};  ///< Set for a run that was followed to its end.
  std::array<bool, 2> cut_off{};

  /// The digests can differ without a divergence only if the digest itself is computed wrongly.
  bool differs() const {
    return divergence || (ends[0] && ends[1] && ends[0]->digest != ends[1]->digest);
  }
  bool has_ended_before(std::size_t side, Tick tick) const {
    return ends[side] && ends[side]->last_tick < tick;
  }
};

struct LockstepOptions {
  Tick first_tick{};  ///< Earlier ticks are run, but not compared.
  std::optional<Tick> last_tick{};
  /// Called after each tick whose hashes agree. If it returns true, the state is compared too.
  std::function<bool(Tick)> wants_state{};
};

/// Stops at the divergence, if there is one, and leaves both runs there.
RunComparison compare_runs(Playback& a, Playback& b, const LockstepOptions& options = {});

}  // namespace projsim
