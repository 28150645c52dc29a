#include "cli/bisect/worktree.h"

#include <fmt/format.h>

#include <stdexcept>

#include "cli/console.h"
#include "cli/system/git.h"
#include "cli/system/process.h"
#include "io/file/text.h"

namespace projsim {

Repository::Repository(const Path& folder)
    : top(top_of_checkout(folder)),
      git_folder(written_path(git_line({"rev-parse", "--absolute-git-dir"}, folder))) {}

bool Repository::contains(const Path& folder) {
  return Process(git_invocation({"rev-parse", "--show-toplevel"}, folder)).wait() == 0;
}

std::string Repository::resolve(const std::string& revision) const {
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
  // This takes two steps, since git would read the suffix as part of a search such as ":/text".
  return name_of(name_of(revision) + "^{commit}");
}

std::optional<Path> Repository::relative(const Path& path) const {
  // Only the folders' links are followed, since the file itself may be a link that git tracks.
  const Path absolute = std::filesystem::absolute(path);
  const Path place = (identity_of(absolute.parent_path()) / absolute.filename())
                         .lexically_normal()
                         .lexically_relative(top);
  return place.empty() || *place.begin() == ".." ? std::nullopt : std::optional(place);
}

Worktree::Worktree(const Repository& repository, const std::string& commit)
    : git_folder_(repository.git_folder), top_(scratch_.path() / "projsim-bisect") {
  for (const std::string& name : git_lines({"rev-parse", "--local-env-vars"})) {
    if (!name.starts_with("GIT_CONFIG")) {
      unset_environment(name);
    }
  }
  git_worktree({"add", "--quiet", "--detach", "--no-checkout", to_string(top_), commit});
}

Worktree::~Worktree() {
  // Git would refuse to remove a worktree with submodules, but forgets one that is gone.
  std::error_code ignored;
  std::filesystem::remove_all(top_, ignored);
  try {
    git_worktree({"remove", "--force", to_string(top_)});
  } catch (const std::exception& error) {
    print_error(fmt::format("projsim: warning: {}\n  git worktree prune tidies up", error.what()));
  }
}

void Worktree::check_out(const std::string& commit) const {
  git({"-c", "core.sparseCheckout=false", "checkout", "--quiet", "--force", "--detach",
       "--no-recurse-submodules", commit},
      top_);
}

void Worktree::git_worktree(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"--git-dir", to_string(git_folder_), "worktree"});
  Invocation invocation = git_invocation(std::move(arguments), scratch_.path());
  invocation.mode = Invocation::Mode::kUnbroken;
  output_of(invocation);
}

}  // namespace projsim
