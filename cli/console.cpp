#include "cli/console.h"

#include <fmt/format.h>

#include <cstdio>

#include "proto/io/output.h"
#include "proto/io/text.h"

namespace projsim {

void print(std::string_view text) { write_file("-", text); }

void print_error(std::string_view line) {
  // There is nowhere to report a failure.
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
  static_cast<void>(std::fputc('\n', stderr));
}

void print_problems(const std::vector<Problem>& problems) {
  if (!problems.empty()) {
    print_error(to_string(problems));
  }
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:@,";
  if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) {
    return std::string(word);
  }
  // A line end in a report could start a command for the CI system that reads it.
  if (printable(word) != word) {
    std::string format;
    for (const char c : word) {
      format += kPlain.find(c) != std::string_view::npos && c != '-'
                    ? std::string(1, c)
                    : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
    return fmt::format("\"$(printf '{}')\"", format);
  }
  std::string quoted = "'";
  for (const char c : word) {
    quoted += c == '\'' ? std::string_view("'\\''") : std::string_view(&c, 1);
  }
  return quoted + "'";
}

std::string as_argument(const std::string& path) {
  return shell_word(path.starts_with('-') ? "./" + path : path);
}

}  // namespace projsim
