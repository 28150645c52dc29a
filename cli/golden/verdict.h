#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/diff/difference.h"
#include "cli/golden/suite.h"
#include "proto/io/problem.h"

namespace projsim {

/// What came of running one scenario against its golden.
struct Verdict {
  enum class Kind : std::uint8_t {
    kSame,
    kLibrary,
    kDiffers,
    kNoGolden,
    kDamagedGolden,
    kBadScenario,
  };

  Kind kind = Kind::kSame;
  std::vector<std::string> story{};  ///< Lines that tell what is wrong.
  std::vector<Problem> warnings{};
  std::string log{};  ///< Of this run.
};

/// Writes nothing.
Verdict judge(const Case& subject);

}  // namespace projsim
