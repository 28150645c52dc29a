#include "cli/console.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>

#include "io/file/output.h"
#include "io/file/platform.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Calls `write` with SIGPIPE ignored, so that a closed pipe is an error and not the program's end.
void ignoring_broken_pipe(const auto& write) {
#ifdef SIGPIPE
  const auto handler = std::signal(SIGPIPE, SIG_IGN);
  write();
  static_cast<void>(std::signal(SIGPIPE, handler));
#else
  write();
#endif
}

bool defers_errors = false;
std::optional<Problem> output_failure;

bool is_smart_terminal(std::FILE* stream) {
  return is_terminal(stream) && environment("TERM") != "dumb";
}

}  // namespace

void print(std::string_view text) {
  if (!defers_errors) {
    write_file("-", text);
  } else if (!output_failure) {
    ignoring_broken_pipe([&] {
      try {
        write_file("-", text);
      } catch (const FileError& error) {
        output_failure = error.problems().front();
        output_failure->hint = "the command ran to its end, but the rest of its report is lost";
      }
    });
  }
}

void defer_output_errors() { defers_errors = true; }
const std::optional<Problem>& deferred_output_error() { return output_failure; }

void print_error(std::string_view line) {
  ignoring_broken_pipe([&] {
    // There is nowhere to report a failure of these writes.
    static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
    static_cast<void>(std::fputc('\n', stderr));
  });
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
  // Control characters go through printf, since CI may take a new line of output as a command.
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

void ReportPrinter::declare(Options& options) {
  options.choice(
      {"--color", "When to colour the output (default: auto, which colours it in a terminal)"},
      when_, {"auto", "always", "never"});
}

void ReportPrinter::print(const Lines& lines) const {
  constexpr std::array kColours{0, 31, 32, 33};  // By `Tone`: ANSI plain, red, green and yellow.
  const bool in_colour = when_ == "always" || (when_ == "auto" && is_smart_terminal(stdout) &&
                                               environment("NO_COLOR").empty());
  std::string text;
  for (const Line& line : lines) {
    text += in_colour && line.tone != Tone::kPlain
                ? fmt::format("\x1b[{}m{}\x1b[0m\n",
                              kColours.at(static_cast<std::size_t>(line.tone)), line.text)
                : line.text + '\n';
  }
  projsim::print(text);
}

void ReportPrinter::print_entry(std::string_view label, const std::string& file, Tone tone,
                                const Lines& details) const {
  print({{fmt::format("{} {}", label, printable(file)), tone}});
  print(indented(details));
}

// The line is wiped with spaces, so that with NO_COLOR no escape sequence is printed at all.
void Progress::show(std::string_view text) {
  if (is_smart_terminal(stderr)) {
    width_ = std::max(width_, text.size());
    static_cast<void>(std::fputs(fmt::format("\r{:{}}", text, width_).c_str(), stderr));
  }
}

void Progress::erase() {
  if (width_ > 0) {
    static_cast<void>(std::fputs(fmt::format("\r{:{}}\r", "", width_).c_str(), stderr));
    width_ = 0;
  }
}

}  // namespace projsim
