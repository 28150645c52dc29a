// The first reading of the traces that are drawn. It compares them, and measures their size.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/trace/trace_comparer.h"

namespace projsim {

struct ViewedTrace {
  std::string name;
  /// Starts a new reading of the trace.
  std::function<std::unique_ptr<TraceSource>()> open;
};

/// Makes a trace of a log that is in memory. `log` must outlive the result.
ViewedTrace trace_of_log(const std::string& name, const std::string& log);

struct TraceSet {
  std::string title;
  /// Unless they are peers, there are at most two, and the old one is first.
  std::vector<ViewedTrace> traces{};
  FieldRules rules{};
  bool are_peers = false;
};

struct TraceSurvey : TraceSet {
  static constexpr std::size_t kMostEventNames = 1000;

  Lines report{};
  TraceDifference difference{};
  std::size_t reference = 0;  ///< The trace that the others are held against.
  std::vector<std::size_t> odd_ones{};
  std::vector<TraceFacts> facts{};
  std::vector<TickSet> ticks{};  ///< The ticks of each trace, without a peer's unfinished ones.
  TickSet all_ticks{};           ///< Its count is that of the longest trace.
  /// The size of all the rows, in units of one number of state.
  std::size_t weight = 0;
  /// How many events have each of the first `kMostEventNames` names. Inputs have the empty name.
  std::map<std::string, std::size_t> event_counts{};

  std::optional<Tick> first_difference() const {
    return difference.differs() ? std::optional(difference.differing.first) : std::nullopt;
  }
};

/// Throws `FileError`.
TraceSurvey survey_traces(TraceSet set);

}  // namespace projsim
