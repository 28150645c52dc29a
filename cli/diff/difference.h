#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/diff/event_change.h"
#include "cli/diff/outcome.h"

namespace projsim {

/// From the first to the last span of ticks whose state hashes differ.
struct StateChange {
  Tick first;
  Tick last;
  std::vector<std::string> subsystems;
};

struct Drift {
  FieldChange change;
  Fixed size;
  const LoggedEvent* event = nullptr;
};

/// A launcher has lost as many shots as it has gained, and each is the same time from its twin.
struct Retiming {
  std::string_view launcher;
  std::size_t shots = 0;
  Tick shift;  ///< Negative if they are sooner.
};

struct InputChange {
  enum class Kind : std::uint8_t { kChanged, kAdded, kRemoved };

  std::string input;  ///< "projectile arrow", or "world".
  Kind kind = Kind::kChanged;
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
  /// No more than drift, none of it above the tolerance that was asked for.
  bool tolerated = false;
  /// One log has no events, so only totals and hashes are compared.
  bool from_summary = false;
  /// The digests are equal and the lines are not, or the reverse.
  bool edited = false;

  /// The first event that differs, and the first whose outcome does.
  std::optional<EventChange> first;
  std::optional<EventChange> first_outcome;
  std::optional<Drift> largest_drift;
  std::optional<StateChange> state;

  std::size_t shots = 0;  ///< In either log.
  std::size_t shots_changed = 0;
  std::size_t shots_added = 0;
  std::size_t shots_removed = 0;
  std::size_t shots_drifted = 0;
  std::size_t items_changed = 0;  ///< In the events that are of no projectile.
  std::vector<Retiming> retimed;
  /// The `hit` events on an actor that the same shot does not hit in the other log, in order.
  std::vector<const LoggedEvent*> hits_gained;
  std::vector<const LoggedEvent*> hits_lost;
  std::vector<TotalsChange> targets;
  std::vector<TotalsChange> launchers;

  /// Nothing if a log has no fingerprints.
  std::optional<std::vector<InputChange>> inputs;
  std::uint32_t revision_before = 0;
  std::uint32_t revision_after = 0;

  bool passes() const { return kind == Kind::kNone || tolerated; }
  bool is_drift() const { return kind == Kind::kHiddenState || kind == Kind::kDrift; }
};

/// "none", "hidden_state", "drift", "order", "edited" or "outcome".
std::string_view to_string(Difference::Kind kind);

/// Nothing if a log has no fingerprints.
std::optional<std::vector<InputChange>> compare_inputs(const Fingerprints& before,
                                                       const Fingerprints& after);

Difference compare_logs(const Log& before, const Log& after, std::optional<Fixed> tolerance = {});

}  // namespace projsim
