// Runs a scenario in several ways that must all give the same run: the trials of `projsim verify`.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "cli/lines.h"
#include "io/scenario/load.h"

namespace projsim {

struct TrialOptions {
  /// Loads the scenario afresh, with `with_inlined` and `with_fingerprints` set.
  std::function<LoadedScenario()> load;
  std::string name;
  std::size_t saves = 0;  ///< The most ticks at which to save, in each trial that does.
};

struct TrialReport {
  std::size_t trials = 0;
  std::size_t ticks = 0;  ///< The number of ticks that run, which leaves out idle ones.
  std::size_t saves = 0;
  Hash digest = 0;
  Lines failures;  ///< Describes the first trial of each kind that fails.
};

/// Compares each trial with a plain run of `loaded`, tick by tick.
TrialReport run_trials(const LoadedScenario& loaded, const TrialOptions& options);

Permutation reversed(std::size_t count);

/// Returns a shuffle that is the same for a seed on every platform.
Permute shuffled_by(std::uint64_t seed);

/// Loads a self-contained binary scenario, and reorders each list whose order must not matter: both
/// in the message, and again in what the simulator is given.
LoadedScenario load_rearranged(const std::string& inlined, const std::string& name,
                               const Permute& permute);

}  // namespace projsim
