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
  std::size_t line = 0;    ///< From 1; 0 if there is none.
  std::size_t column = 0;  ///< In characters, from 1; 0 if there is none.
  std::string field{};     ///< The place, in a file that has no lines.
  std::string message{};
  std::string hint{};
  Severity severity = Severity::kError;

  /// "FILE:LINE:COLUMN", with the parts that it has.
  std::string place() const;
  /// The message, with the hint on a line of its own.
  std::string in_words() const;
};

/// As a compiler would print it, with the hint on a line of its own. No newline ends it.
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
