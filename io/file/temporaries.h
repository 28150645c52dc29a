// Half-written files and scratch folders, which an interrupted program should not leave behind.
#pragma once

#include "io/file/files.h"

namespace projsim {

/// Has Ctrl-C, a hang-up, a closed pipe or a request to terminate remove the files noted here
/// before it ends the program. For a program's `main` to call; without it, noting a file does
/// nothing.
void clean_up_on_signals();

/// `path` must stay as it is until `keep_on_signal`.
void remove_on_signal(const Path& path);
void keep_on_signal(const Path& path);

/// While one lives, such a signal does not end the program, but makes `stop_if_interrupted` throw.
/// Destructors can then tidy up, and the signal ends the program when the last of these is gone.
class SignalDelay {
 public:
  SignalDelay();
  SignalDelay(const SignalDelay&) = delete;
  SignalDelay& operator=(const SignalDelay&) = delete;
  ~SignalDelay();
};

/// No `std::exception`, so that nothing takes it for a failure to go on from.
struct Interrupted {};

void stop_if_interrupted();

/// A new folder among the system's temporary files. It is removed with all that it holds, after
/// Ctrl-C too, so whatever takes long while it lives must call `stop_if_interrupted`.
class ScratchFolder {
 public:
  /// Throws `FileError`.
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const Path& path() const { return path_; }

 private:
  SignalDelay delay_;
  Path path_;
};

/// Returns `path`. Unlike `write_file` it does not wait for the disk. Throws `FileError`.
Path write_scratch_file(const Path& path, std::string_view bytes);

/// Sixteen hexadecimal digits, for the name of a temporary file.
std::string random_name();

}  // namespace projsim
