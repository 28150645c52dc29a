#pragma once

#include <projsim/simulation.h>

#include "sim/runtime/state.h"

namespace projsim {

/// What `Simulation::entities` returns. Its views point into `scenario`.
std::vector<EntityState> entities_of(const State& state, const Scenario& scenario);

}  // namespace projsim
