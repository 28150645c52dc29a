#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/history/commit_runner.h"

namespace projsim {

struct Culprit {
  /// The first bad commit; then any skipped ones before it, which may be to blame instead.
  std::vector<std::string> commits;
  std::string last_good;
};

/// Has `git bisect` find the first commit whose digest is not that of `good`. Each commit that it
/// tries gets a line on standard error.
class CommitSearch {
 public:
  /// Runs both ends. Throws `std::runtime_error` if either cannot be run.
  CommitSearch(CommitRunner& runner, std::string good, std::string bad);

  /// Of a commit that has been run.
  Hash digest_of(const std::string& commit) const { return digests_.at(commit).value(); }

  /// The two ends must differ.
  Culprit find();

  /// Its short name and its subject.
  std::string title_of(const std::string& commit) const;

 private:
  /// "good", "bad" or "skip".
  std::string judge(const std::string& commit);
  std::vector<std::string> commits(std::vector<std::string> arguments) const;
  Culprit conclude() const;

  CommitRunner& runner_;
  std::string good_;
  std::string bad_;
  std::map<std::string, std::optional<Hash>> digests_;  ///< Unset for one that is skipped.
  std::vector<std::string> good_ones_;
};

}  // namespace projsim
