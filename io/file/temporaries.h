// Removes half-written files and scratch folders, even when the program is interrupted.
#pragma once

#include "io/file/files.h"

namespace projsim {

/// Makes Ctrl-C, a hang-up, a closed pipe or a request to terminate remove the files that were
/// given to `remove_on_signal`, and then end the program. A program's `main` calls this.
void clean_up_on_signals();

/// `path` must stay alive and unchanged until it is given to `keep_on_signal`.
void remove_on_signal(const Path& path);
void keep_on_signal(const Path& path);

/// This is not a `std::exception`, so that no handler mistakes it for a recoverable failure.
struct Interrupted {};

void stop_if_interrupted();

/// A new temporary folder, which is removed with its contents. While one exists, a signal only
/// makes `stop_if_interrupted` throw, so long work must call that. The signal ends the program once
/// the last folder has been removed.
class ScratchFolder {
 public:
  /// Throws `FileError` on failure.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

/// Writes a file without waiting for the disk, and returns `path`. Throws `FileError` on failure.
Path write_scratch_file(const Path& path, std::string_view bytes);

/// Sixteen hexadecimal digits, for the name of a temporary file.
std::string random_name();

}  // namespace projsim
