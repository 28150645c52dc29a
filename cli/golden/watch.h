// Waits for files or folders to change. It polls, which works on every platform and file system.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "io/file/files.h"

namespace projsim {

class Watcher {
 public:
  /// Starts watching `path`, which need not exist yet. Any thread may call this.
  void add(const Path& path) {
    const Stamp stamp = stamp_of(path);
    const std::scoped_lock lock(mutex_);
    stamps_.emplace(path, stamp);
  }

  /// Watches `root` and each folder below it, so that new and removed files are noticed.
  void add_tree(const Path& root) {
    add(root);
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(root, error), end;
         !error && entry != end; entry.increment(error)) {
      if (to_string(entry->path().filename()).starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (std::error_code ignored; entry->is_directory(ignored)) {
        add(entry->path());
      }
    }
  }

  void wait_for_change() const {
    constexpr std::chrono::milliseconds kPause(100);
    while (std::all_of(stamps_.begin(), stamps_.end(),
                       [](const auto& entry) { return stamp_of(entry.first) == entry.second; })) {
      std::this_thread::sleep_for(kPause);
    }
    std::this_thread::sleep_for(kPause);  // An editor saves in more than one step.
  }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  /// A folder is stamped by the names in it, since overwriting a report there changes its time.
  static Stamp stamp_of(const Path& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      return {fs::last_write_time(path, error), fs::file_size(path, error)};
    }
    std::uintmax_t names = 0;
    for (fs::directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error)) {
      names +=
          to_string(entry->path().filename()).starts_with('.') ? 0 : fs::hash_value(entry->path());
    }
    return {{}, names};
  }

  std::mutex mutex_;
  std::map<Path, Stamp> stamps_;
};

}  // namespace projsim
