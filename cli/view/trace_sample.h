// The second reading of the traces that are drawn. It keeps as many ticks as a drawing has room
// for, and every tick around the first difference.
#pragma once

#include <span>

#include "cli/view/trace_survey.h"

namespace projsim {

/// The rows that each trace has in one tick.
using TickRows = std::vector<std::span<TraceRow>>;

inline bool has_state(std::span<const TraceRow> rows) {
  return !rows.empty() && rows.back().kind == RowKind::kState;
}

struct Thinning {
  /// Keeps about `share` of the ticks. Half of those are around `centre`, if there is one.
  Thinning(const TraceSurvey& survey, double share, std::optional<Tick> centre);

  /// Says what is left out, or returns nothing if all is kept.
  std::vector<std::string> notices() const;

  std::size_t stride = 1;                      ///< One in this many ticks is kept.
  std::optional<std::array<Tick, 2>> whole{};  ///< Every tick in this range is kept.
};

/// Reads the traces side by side, and calls `visit` with the rows that are kept until it returns
/// false. Rare events are kept in every tick. Throws `FileError`.
void sample_traces(TraceSurvey& survey, const Thinning& thinning,
                   const std::function<bool(Tick, const TickRows&)>& visit);

}  // namespace projsim
