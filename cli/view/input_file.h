// A file that is given to `view`. Its first bytes say what it is, and it can be read many times.
#pragma once

#include <memory>
#include <string>

#include "cli/trace/plain_file.h"

namespace projsim {

/// Every member throws `FileError`.
class InputFile {
 public:
  explicit InputFile(const Path& path);

  bool is_recording() const { return head_.starts_with(kRecordingMagic); }
  bool has_a_scenario_extension() const;
  /// Returns whether the file is a trace or a text log, and not a scenario or a recording.
  bool is_trace() const;

  /// Returns the whole content. A pipe can give it only once.
  std::string read();
  /// Opens the file from its start. The first call copies a pipe to a temporary file.
  PlainFile open();

 private:
  std::string next_bytes(std::size_t count);
  bool is_pipe() const;

  Path path_;
  ByteSource rest_;
  std::string head_;
  std::size_t head_used_ = 0;
  std::unique_ptr<ScratchFolder> copy_;
};

}  // namespace projsim
