#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "io/file/problem.h"

namespace projsim {

/// To standard output, as it is. Throws `FileError`, so that a lost report is never a success.
void print(std::string_view text);

/// Runs a command that writes files while it prints. If standard output fails, as a pipe into
/// `head` does, the command goes on to its end without printing, and then this throws `FileError`.
ExitCode finish_if_output_is_lost(const std::function<ExitCode()>& command);
/// Whether standard output has failed during such a command.
bool is_output_lost();

/// A line to standard error. A failure to write it never stops the program.
void print_error(std::string_view line);
void print_problems(const std::vector<Problem>& problems);

/// `word` as one argument of a POSIX shell's command, for hints that users paste.
std::string shell_word(std::string_view word);
/// The same for a path, which must not look like an option.
std::string as_argument(const std::string& path);

}  // namespace projsim
