#pragma once

#include <string_view>
#include <unordered_map>

#include "cli/view/picture.h"

namespace projsim {

struct TracingPlan {
  /// Places in `Picture::flown`, by each id as the log spells it.
  std::unordered_map<std::string, std::size_t> chosen{};
  /// One that flies from a saved state to the end of the run is in no event, and so is not chosen.
  bool takes_strangers = false;
  double tolerance = 0;
};

/// Runs the picture's scenario, whose log is `log`, for its ticks, its figures, and the paths of
/// the chosen projectiles.
void trace_run(Picture& picture, const Log& log, TracingPlan plan);

}  // namespace projsim
