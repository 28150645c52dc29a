#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "cli/system/child.h"
#include "io/file/c_file.h"
#include "io/file/temporaries.h"

namespace projsim {

/// Another program, and what it prints. Its streams are files, so it can never block on one.
/// Whatever waits for it throws `Interrupted` after Ctrl-C.
class Process {
 public:
  explicit Process(const Invocation& invocation);

  /// Its standard output, as it comes. Fewer than `most` bytes are its last.
  std::string read(std::size_t most);
  /// Without its line end. Nothing at the end.
  std::optional<std::string> read_line();

  /// Its exit code.
  int wait();

  /// Waits, and tells how it ended: "it exited with 2", and the last lines of its standard error,
  /// indented.
  std::string tell_failure();

 private:
  /// Adds to `unread_`, waiting if it must. False at the end.
  bool read_more();
  std::string take(std::size_t count);
  void pause(int round) const;

  ScratchFolder folder_;
  Streams streams_;
  CFile output_;
  Invocation::Mode mode_;
  Child child_;
  std::string unread_;
  std::size_t taken_ = 0;
};

}  // namespace projsim
