#pragma once

#include <cstdint>
#include <string>

#include "io/scenario/load.h"

namespace projsim {

Permutation reversed(std::size_t count);

/// The same for a seed on every platform.
Permute shuffled_by(std::uint64_t seed);

/// Loads a `LoadedScenario::inlined` with each list whose order must not matter in another order:
/// both as it is written, and as the simulator gets it.
LoadedScenario load_rearranged(const std::string& inlined, const std::string& name,
                               const Permute& permute);

}  // namespace projsim
