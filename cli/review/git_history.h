// Reads files as they were in earlier commits, with few runs of git.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "io/file/files.h"

namespace projsim {

/// The commits of one checkout. Each version of a file is fetched once, and goes through git's
/// filters, as LFS needs. Every member throws `std::runtime_error` if git fails.
class GitHistory {
 public:
  /// `top` is the canonical path of the checkout's top folder.
  explicit GitHistory(Path top) : top_(std::move(top)) {}

  /// Fetches many files at once. Otherwise, each call of `find` may run git.
  void prefetch(const std::string& commit, const std::vector<Path>& files);
  /// Returns a file's content in a commit, or null if the commit has no such file.
  const std::string* find(const std::string& commit, const Path& file);

  enum class Wanted : std::uint8_t { kCommits, kParents };
  /// Lists the last `count` commits up to HEAD that changed any of `files`, or their parents. The
  /// newest is first.
  std::vector<std::string> last_changes(const std::vector<Path>& files, std::size_t count,
                                        Wanted wanted) const;

 private:
  /// Returns the file's path from the top folder, or nothing if it is outside the checkout.
  std::string name_of(const Path& file) const;
  std::string run(const std::vector<std::string>& arguments, std::string input = {}) const;
  void find_blobs(const std::string& commit, const std::set<std::string>& names);
  /// Takes a file's name for each blob that is wanted.
  void fetch_blobs(const std::map<std::string, std::string>& names);

  Path top_;
  std::map<std::string, std::string> blobs_;     ///< By "COMMIT:NAME". Empty if there is no file.
  std::map<std::string, std::string> contents_;  ///< By blob.
};

/// Returns a reader of a commit's files, for `LoadOptions::read`. A file that the commit lacks is
/// read from the working tree, since it may be generated, in a submodule or outside the checkout.
ReadFile commit_reader(std::shared_ptr<GitHistory> history, std::string commit);

}  // namespace projsim
