// The user's git repository, and a temporary checkout of it.
#pragma once

#include <fmt/format.h>

#include <optional>
#include <stdexcept>

#include "cli/console.h"
#include "cli/system/git.h"
#include "io/file/text.h"

namespace projsim {

/// The user's repository, which is only ever read.
struct Repository {
  /// Finds the repository that `folder` is in. Throws `std::runtime_error` if there is none.
  explicit Repository(const Path& folder)
      : top(checkout_root(folder)),
        git_folder(path_from_text(git_line({"rev-parse", "--absolute-git-dir"}, folder))) {}

  /// Returns whether `folder` is in any repository.
  static bool contains(const Path& folder) {
    return Process(git_invocation({"rev-parse", "--show-toplevel"}, folder)).wait() == 0;
  }

  /// Returns the full name of a commit. Throws `std::runtime_error` if there is no such commit.
  std::string resolve(const std::string& revision) const {
    const auto name_of = [&](const std::string& object) {
      Process process(git_invocation({"--git-dir", to_string(git_folder), "rev-parse", "--verify",
                                      "--quiet", "--end-of-options", object}));
      if (process.wait() != 0) {
        throw std::runtime_error(fmt::format(
            "{} is no commit of the repository at {}{}", quote(revision), printable(to_string(top)),
            git_line({"rev-parse", "--is-shallow-repository"}, top) == "true"
                ? "\n  it is a shallow clone; git fetch --unshallow gets the rest"
                : ""));
      }
      return process.read_line().value_or("");
    };
    // This takes two steps, since git would read "^{commit}" as part of a search such as ":/text".
    return name_of(name_of(revision) + "^{commit}");
  }

  /// Returns `path` relative to the top of the checkout, or nothing if it is outside.
  std::optional<Path> relative(const Path& path) const {
    // Only the folders' links are followed, since the file itself may be a link that git tracks.
    const Path absolute = std::filesystem::absolute(path);
    const Path place = (canonical_path(absolute.parent_path()) / absolute.filename())
                           .lexically_normal()
                           .lexically_relative(top);
    return place.empty() || *place.begin() == ".." ? std::nullopt : std::optional(place);
  }

  Path top;
  Path git_folder;
};

/// A git worktree in a temporary folder. The destructor removes both.
class Worktree {
 public:
  /// Unsets git's environment variables for the rest of the program, since they would lead each
  /// command in the worktree back to the user's checkout.
  Worktree(const Repository& repository, const std::string& commit)
      : git_folder_(repository.git_folder) {
    for (const std::string& name : git_lines({"rev-parse", "--local-env-vars"})) {
      if (!name.starts_with("GIT_CONFIG")) {
        unset_environment(name);
      }
    }
    git_worktree({"add", "--quiet", "--detach", "--no-checkout", to_string(top_), commit});
  }

  ~Worktree() {
    // Git would refuse to remove a worktree with submodules, but forgets one that is gone.
    std::error_code ignored;
    std::filesystem::remove_all(top_, ignored);
    try {
      git_worktree({"remove", "--force", to_string(top_)});
    } catch (const std::exception& error) {
      print_error(
          fmt::format("projsim: warning: {}\n  git worktree prune tidies up", error.what()));
    }
  }

  const Path& top() const { return top_; }
  /// Returns a folder for other files, which is removed with the worktree.
  const Path& scratch() const { return scratch_.path(); }

  /// Keeps untracked files, so that a build can be incremental.
  void check_out(const std::string& commit) const {
    git({"-c", "core.sparseCheckout=false", "checkout", "--quiet", "--force", "--detach",
         "--no-recurse-submodules", commit},
        top_);
  }

 private:
  void git_worktree(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"--git-dir", to_string(git_folder_), "worktree"});
    Invocation invocation = git_invocation(std::move(arguments), scratch_.path());
    invocation.mode = Invocation::Mode::kUninterruptible;
    run_git(invocation);
  }

  ScratchFolder scratch_;
  Path git_folder_;
  Path top_ = scratch_.path() / "projsim-bisect";
};

}  // namespace projsim
