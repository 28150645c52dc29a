// Where in a repository's history a scenario's files are.
#pragma once

#include <string>
#include <vector>

#include "cli/history/worktree.h"

namespace projsim {

/// As the user would give them in their own checkout.
struct Recipe {
  Path scenario;
  std::string build{};  ///< A line for the shell.
  Path program{};       ///< Empty: this program.
};

struct ScenarioFiles {
  /// The paths in the checkout that the scenario has had, the latest first.
  std::vector<Path> names;
  /// What it reads in the checkout that git does not track.
  std::vector<Path> untracked;
};

/// `last` is the commit to look back from. It warns of whatever could hide a change from the
/// search, and throws `std::runtime_error` if no commit could change the run.
ScenarioFiles find_scenario_files(const Repository& repository, const Recipe& recipe,
                                  const std::string& last);

}  // namespace projsim
