#include "io/file/problem.h"

#include <fmt/format.h>

#include <array>

#include "io/file/text.h"

namespace projsim {

std::string Problem::place() const {
  const std::string name = printable(file);
  if (line == 0) {
    return field.empty() ? name : fmt::format("{}: {}", name, field);
  }
  return column == 0 ? fmt::format("{}:{}", name, line)
                     : fmt::format("{}:{}:{}", name, line, column);
}

std::string Problem::message_and_hint() const {
  return hint.empty() ? message : message + "\n  " + hint;
}

std::string to_string(const Problem& problem) {
  constexpr std::array kSeverities{"error", "warning", "note"};
  return fmt::format("{}: {}: {}", problem.place(),
                     kSeverities.at(static_cast<std::size_t>(problem.severity)),
                     problem.message_and_hint());
}

std::string to_string(const std::vector<Problem>& problems) {
  std::string text;
  for (const Problem& problem : problems) {
    text += text.empty() ? "" : "\n";
    text += to_string(problem);
  }
  return text;
}

FileError::FileError(std::vector<Problem> problems)
    : std::runtime_error(to_string(problems)), problems_(std::move(problems)) {}

}  // namespace projsim
