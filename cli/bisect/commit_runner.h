// Runs a scenario as any commit of a repository would, in a temporary worktree.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/bisect/worktree.h"
#include "io/log/recording.h"

namespace projsim {

/// How to run the scenario. The paths are as the user gives them, in their own checkout.
struct RunRecipe {
  Path scenario;
  std::string build{};  ///< A line for the shell, or empty if there is nothing to build.
  Path program{};       ///< The projsim to run, or empty for this one.
};

/// Thrown if a commit does not build, or its scenario does not load or run.
class UnusableCommit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Where a scenario's files are in the user's checkout.
struct ScenarioFiles {
  std::vector<Path> names;      ///< The paths that the scenario has had, the latest first.
  std::vector<Path> untracked;  ///< The files that it reads and git does not track.
};

class CommitRunner {
 public:
  /// `last` is the latest commit that will be run. Warns of anything that could hide a change from
  /// the search, and throws `std::runtime_error` if no commit could change the run.
  CommitRunner(const Repository& repository, RunRecipe recipe, const std::string& last);

  const Path& top() const { return worktree_.top(); }

  /// Writes the commit's recording, and returns its digest. Throws `UnusableCommit`.
  Hash record(const std::string& commit, std::optional<TickRange> state_ticks = {});
  Path recording_of(const std::string& commit) const { return worktree_.scratch() / commit; }

 private:
  /// Maps a path in the user's checkout to the worktree. Any other path stays as it is.
  Path in_worktree(const Path& path) const;
  void check_out_and_build(const std::string& commit);
  void copy_if_missing(const Path& file);
  void record_here(const Path& recording, std::optional<TickRange> state_ticks) const;
  void record_by_program(const Path& recording, std::optional<TickRange> state_ticks) const;

  const Repository& repository_;
  RunRecipe recipe_;
  ScenarioFiles files_;
  Worktree worktree_;
  std::string built_;         ///< The commit that is checked out and built.
  Path scenario_;             ///< That commit's scenario, in the worktree.
  std::vector<Path> copies_;  ///< The files that were copied from the checkout for that commit.
  bool has_noted_copy_ = false;
};

}  // namespace projsim
