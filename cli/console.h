#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "proto/io/problem.h"

namespace projsim {

/// To standard output, as it is. Throws `FileError`, so that a lost report is never a success.
void print(std::string_view text);

/// A line to standard error.
void print_error(std::string_view line);
void print_problems(const std::vector<Problem>& problems);

/// `word` as one argument of a POSIX shell's command, for hints that users paste.
std::string shell_word(std::string_view word);
/// The same for a path, which must not look like an option.
std::string as_argument(const std::string& path);

}  // namespace projsim
