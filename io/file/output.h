#pragma once

#include <string>
#include <string_view>

#include "io/file/c_file.h"

namespace projsim {

/// Where a writer's bytes go. Every failure throws `FileError`.
///
/// A file is written under a temporary name and takes its own at `commit`, so it is whole or as
/// it was before. Standard output, a device or a pipe is written as it comes.
class Output {
 public:
  /// Keeps everything in `buffer()`.
  Output() = default;
  explicit Output(const Path& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// Append here, and call `flush_if_full` now and then.
  std::string& buffer() { return buffer_; }

  void flush_if_full() {
    constexpr std::size_t kFull = 1 << 16;
    if (buffer_.size() >= kFull) {
      flush();
    }
  }

  void commit();

 private:
  void flush();
  [[noreturn]] void fail(const std::string& cause) const;

  std::string name_;
  Path target_;
  Path temporary_;
  CFile file_{nullptr, nullptr};
  std::string buffer_;
};

void write_file(const Path& path, std::string_view bytes);

/// Throws `FileError` if it cannot.
void make_folders(const Path& folder);

}  // namespace projsim
