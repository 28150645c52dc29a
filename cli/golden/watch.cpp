#include "cli/golden/watch.h"

#include <algorithm>
#include <chrono>
#include <thread>

namespace projsim {

namespace fs = std::filesystem;

void Watcher::add(const Path& path) {
  const Stamp stamp = stamp_of(path);
  const std::scoped_lock lock(mutex_);
  stamps_.emplace(path, stamp);
}

void Watcher::add_tree(const Path& root) {
  add(root);
  std::error_code error;
  for (fs::recursive_directory_iterator entry(root, error), end; !error && entry != end;
       entry.increment(error)) {
    if (to_string(entry->path().filename()).starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored; entry->is_directory(ignored)) {
      add(entry->path());
    }
  }
}

void Watcher::wait_for_change() const {
  constexpr std::chrono::milliseconds kPause(100);
  while (std::all_of(stamps_.begin(), stamps_.end(),
                     [](const auto& entry) { return stamp_of(entry.first) == entry.second; })) {
    std::this_thread::sleep_for(kPause);
  }
  std::this_thread::sleep_for(kPause);  // An editor saves in more than one step.
}

// A folder is stamped by the names in it, since writing a report into it moves its time.
Watcher::Stamp Watcher::stamp_of(const Path& path) {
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

}  // namespace projsim
