// Cuts the inputs of an external game down to the few rows that still show a break.
#pragma once

#include <string>

#include "io/scenario/load.h"

namespace projsim {

struct InputShrinkOptions {
  Path scenario;
  Path output;
  /// These say what the break is, as the options of `shrink` do. With neither, it is the first
  /// expectation that fails.
  std::string against;
  std::string test;
};

/// Writes the scenario to `options.output`, and its inputs beside it. `loaded` must have been
/// loaded `with_inlined`. Throws `std::runtime_error` if it does not show the break.
void shrink_inputs(const LoadedScenario& loaded, const InputShrinkOptions& options);

}  // namespace projsim
