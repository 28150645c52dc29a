#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "io/file/files.h"

namespace projsim {

/// Reads each file once, so that every load sees the same bytes, even of standard input. Any thread
/// may use it.
class FileCache {
 public:
  std::string read(const Path& path) {
    const std::scoped_lock lock(mutex_);
    const auto known = files_.find(path);
    return known != files_.end() ? known->second
                                 : files_.emplace(path, read_file(path)).first->second;
  }

  std::vector<Path> paths() const {
    const std::scoped_lock lock(mutex_);
    std::vector<Path> all;
    all.reserve(files_.size());
    for (const auto& [path, bytes] : files_) {
      all.push_back(path);
    }
    return all;
  }

 private:
  mutable std::mutex mutex_;
  std::map<Path, std::string> files_;
};

}  // namespace projsim
