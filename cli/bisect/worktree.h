// The user's git repository, and a temporary checkout of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/file/temporaries.h"

namespace projsim {

/// The user's repository, which is only ever read.
struct Repository {
  /// Finds the repository that `folder` is in. Throws `std::runtime_error` if there is none.
  explicit Repository(const Path& folder);

  /// Returns whether `folder` is in any repository.
  static bool contains(const Path& folder);

  /// Returns the full name of a commit. Throws `std::runtime_error` if there is no such commit.
  std::string resolve(const std::string& revision) const;

  /// Returns `path` relative to the top of the checkout, or nothing if it is outside.
  std::optional<Path> relative(const Path& path) const;

  Path top;
  Path git_folder;
};

/// A git worktree in a temporary folder. The destructor removes it.
class Worktree {
 public:
  /// Unsets git's environment variables for the rest of the program, since they would lead each
  /// command in the worktree back to the user's checkout.
  Worktree(const Repository& repository, const std::string& commit);
  Worktree(const Worktree&) = delete;
  Worktree& operator=(const Worktree&) = delete;
  ~Worktree();

  const Path& top() const { return top_; }
  /// A folder for other files, which is removed with the worktree.
  const Path& scratch() const { return scratch_.path(); }

  /// Keeps untracked files, so that a build can be incremental.
  void check_out(const std::string& commit) const;

 private:
  void git_worktree(std::vector<std::string> arguments) const;

  ScratchFolder scratch_;
  Path git_folder_;
  Path top_;
};

}  // namespace projsim
