// Compares two traces tick by tick. It keeps only what a report needs, so that traces of any length
// take the same memory.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>
#include <vector>

#include "cli/trace/field_rules.h"
#include "io/log/summary.h"

namespace projsim {

/// A field that differs, or a whole row that one side lacks. The field of such a row is "input",
/// "event" or "entity", and its value is the row's name.
struct TraceChange {
  RowDifference row;
  RowKind kind = RowKind::kState;
  std::string event{};
  /// Each side's row, unless it lacks it.
  std::array<std::optional<TraceRow>, 2> rows{};

  bool is_whole_row() const { return !rows[0] || !rows[1]; }
};

/// The events of one name that were lost, gained or changed.
struct EventChanges {
  std::size_t count = 0;
  TraceChange first;
};

enum class EventFate : std::uint8_t { kLost, kGained, kChanged };

struct TickSet {
  std::size_t count = 0;
  Tick first{};
  Tick last{};

  /// Takes ticks in rising order.
  void add(Tick tick) {
    first = count++ == 0 ? tick : first;
    last = tick;
  }
};

struct TraceDifference {
  /// No list, and no count of entities, grows past this.
  static constexpr std::size_t kMostKept = 10'000;

  /// What differs in the first tick that does: inputs, then events, then state.
  std::vector<TraceChange> first{};
  std::array<bool, 2> lacks_first_tick{};
  std::optional<TraceChange> first_outcome{};  ///< The first change that is more than drift.
  /// The largest move of a number that is not whole, or that is within its tolerance.
  std::optional<TraceChange> largest_drift{};

  std::array<TickSet, 2> ticks{};
  TickSet compared{};
  TickSet differing{};
  TickSet differing_state{};
  TickSet differing_inputs{};
  /// Each entity that ever differs, with the tick from which it does, in that order.
  std::vector<std::pair<std::string, Tick>> entities{};
  std::vector<std::string> fields{};  ///< The first few fields of state that ever differ.
  std::map<std::pair<std::string, EventFate>, EventChanges> events{};
  std::array<std::vector<TraceChange>, 2> hits_only_in{};
  std::array<Tally, 2> tallies{};  ///< The hits, damage and kills of each `target`.

  bool differs() const { return !first.empty(); }
  /// Throws `std::runtime_error` if no row was compared, since that must not pass.
  void require_some_tick() const;
};

class TraceComparer {
 public:
  /// Only the tolerances of `rules` are used here.
  explicit TraceComparer(FieldRules& rules) : rules_(rules) {}

  /// Takes the two sides' rows of one tick, and may reorder them. A side that lacks it has none.
  void add(Tick tick, std::span<TraceRow> a, std::span<TraceRow> b);
  const TraceDifference& result() const { return result_; }

 private:
  void compare_group(std::span<TraceRow> a, std::span<TraceRow> b);
  void compare_pair(TraceRow* a, TraceRow* b);
  void for_each_change(TraceRow& a, TraceRow& b, const auto& visit);
  bool is_in_first_tick() const { return result_.differing.count == 0; }
  void note_row(const TraceRow& row, const auto& make_change, EventFate fate);

  FieldRules& rules_;
  TraceDifference result_;
  Tick tick_;
  std::array<bool, 3> kind_differs_{};  ///< For each kind of row, whether one does in this tick.
  std::unordered_set<std::string> entities_;
};

/// Compares every tick of either source, and applies `rules`.
TraceDifference compare_traces(TraceSource& a, TraceSource& b, FieldRules& rules);

}  // namespace projsim
