#pragma once

#include "sim/runtime/state.h"

namespace projsim {

/// Whether each number is one that a run could have come to, and each part has what it needs. A
/// checksum shows only that saved bytes are as they were written, and anything may have written
/// them.
bool is_sound(const State& state, const Scenario& scenario);

}  // namespace projsim
