#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tests/random/draw/scenario.h"

namespace projsim::test {

enum class Depth : std::uint8_t {
  /// With the trials of `projsim verify`, of which one is a run with no short cuts. They take 22
  /// runs.
  kFull,
  /// With one run in their place, which has its lists reversed and is awkward in all their other
  /// ways. That is the mirror image's run, if there is one.
  kBrief,
};

struct Verdict {
  enum class Mirror : std::uint8_t { kNone, kToATie, kWhole };

  std::vector<std::string> breaches;
  Mirror mirror = Mirror::kNone;
  std::size_t events = 0;
  bool is_runaway = false;  ///< Then the depth is brief, whatever was asked.
};

/// Holds it to each invariant.
Verdict examine(const RandomScenario& drawn, Depth depth);

}  // namespace projsim::test
