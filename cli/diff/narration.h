// Tells a difference in words: in the game's terms first, and in bits second.
#pragma once

#include <string>
#include <string_view>

#include "cli/diff/difference.h"
#include "cli/lines.h"

namespace projsim {

/// What to call the two logs.
struct Sides {
  std::string_view before;
  std::string_view after;
};

inline constexpr Sides kGoldenAndNow{"golden", "now"};

/// All of it: where the logs part, the outcome in play, and the cause.
Lines narrate(const Difference& difference, const Sides& sides);

/// One line: "3 of 120 shots changed", or "the totals changed".
std::string tell_extent(const Difference& difference);

/// Kills first; then damage, hits and counts.
Lines tell_outcome(const Difference& difference);

/// "projectile arrow changed", or that the input is the same. Empty if the logs do not say.
std::string tell_cause(const Difference& difference);

}  // namespace projsim
