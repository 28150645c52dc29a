// Finds where two recordings diverge, and which commit changed a scenario's behaviour.
#pragma once

#include <array>
#include <string>

#include "cli/console.h"
#include "cli/lockstep/lockstep.h"

namespace projsim {

struct RecordingComparison {
  Lines inputs;  ///< Says which inputs differ, and which ticks the recordings share.
  RunComparison runs;
  /// Whether this program's own run of a side's scenario has that side's hashes at the divergence.
  /// If so, that run has supplied any state that the recording lacks.
  std::array<bool, 2> reproduced{};
  /// The first shared tick, if the recordings agree from there on but had diverged before it.
  std::optional<Tick> parted_before{};
};

/// Throws `FileError` if either file is not a recording, or is damaged before they diverge.
RecordingComparison compare_recordings(const std::array<Path, 2>& paths, const Sides& sides);

/// How to run the scenario. The paths are as the user gives them, in their own checkout.
struct RunRecipe {
  Path scenario;
  std::string build{};           ///< A line for the shell, or empty if there is nothing to build.
  Path program{};                ///< The projsim to run, or empty for this one.
  bool by_expectations = false;  ///< A commit is bad if an expectation fails, whatever its digest.
};

/// Finds the first commit after `good` that changes the scenario's behaviour, and prints what it
/// changes. The user's checkout is left as it is.
ExitCode bisect_commits(const RunRecipe& recipe, const std::string& good, const std::string& bad,
                        const ReportPrinter& printer);

}  // namespace projsim
