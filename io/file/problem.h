// Errors and warnings about files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace projsim {

/// Something wrong with a file: where it is, what it is, and what to do.
struct Problem {
  enum class Severity : std::uint8_t { kError, kWarning, kNote };

  std::string file{};
  std::size_t line = 0;    ///< It counts from 1, and is 0 if unknown.
  std::size_t column = 0;  ///< It counts characters from 1, and is 0 if unknown.
  std::string field{};     ///< A field path, which is shown if there is no line.
  std::string message{};
  std::string hint{};
  Severity severity = Severity::kError;

  /// "FILE:LINE:COLUMN", without the parts that are unknown.
  std::string place() const;
  /// The message, with the hint on a line of its own.
  std::string message_and_hint() const;
};

/// Formats a problem as a compiler would, with the hint on its own line and no final newline.
std::string to_string(const Problem& problem);
std::string to_string(const std::vector<Problem>& problems);

/// Bad input, or a failure to read or write.
class FileError : public std::runtime_error {
 public:
  explicit FileError(std::vector<Problem> problems);
  explicit FileError(const Problem& problem) : FileError(std::vector{problem}) {}

  const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

}  // namespace projsim
