#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/flight/outcome.h"

namespace projsim {

/// The places of the outcomes, in order of time, then timers last, then by the projectile's id.
/// One projectile's keep their own order.
std::vector<std::uint32_t> in_order(std::span<const Outcome> outcomes);

}  // namespace projsim
