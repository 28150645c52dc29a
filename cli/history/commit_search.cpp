#include "cli/history/commit_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/console.h"
#include "cli/system/git.h"
#include "cli/system/process.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Its first line, with the first of the rest that tells of an error.
std::string gist_of(std::string_view failure) {
  const std::string_view first = take_line(failure);
  while (!failure.empty()) {
    if (const std::string_view line = take_line(failure); line.find("error") != std::string::npos) {
      return fmt::format("{} {}", first, trim(line));
    }
  }
  return std::string(first);
}

}  // namespace

CommitSearch::CommitSearch(CommitRunner& runner, std::string good, std::string bad)
    : runner_(runner), good_(std::move(good)), bad_(std::move(bad)), good_ones_{good_} {
  if (good_ == bad_ || commits({bad_, "^" + good_}).empty()) {
    throw std::runtime_error(good_ == bad_ ? "--good and --bad are the same commit"
                                           : "--bad comes before --good, so swap them");
  }
  for (const auto& [option, commit] : {std::pair("--good", good_), std::pair("--bad", bad_)}) {
    print_error(fmt::format("running {} {}", option, title_of(commit)));
    try {
      digests_[commit] = runner_.record(commit);
    } catch (const UnusableCommit& failure) {
      throw std::runtime_error(
          fmt::format("{} must be a commit that runs, but {}", option, failure.what()));
    }
  }
}

Culprit CommitSearch::find() {
  const Path& top = runner_.worktree().top();
  // Git leaves the files to us, since a build may have changed some that it tracks.
  std::vector<std::string> step{"bisect", "start", "--no-checkout", bad_, good_, "--"};
  while (true) {
    constexpr int kOnlySkippedLeft = 2;
    Process process(git_invocation(step, top));
    if (const int code = process.wait(); code != 0 && code != kOnlySkippedLeft) {
      throw std::runtime_error("git bisect cannot go on: " + process.tell_failure());
    }
    const std::string next = git_line({"rev-parse", "BISECT_HEAD"}, top);
    if (digests_.contains(next)) {
      return conclude();
    }
    step = {"bisect", judge(next), next};
  }
}

std::string CommitSearch::title_of(const std::string& commit) const {
  return printable(git_line({"show", "--no-patch", "--no-show-signature", "--format=%h %s", commit},
                            runner_.worktree().top()));
}

std::string CommitSearch::judge(const std::string& commit) {
  std::string verdict = "skip";
  std::string reason;
  std::optional<Hash>& digest = digests_[commit];
  try {
    digest = runner_.record(commit);
    verdict = digest == digests_[good_] ? "good" : "bad";
  } catch (const UnusableCommit& failure) {
    reason = fmt::format(" ({})", gist_of(failure.what()));
  }
  if (verdict == "good") {
    good_ones_.push_back(commit);
  }
  print_error(fmt::format("{:<4} {}{}", verdict, title_of(commit), reason));
  return verdict;
}

std::vector<std::string> CommitSearch::commits(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"rev-list", "--topo-order"});
  arguments.emplace_back("--");
  return git_lines(arguments, runner_.worktree().top());
}

Culprit CommitSearch::conclude() const {
  std::vector<std::string> range{"refs/bisect/bad", "--not"};
  range.insert(range.end(), good_ones_.begin(), good_ones_.end());
  Culprit culprit{commits(range), good_ones_.back()};

  // The nearest good commit has the fewest changes that have nothing to do with it.
  range.insert(range.begin(), "--boundary");
  for (const std::string& commit : commits(range)) {
    if (commit.starts_with('-') &&
        std::find(good_ones_.begin(), good_ones_.end(), commit.substr(1)) != good_ones_.end()) {
      culprit.last_good = commit.substr(1);
      break;
    }
  }
  return culprit;
}

}  // namespace projsim
