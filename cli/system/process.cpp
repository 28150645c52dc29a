#include "cli/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <thread>

#include "cli/lines.h"
#include "cli/system/child.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {

Process::Process(const Invocation& invocation)
    : mode_(invocation.mode),
      output_(open_file(write_scratch_file(folder_.path() / "output", ""), "rb")) {
  if (!output_) {
    throw FileError({.file = to_string(folder_.path() / "output"), .message = "cannot read it"});
  }
  write_scratch_file(folder_.path() / "input", invocation.input);
  write_scratch_file(folder_.path() / "errors", "");
  child_ = std::make_unique<Child>(invocation, folder_.path());
}

Process::~Process() = default;

std::optional<std::string> Process::read_line() {
  const std::string line = read(SIZE_MAX, '\n');
  return line.empty() ? std::nullopt : std::optional(line.substr(0, line.find('\n')));
}

std::string Process::read(std::size_t most, int delimiter) {
  std::string bytes;
  bool has_exited = false;
  for (int attempt = 0; bytes.size() < most;) {
    if (const int byte = std::fgetc(output_.get()); byte != EOF) {
      bytes += static_cast<char>(byte);
      if (byte == delimiter) {
        break;
      }
    } else if (has_exited) {
      break;
    } else {
      has_exited = poll(attempt++);
      // Seeking clears the end-of-file state, which `clearerr` alone does not do on Windows.
      static_cast<void>(std::fseek(output_.get(), 0, SEEK_CUR));
    }
  }
  return bytes;
}

int Process::wait() {
  for (int attempt = 0; !poll(attempt); ++attempt) {
  }
  return *child_->exit_code();
}

std::string Process::describe_failure() {
  const int code = wait();
  const std::string errors = read_file(folder_.path() / "errors");
  if (code == kCommandNotFound && errors.empty()) {
    return "it is missing, or cannot be run here";
  }
  // Some build tools print their errors to standard output.
  const std::string output = errors.empty() ? read_file(folder_.path() / "output") : "";
  const bool shows_output = errors.empty() && looks_like_text(output) && !output.starts_with('{');
  const Lines lines = lines_of(shows_output ? output : errors);
  constexpr std::size_t kMaxLines = 12;
  std::string text = fmt::format("it exited with {}", code);
  for (std::size_t i = lines.size() - std::min(lines.size(), kMaxLines); i < lines.size(); ++i) {
    text += "\n  | " + printable(lines[i].text);
  }
  return text;
}

bool Process::poll(int attempt) {
  const bool has_exited = child_->exit_code().has_value();
  if (mode_ != Invocation::Mode::kUninterruptible) {
    stop_if_interrupted();  // This follows the check, since Ctrl-C may have ended the child.
  }
  if (!has_exited) {
    std::this_thread::sleep_for(std::chrono::microseconds(50) * std::min(attempt, 400));
  }
  return has_exited;
}

void unset_environment(const std::string& name) {
#ifdef _WIN32
  _putenv_s(name.c_str(), "");
#else
  unsetenv(name.c_str());
#endif
}

}  // namespace projsim
