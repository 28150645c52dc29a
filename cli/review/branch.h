// The files that a git branch changed, up to and including the working tree.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/review/git_history.h"

namespace projsim {

/// Every member throws `std::runtime_error` if git fails.
class Branch {
 public:
  /// The base is the commit where the branch left `revision`. Files at the paths `goldens` count
  /// even if git ignores them, since many projects ignore *.log and so lose their new goldens.
  Branch(std::string revision, const std::vector<Path>& goldens);

  /// Lists the files that were added, edited or removed, by their paths from the working folder.
  std::vector<Path> changed_files() const;
  bool has_changed(const Path& file) const;
  /// Returns whether the file was there at the base.
  bool had(const Path& file) const;
  /// Throws `FileError` unless there is such a file or folder, now or at the base.
  void require_path(const Path& path) const;

  /// Fetches the old versions of many files at once.
  void prefetch(std::vector<Path> files) const;
  /// Reads a file as it was at the base. Throws `FileError` if it was not there.
  std::string read_old(const Path& file) const;
  /// The reader must not outlast the branch.
  ReadFile old_reader() const {
    return [this](const Path& file) { return read_old(file); };
  }

 private:
  enum class Status : std::uint8_t { kAdded, kEditedOrRemoved };

  std::string revision_;
  std::string base_;
  std::shared_ptr<GitHistory> history_;
  std::map<Path, Status> changes_;  ///< By canonical path.
};

/// Returns the same path from the working folder for every path that leads to one file.
Path path_from_here(const Path& file);

}  // namespace projsim
