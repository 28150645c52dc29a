// Tells a difference in words: in the game's terms first, and in bits second.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/diff/difference.h"

namespace projsim {

/// What to call the two logs.
struct Sides {
  std::string_view before;
  std::string_view after;
};

inline constexpr Sides kGoldenAndNow{"golden", "now"};

/// Lines with no line ends. Details are indented by two spaces.
std::vector<std::string> narrate(const Difference& difference, const Sides& sides);

/// Each line indented by two spaces, and ended.
std::string indented(const std::vector<std::string>& lines);

}  // namespace projsim
