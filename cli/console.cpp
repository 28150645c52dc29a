#include "cli/console.h"

#include <fmt/format.h>

#include <csignal>
#include <cstdio>
#include <optional>

#include "io/file/output.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// While one exists, writing to a closed pipe is an error, and does not end the program. It must be
/// short-lived, since a child process would inherit the setting.
class BrokenPipeGuard {
 public:
  BrokenPipeGuard(const BrokenPipeGuard&) = delete;
  BrokenPipeGuard& operator=(const BrokenPipeGuard&) = delete;
#ifdef SIGPIPE
  BrokenPipeGuard() : handler_(std::signal(SIGPIPE, SIG_IGN)) {}
  ~BrokenPipeGuard() { static_cast<void>(std::signal(SIGPIPE, handler_)); }

 private:
  void (*handler_)(int);
#else
  BrokenPipeGuard() = default;
  ~BrokenPipeGuard() = default;
#endif
};

bool must_finish = false;
std::optional<Problem> output_failure;

}  // namespace

void print(std::string_view text) {
  if (!must_finish) {
    write_file("-", text);
  } else if (!output_failure) {
    [[maybe_unused]] const BrokenPipeGuard guard;
    try {
      write_file("-", text);
    } catch (const FileError& error) {
      output_failure = error.problems().front();
    }
  }
}

ExitCode finish_if_output_is_lost(const std::function<ExitCode()>& command) {
  must_finish = true;
  const ExitCode code = command();
  must_finish = false;
  if (output_failure) {
    output_failure->hint = "the command ran to its end, but the rest of its report is lost";
    throw FileError(*output_failure);
  }
  return code;
}

bool is_output_lost() { return output_failure.has_value(); }

void print_error(std::string_view line) {
  [[maybe_unused]] const BrokenPipeGuard guard;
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
