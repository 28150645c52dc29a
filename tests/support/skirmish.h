#pragma once

#include <projsim/scenario.h>

#include <cstdint>

namespace projsim::test {

/// A skirmish with every kind of shape, motion and flight, built as a game would build it.
Scenario skirmish(std::uint64_t seed);

}  // namespace projsim::test
