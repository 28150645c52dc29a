// The second reading of the traces that are drawn. It keeps as many ticks as a drawing has room
// for, and every tick around the first difference.
#pragma once

#include <set>
#include <span>

#include "cli/view/trace_survey.h"

namespace projsim {

/// The rows that each trace has in one tick.
using TickRows = std::vector<std::span<TraceRow>>;

inline bool has_state(std::span<const TraceRow> rows) {
  return !rows.empty() && rows.back().kind == RowKind::kState;
}

struct Thinning {
  /// Keeps about `share` of the ticks. Half of those are around `centre`, if there is one. It also
  /// keeps up to `most_events` events in the other ticks, starting with the rarest names.
  Thinning(const TraceSurvey& survey, double share, std::optional<Tick> centre,
           std::size_t most_events);

  /// Says what is left out, or returns nothing if all is kept.
  std::vector<std::string> notices() const;

  std::size_t stride = 1;                      ///< One in this many ticks is kept.
  std::optional<std::array<Tick, 2>> whole{};  ///< Every tick in this range is kept.
  std::set<std::string> complete_events{};     ///< Events of these names are kept in every tick.
  std::vector<std::string> thinned_events{};   ///< The other names, as a notice spells them.
};

/// Reads the traces side by side, and calls `visit` with the rows that are kept until it returns
/// false. Throws `FileError`.
void sample_traces(TraceSurvey& survey, const Thinning& thinning,
                   const std::function<bool(Tick, const TickRows&)>& visit);

}  // namespace projsim
