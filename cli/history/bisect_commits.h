#pragma once

#include <string>

#include "cli/history/commit_runner.h"
#include "cli/terminal.h"

namespace projsim {

/// Finds the first commit after `good` that changes the scenario's behaviour, and tells what it
/// changes. The user's checkout is left as it is.
ExitCode bisect_commits(const Recipe& recipe, const std::string& good, const std::string& bad,
                        const Painter& painter);

}  // namespace projsim
