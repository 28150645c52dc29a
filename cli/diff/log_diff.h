// Compares two whole logs: which shots changed, what that did in play, and which inputs changed.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/diff/shots.h"
#include "cli/trace/trace_comparer.h"

namespace projsim {

/// The range of ticks, and the subsystems, whose state hashes differ.
struct StateChange {
  Tick first;
  Tick last;
  std::vector<std::string> subsystems;
};

/// A number that changed in a shot whose outcome did not.
struct Drift {
  Fixed size;
  std::string field;
  const LoggedEvent* event = nullptr;
};

/// A launcher that lost as many shots as it gained, all shifted by the same number of ticks.
struct Retiming {
  std::string_view launcher;
  std::size_t shots = 0;
  Tick shift;  ///< Negative if the shots are fired sooner.
};

/// A launcher or target whose totals changed.
struct TotalsChange {
  std::string name;
  Totals before;
  Totals after;
  /// The totals that differ, of "shot", "impact", "hit", "kill" and "damage".
  std::vector<RowDifference> fields;
  /// The target dies in only one log, or its death or the first hit on it is in another tick.
  bool kill_changed = false;
};

/// How two logs or traces differ.
struct Difference {
  /// In rising order of severity.
  enum class Kind : std::uint8_t {
    kNone,
    kHiddenState,  ///< Every event is the same, but not the state between them.
    kDrift,        ///< The same things happen, with other numbers.
    kOrder,        ///< The same events come in another order, or with other ids.
    kEdited,       ///< The lines of one log are not those that its digest was made from.
    kOutcome,
  };

  Kind kind = Kind::kNone;
  bool tolerated = false;     ///< There is only drift, and all of it is within the tolerance.
  bool from_summary = false;  ///< One log has no events, so only totals and hashes are compared.
  bool edited = false;        ///< The digests are equal and the lines are not, or the reverse.

  std::optional<EventChange> first;          ///< The first event that differs.
  std::optional<EventChange> first_outcome;  ///< The first that differs by more than drift.
  std::optional<Drift> largest_drift;
  std::optional<StateChange> state;

  std::size_t shots = 0;  ///< The number of shots that are in either log.
  std::size_t shots_changed = 0;
  std::size_t shots_added = 0;
  std::size_t shots_removed = 0;
  std::size_t shots_drifted = 0;
  std::size_t items_changed = 0;  ///< Launchers with a change in events that have no projectile.
  std::vector<Retiming> retimed;
  /// The `hit` events on an actor that the same shot does not hit in the other log, in order.
  std::vector<const LoggedEvent*> hits_gained;
  std::vector<const LoggedEvent*> hits_lost;
  /// Both lists have changed kills first, then the totals with hits, and each group by name.
  std::vector<TotalsChange> targets;
  std::vector<TotalsChange> launchers;

  /// The fingerprints that differ, with removed ones last. Unset if a log has no fingerprints.
  std::optional<std::vector<RowDifference>> inputs;
  std::array<Fingerprints, 2> fingerprints{};
  std::array<std::uint32_t, 2> revisions{};
  bool headers_differ = false;

  /// If the two were compared as traces, this stands in for the events, shots and state above.
  std::optional<TraceDifference> trace;
  /// The logs that the events above point into, if `compare_log_files` read them.
  std::array<std::shared_ptr<const Log>, 2> logs;

  bool passes() const { return kind == Kind::kNone || tolerated; }
  bool is_drift() const { return kind == Kind::kHiddenState || kind == Kind::kDrift; }
};

/// Compares two logs of the simulator, which must outlive the result.
Difference compare_logs(const Log& before, const Log& after, std::optional<Fixed> tolerance = {});

/// Works out what kind of difference two traces have, and what it did to each target.
Difference classify(TraceDifference trace);

struct LogFile {
  std::string bytes;
  std::string name;
};

/// Compares two logs of any kind. They are compared as traces if either is an external game's,
/// and only then can `rules` name a field. Throws `FileError`.
Difference compare_log_files(LogFile before, LogFile after, FieldRules& rules);

}  // namespace projsim
