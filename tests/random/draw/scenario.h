#pragma once

#include <cstdint>
#include <string>

#include "tests/random/draw/room.h"

namespace projsim::test {

struct RandomScenario {
  std::string text;  ///< It needs no other file.
  Room room;
};

/// A small scenario with a few features. Between them, the seeds use every field that has an
/// effect. A seed gives the same text on every platform.
RandomScenario random_scenario(std::uint64_t seed);

}  // namespace projsim::test
