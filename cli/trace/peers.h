// Compares the traces that the peers of one match wrote, to find a desync.
#pragma once

#include <memory>
#include <vector>

#include "cli/trace/trace_comparer.h"

namespace projsim {

struct PeerComparison {
  std::vector<TickSet> ticks;  ///< The ticks that each peer has.
  TickSet shared_by_all{};
  TickSet compared{};                ///< The ticks that at least two peers have.
  std::size_t ticks_with_state = 0;  ///< How many of those have the state of at least two.
  /// For each peer, the ticks at its end that were left out as unfinished.
  std::vector<TickSet> unfinished{};

  /// Two peers that disagree in the first tick in which any do, and how they differ from then on.
  std::array<std::size_t, 2> pair{0, 1};
  TraceDifference difference{};
  /// The peers that disagree with the largest group, in the first tick that shows such a group.
  std::vector<std::size_t> odd_ones{};
  /// The peers that agree with each other in that tick, or else in the first tick that differs.
  std::vector<std::vector<std::size_t>> groups{};
  Tick vote_tick{};
};

/// Throws `FileError` if a peer shares no tick, or no state, with any other.
PeerComparison compare_peers(const std::vector<std::unique_ptr<TraceSource>>& peers,
                             FieldRules& rules);

}  // namespace projsim
