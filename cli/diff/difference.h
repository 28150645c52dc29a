#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/diff/event_change.h"

namespace projsim {

/// The first and the last span of ticks whose state hashes differ.
struct StateChange {
  Tick first;
  Tick last;
  std::vector<std::string> subsystems;
};

/// How two logs differ. It points into both.
struct Difference {
  /// In rising order of weight.
  enum class Kind : std::uint8_t {
    kNone,
    kHiddenState,  ///< Every event is the same, but not the state between them.
    kDrift,        ///< The same things happen, with other numbers.
    kOrder,        ///< The same events, in another order or with other ids.
    kEdited,       ///< The lines of one log are not those that its digest was made from.
    kOutcome,
  };

  Kind kind = Kind::kNone;
  /// The first event that differs, and the first whose outcome does.
  std::optional<EventChange> first;
  std::optional<EventChange> first_outcome;
  std::optional<StateChange> state;

  std::size_t shots = 0;  ///< In either log.
  std::size_t shots_changed = 0;
  std::size_t shots_added = 0;
  std::size_t shots_removed = 0;
  std::size_t shots_drifted = 0;

  /// Equal digests over unequal lines, or the reverse.
  bool edited = false;
  std::uint32_t revision_before = 0;
  std::uint32_t revision_after = 0;
};

Difference compare_logs(const Log& before, const Log& after);

}  // namespace projsim
