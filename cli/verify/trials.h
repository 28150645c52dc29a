// Ways of running a scenario that must all give the same run.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "cli/lines.h"
#include "io/scenario/load.h"

namespace projsim {

struct TrialOptions {
  /// Loads the scenario afresh, with `inlined` and fingerprints.
  std::function<LoadedScenario()> load;
  std::string name;
  std::size_t saves = 0;  ///< The most ticks at which to save, in each trial that does.
};

struct TrialReport {
  std::size_t trials = 0;
  std::size_t ticks = 0;  ///< That run.
  std::size_t saves = 0;
  Hash digest = 0;
  Lines failures;  ///< Of the first trial of each kind that fails.
};

/// Holds each trial against a plain run of `loaded`, tick by tick.
TrialReport run_trials(const LoadedScenario& loaded, const TrialOptions& options);

}  // namespace projsim
