// Words the parts of a report that are particular to traces. log_report.h puts them together.
#pragma once

#include "cli/trace/peers.h"

namespace projsim {

/// Describes the first difference, what else differs in its tick, and any later change of outcome.
Lines describe_first_changes(const TraceDifference& diff, const Sides& sides);

/// Returns one line, such as "88 of 100 ticks differ, from tick 12 to the end".
std::string describe_ticks(const TraceDifference& diff);

/// Says how the difference spread, and which events were gained, lost and changed.
Lines describe_spread(const TraceDifference& diff);

/// Says what a reader should know about a file: that it is cut off, rolls back or lacks state.
Lines describe_facts(const std::string& file, const TraceFacts& facts);

/// Says which ticks the peers share, and which peer is the odd one out.
Lines describe_peers(const PeerComparison& peers, const std::vector<std::string>& names,
                     const std::vector<TraceFacts>& facts);

}  // namespace projsim
