#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <utility>

#include "io/file/files.h"

namespace projsim {

/// Notices when files or folders change. It polls, which works on every platform and file system.
class Watcher {
 public:
  /// From now on. It need not exist yet. Any thread may call this.
  void add(const Path& path);
  /// With each folder below it, so that new and removed files are noticed.
  void add_tree(const Path& root);

  void wait_for_change() const;

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  static Stamp stamp_of(const Path& path);

  std::mutex mutex_;
  std::map<Path, Stamp> stamps_;
};

}  // namespace projsim
