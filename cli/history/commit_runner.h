#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/history/scenario_files.h"
#include "cli/history/worktree.h"
#include "io/log/recording.h"

namespace projsim {

/// A commit does not build, or its scenario does not load or run.
class UnusableCommit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Runs a scenario as any commit of a repository would.
class CommitRunner {
 public:
  /// `last` is the latest commit that it will run.
  CommitRunner(const Repository& repository, Recipe recipe, const std::string& last);

  const Worktree& worktree() const { return worktree_; }

  /// Writes the commit's recording, and returns its digest. Throws `UnusableCommit`.
  Hash record(const std::string& commit, std::optional<TickRange> state_ticks = {});
  Path recording_of(const std::string& commit) const { return worktree_.scratch() / commit; }

 private:
  /// The worktree's counterpart of a path in the checkout. One outside it stays as it is.
  Path moved(const Path& path) const;
  void prepare(const std::string& commit);
  void borrow(const Path& file);
  void record_here(const Path& recording, std::optional<TickRange> state_ticks) const;
  void record_by_program(const Path& recording, std::optional<TickRange> state_ticks) const;

  const Repository& repository_;
  Recipe recipe_;
  ScenarioFiles files_;
  Worktree worktree_;
  std::string prepared_;
  Path scenario_;             ///< In the worktree, for the commit that is prepared.
  std::vector<Path> copies_;  ///< What that commit has borrowed.
  bool has_stood_in_ = false;
};

}  // namespace projsim
