#pragma once

#include <projsim/simulation.h>

#include "tests/bench/timing.h"

namespace projsim::bench {

/// The bytes that the process has allocated and not freed.
double heap_in_use();

/// Adds one step to `run`: the time of `Simulation::step` alone, with its events and hashes.
void time_step(Simulation& simulation, Run& run);

/// Its `heap` is the most that the simulation held, scenario and all, after the last tick and after
/// those that are powers of two.
Run run_projsim(const Scenario& scenario, const ParallelFor& threads = {});

/// The number of times that this thread has called `operator new`, with no alignment.
std::size_t allocations_so_far();

StageTimes profile_projsim(const Scenario& scenario);

}  // namespace projsim::bench
