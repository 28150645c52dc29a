// Prints to standard output and standard error: reports, colours, progress and shell quoting.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "cli/lines.h"
#include "io/file/problem.h"

namespace projsim {

/// Writes to standard output. Throws `FileError`, so that a lost report is never a success.
void print(std::string_view text);

/// Makes `print` keep its first failure and print no more, so that a command that writes files runs
/// to its end even in a pipe into `head`.
void defer_output_errors();
/// Returns the failure that `print` has kept, if there is one.
const std::optional<Problem>& deferred_output_error();

/// Writes a line to standard error. A failure to write it never stops the program.
void print_error(std::string_view line);
void print_problems(const std::vector<Problem>& problems);

/// Prints reports to standard output. Unless --color says otherwise, they are in colour if standard
/// output is a terminal and NO_COLOR is not set.
class ReportPrinter {
 public:
  void declare(Options& options);
  void print(const Lines& lines) const;
  /// Prints a heading such as "FAIL FILE", and `details` indented below it.
  void print_entry(std::string_view label, const std::string& file, Tone tone,
                   const Lines& details) const;

 private:
  std::string when_ = "auto";
};

/// A line of standard error that is overwritten in place. It appears only on a terminal.
class Progress {
 public:
  Progress() = default;
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { erase(); }

  void show(std::string_view text);
  /// Call this before printing anything else.
  void erase();

 private:
  std::size_t width_ = 0;  ///< The length of the longest text since the last `erase`.
};

/// Quotes `word` for a POSIX shell, for commands that a report invites the user to paste.
std::string shell_word(std::string_view word);
/// Quotes a path for a POSIX shell, with "./" in front if it would look like an option.
std::string as_argument(const std::string& path);

}  // namespace projsim
