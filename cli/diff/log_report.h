// Reports how two logs differ, in words and as JSON.
#pragma once

#include <string>
#include <string_view>

#include "cli/command.h"
#include "cli/diff/cause.h"
#include "cli/diff/log_diff.h"
#include "cli/trace/peers.h"
#include "io/file/files.h"

namespace projsim {

/// Returns the whole report: the first difference, the outcome in play, and the cause.
Lines narrate(const Difference& diff, const Sides& sides);

/// Returns the report under a line that says whether `subject`, such as "a and b", differ.
Lines narrate_pair(const Difference& diff, const std::string& subject, const Sides& sides);

/// Returns the report on peers, under a line that says whether they desync.
Lines narrate_peers(const PeerComparison& peers, const std::vector<std::string>& names,
                    const std::vector<TraceFacts>& facts);

/// Returns one line, such as "3 of 120 shots changed" or "the totals changed".
std::string describe_extent(const Difference& diff);

/// Returns a line such as "knight survives (was killed at tick 212)" for each kill that changed.
Lines describe_kills(const Difference& diff);

/// Describes what changed in play: kills first, then damage, hits and counts.
Lines describe_outcome(const Difference& diff);

/// Returns what the two logs show of the cause. That has no values, which only scenarios hold.
Cause cause_of(const Difference& diff);

/// Returns a cause such as "projectile arrow changed", or nothing if the logs do not show one.
std::string describe_cause(const Difference& diff);

/// Returns one JSON object on one line, with the members that docs/reference/commands.md lists.
/// Each of `more_members`, which come last, starts with a comma.
std::string to_json(const Difference& diff, std::string_view more_members = {});

/// Quotes any bytes as a valid JSON string.
std::string json_string(std::string_view text);

/// What `diff` prints, in each of its formats.
struct DiffReport {
  ExitCode code = ExitCode::kOk;
  Lines text;
  std::string markdown;
  std::string json;
};

}  // namespace projsim
