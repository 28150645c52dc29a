#include "cli/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <thread>
#include <utility>

#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Each after a line end.
std::string last_lines(std::string_view text) {
  constexpr std::size_t kMost = 12;
  std::deque<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(take_line(text));
    if (lines.size() > kMost) {
      lines.pop_front();
    }
  }
  std::string joined;
  for (const std::string_view line : lines) {
    joined += fmt::format("\n  | {}", printable(line));
  }
  return joined;
}

}  // namespace

Process::Process(const Invocation& invocation)
    : streams_{write_scratch_file(folder_.path() / "input", invocation.input),
               write_scratch_file(folder_.path() / "output", ""),
               write_scratch_file(folder_.path() / "errors", "")},
      output_(open_file(streams_.output, "rb")),
      mode_(invocation.mode),
      child_(invocation, streams_) {
  if (!output_) {
    throw FileError({.file = to_string(streams_.output), .message = "cannot read it"});
  }
}

std::string Process::read(std::size_t most) {
  while (unread_.size() - taken_ < most && read_more()) {
  }
  return take(most);
}

std::optional<std::string> Process::read_line() {
  while (unread_.find('\n', taken_) == std::string::npos && read_more()) {
  }
  if (taken_ == unread_.size()) {
    return std::nullopt;
  }
  std::string line = take(unread_.find('\n', taken_) - taken_);
  take(1);
  return line;
}

int Process::wait() {
  for (int round = 0;; ++round) {
    const std::optional<int> code = child_.exit_code();
    pause(code ? 0 : round);  // Ctrl-C may be what ended it.
    if (code) {
      return *code;
    }
  }
}

std::string Process::tell_failure() {
  const int code = wait();
  const std::string errors = read_file(streams_.errors);
  if (code == Child::kNotFound && errors.empty()) {
    return "it is missing, or cannot be run here";
  }
  // Some build tools print their errors with their output.
  const std::string output = errors.empty() ? read_file(streams_.output) : "";
  return fmt::format(
      "it exited with {}{}", code,
      last_lines(errors.empty() && looks_like_text(output) && !output.starts_with('{') ? output
                                                                                       : errors));
}

bool Process::read_more() {
  unread_.erase(0, std::exchange(taken_, 0));
  std::array<char, 1 << 14> block{};
  for (int round = 0;; ++round) {
    const bool had_ended = child_.exit_code().has_value();
    pause(had_ended ? 0 : round);
    // On Windows an end once seen would stay, even after `clearerr`.
    static_cast<void>(std::fseek(output_.get(), 0, SEEK_CUR));
    const std::size_t count = std::fread(block.data(), 1, block.size(), output_.get());
    if (count > 0 || had_ended) {
      unread_.append(block.data(), count);
      return count > 0;
    }
  }
}

std::string Process::take(std::size_t count) {
  std::string bytes = unread_.substr(taken_, count);
  taken_ += bytes.size();
  return bytes;
}

/// Longer at each round, so that a short run is seen to end at once and a long one costs nothing.
void Process::pause(int round) const {
  if (mode_ != Invocation::Mode::kUnbroken) {
    stop_if_interrupted();
  }
  std::this_thread::sleep_for(std::chrono::microseconds(50) * std::min(round, 400));
}

}  // namespace projsim
