#include "cli/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <thread>
#include <utility>

#include "cli/system/child.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Returns the last 12 lines of `text`, each indented and preceded by a line end.
std::string quote_last_lines(std::string_view text) {
  std::deque<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(take_line(text));
    if (lines.size() > 12) {
      lines.pop_front();
    }
  }
  std::string joined;
  for (const std::string_view line : lines) {
    joined += "\n  | " + printable(line);
  }
  return joined;
}

}  // namespace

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

std::string Process::read(std::size_t most) {
  while (buffer_.size() - taken_ < most && read_more()) {
  }
  return take(most);
}

std::optional<std::string> Process::read_line() {
  while (buffer_.find('\n', taken_) == std::string::npos && read_more()) {
  }
  if (taken_ == buffer_.size()) {
    return std::nullopt;
  }
  std::string line = take(buffer_.find('\n', taken_) - taken_);
  take(1);
  return line;
}

int Process::wait() {
  for (int attempt = 0; !poll(attempt); ++attempt) {
  }
  return *child_->exit_code();
}

std::string Process::tell_failure() {
  const int code = wait();
  const std::string errors = read_file(folder_.path() / "errors");
  if (code == kCommandNotFound && errors.empty()) {
    return "it is missing, or cannot be run here";
  }
  // Some build tools print their errors to standard output.
  const std::string output = errors.empty() ? read_file(folder_.path() / "output") : "";
  const bool shows_output = errors.empty() && looks_like_text(output) && !output.starts_with('{');
  return fmt::format("it exited with {}{}", code, quote_last_lines(shows_output ? output : errors));
}

bool Process::poll(int attempt) {
  const bool has_exited = child_->exit_code().has_value();
  if (mode_ != Invocation::Mode::kUnbroken) {
    stop_if_interrupted();  // This comes second, since Ctrl-C may be what ended the program.
  }
  if (!has_exited) {
    std::this_thread::sleep_for(std::chrono::microseconds(50) * std::min(attempt, 400));
  }
  return has_exited;
}

bool Process::read_more() {
  buffer_.erase(0, std::exchange(taken_, 0));
  std::array<char, 1 << 14> block{};
  for (int attempt = 0;; ++attempt) {
    const bool has_exited = poll(attempt);
    // Seeking clears the end-of-file state, which `clearerr` alone does not do on Windows.
    static_cast<void>(std::fseek(output_.get(), 0, SEEK_CUR));
    const std::size_t count = std::fread(block.data(), 1, block.size(), output_.get());
    if (count > 0 || has_exited) {
      buffer_.append(block.data(), count);
      return count > 0;
    }
  }
}

std::string Process::take(std::size_t count) {
  std::string bytes = buffer_.substr(taken_, count);
  taken_ += bytes.size();
  return bytes;
}

void unset_environment(const std::string& name) {
#ifdef _WIN32
  _putenv_s(name.c_str(), "");
#else
  unsetenv(name.c_str());
#endif
}

}  // namespace projsim
