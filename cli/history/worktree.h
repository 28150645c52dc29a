#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/file/temporaries.h"

namespace projsim {

/// The user's repository. Nothing here changes it.
struct Repository {
  /// The one that `folder` is in. Throws `std::runtime_error` if there is none.
  explicit Repository(const Path& folder);

  /// Whether `folder` is in one.
  static bool holds(const Path& folder);

  /// The full name of a commit. Throws `std::runtime_error` if there is none.
  std::string resolve(const std::string& revision) const;

  /// `path` from the top of the checkout, if it is inside.
  std::optional<Path> place_of(const Path& path) const;

  Path top;
  Path git_folder;
};

/// A checkout of its own in a temporary folder. Git forgets it when it is destroyed.
class Worktree {
 public:
  /// From here on, git's variables in the environment are unset, since they would lead each
  /// command in the worktree back to the user's checkout.
  Worktree(const Repository& repository, const std::string& commit);
  Worktree(const Worktree&) = delete;
  Worktree& operator=(const Worktree&) = delete;
  ~Worktree();

  const Path& top() const { return top_; }
  /// A place for other files, which goes with it.
  const Path& scratch() const { return scratch_.path(); }

  /// Files that git does not track stay, so that a build can be incremental.
  void check_out(const std::string& commit) const;

 private:
  void change_worktrees(std::vector<std::string> arguments) const;

  ScratchFolder scratch_;
  Path git_folder_;
  Path top_;
};

}  // namespace projsim
