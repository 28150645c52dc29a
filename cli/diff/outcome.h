// What changed in play: kills and their times, damage, and counts.
#pragma once

#include <string>
#include <vector>

#include "io/log/tally.h"

namespace projsim {

struct TotalsChange {
  std::string name;
  Totals before;
  Totals after;

  /// It dies in only one log, or in another tick, or in another time from its first hit.
  bool kill_changed = false;
  bool damage_changed = false;
};

/// Those whose counts, damage or kills differ by more than `tolerance`: kills first, then those
/// with hits, and then by name.
std::vector<TotalsChange> compare_totals(const Tally::ByName& before, const Tally::ByName& after,
                                         Fixed tolerance);

/// "knight survives (was killed at tick 212)". Empty unless the kill changed.
std::string tell_kill(const TotalsChange& change);

/// "knight takes 90 damage in 3 hits (was 120 in 3)", or "wall: 3 impacts (was 4)".
std::string tell_target(const TotalsChange& change);

/// "bow: 4 shots (was 3), 160 damage (was 120)". Empty if none changed.
std::string tell_counts(const TotalsChange& change);

}  // namespace projsim
