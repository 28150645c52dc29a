// Waits for files or folders to change. It polls, which works on every platform and file system.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <thread>
#include <tuple>

#include "cli/console.h"
#include "cli/golden/suite.h"

namespace projsim {

class FileWatcher {
 public:
  /// Starts watching a file, or the list of the files below a folder. The path need not exist yet.
  /// Any thread may call this.
  void add(const Path& path) {
    Stamp stamp = stamp_of(path);
    const std::scoped_lock lock(mutex_);
    stamps_.emplace(path, std::move(stamp));
  }

  /// Returns a reader that starts watching each file that it reads.
  ReadFile reader() {
    return [this](const Path& file) {
      add(file);
      return read_file(file);
    };
  }

  bool is_empty() const { return stamps_.empty(); }

  void wait_for_change() const {
    constexpr std::chrono::milliseconds kPause(100);
    while (std::all_of(stamps_.begin(), stamps_.end(),
                       [](const auto& entry) { return stamp_of(entry.first) == entry.second; })) {
      std::this_thread::sleep_for(kPause);
    }
    std::this_thread::sleep_for(kPause);  // An editor saves in more than one step.
  }

 private:
  using Stamp = std::tuple<std::filesystem::file_time_type, std::uintmax_t, std::vector<Path>>;

  /// A folder is stamped by the names in it, since overwriting a report there changes its time.
  static Stamp stamp_of(const Path& path) {
    namespace fs = std::filesystem;
    try {
      return fs::is_directory(path) ? Stamp({}, 0, files_below(path))
                                    : Stamp(fs::last_write_time(path), fs::file_size(path), {});
    } catch (const fs::filesystem_error&) {
      return {};
    }
  }

  std::mutex mutex_;
  std::map<Path, Stamp> stamps_;
};

/// Calls `work` with a new watcher, and again whenever a file that it added changes. An error is
/// printed, and ends the loop only if no file is being watched.
[[noreturn]] inline void repeat_on_change(const std::function<void(FileWatcher&)>& work) {
  while (true) {
    FileWatcher watcher;
    try {
      work(watcher);
    } catch (const std::runtime_error& error) {
      if (watcher.is_empty()) {
        throw;  // The options are wrong, and no change to a file can mend them.
      }
      print_error(error.what());
    }
    print_error("watching for changes");
    watcher.wait_for_change();
  }
}

}  // namespace projsim
