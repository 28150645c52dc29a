// Writes files so that each is either complete or untouched.
#pragma once

#include <string>
#include <string_view>

#include "io/file/platform.h"

namespace projsim {

/// A buffered output. Every failure throws `FileError`.
///
/// A file is written under a temporary name, and `commit` renames it. Standard output, a device or
/// a pipe is written directly.
class Output {
 public:
  /// An output with no file keeps everything in `buffer()`.
  Output() = default;
  explicit Output(const Path& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// Writers append to this buffer, and call `flush_if_full` now and then.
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

/// Makes a folder and its parents. Throws `FileError` on failure.
void make_folders(const Path& folder);

}  // namespace projsim
