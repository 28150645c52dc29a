#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tests/random/draw/scenario.h"

namespace projsim::test {

struct Verdict {
  std::vector<std::string> breaches;
  bool was_mirrored = false;
  std::size_t events = 0;
};

/// Holds it to each invariant, and to the trials of `projsim verify`, which has a run with no short
/// cuts among them.
Verdict examine(const RandomScenario& drawn);

}  // namespace projsim::test
