// Prints to standard output and standard error: reports, colours, progress and shell quoting.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/lines.h"
#include "io/file/problem.h"

namespace projsim {

/// Writes to standard output. Throws `FileError`, so that a lost report is never a success.
void print(std::string_view text);

/// Runs a command that writes files while it prints. If standard output fails, as a pipe into
/// `head` does, the command runs to its end without printing, and then this throws `FileError`.
ExitCode finish_if_output_is_lost(const std::function<ExitCode()>& command);
/// Returns whether standard output has failed inside `finish_if_output_is_lost`.
bool is_output_lost();

/// Writes a line to standard error. A failure to write it never stops the program.
void print_error(std::string_view line);
void print_problems(const std::vector<Problem>& problems);

/// Prints reports to standard output. Unless --color says otherwise, they are in colour if standard
/// output is a terminal and NO_COLOR is not set.
class Painter {
 public:
  void declare(Options& options);
  void print(const Lines& lines) const;

 private:
  std::string when_ = "auto";
};

/// A line of standard error that is overwritten in place. It appears only on a terminal.
class Progress {
 public:
  /// `show_count` prints "3 of TOTAL" and then `unit`, which must outlast this object.
  explicit Progress(std::size_t total = 0, std::string_view unit = {});
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  void show(std::string_view text);
  void show_count(std::size_t done);
  /// Call this before printing anything else.
  void erase();

 private:
  bool enabled_;
  std::size_t total_;
  std::string_view unit_;
  std::size_t width_ = 0;  ///< The length of the longest text since the last `erase`.
};

/// Quotes `word` for a POSIX shell, for commands that a report invites the user to paste.
std::string shell_word(std::string_view word);
/// Quotes a path for a POSIX shell, with "./" in front if it would look like an option.
std::string as_argument(const std::string& path);

}  // namespace projsim
