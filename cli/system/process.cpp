#include "cli/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <thread>

#include "cli/lines.h"
#include "cli/system/child.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kTailSize = 1 << 14;

std::string tail_of(const Path& file) {
  std::ifstream stream(file, std::ios::binary | std::ios::ate);
  stream.seekg(-std::min<std::streamoff>(stream.tellg(), kTailSize), std::ios::end);
  return {std::istreambuf_iterator<char>(stream), {}};
}

Lines quoted_lines(const std::string& text) {
  constexpr std::size_t kMaxLines = 12;
  Lines lines = lines_of(text);
  lines.erase(lines.begin(),
              lines.end() - static_cast<std::ptrdiff_t>(std::min(lines.size(), kMaxLines)));
  for (Line& line : lines) {
    line.text = "| " + printable(line.text);
  }
  return lines;
}

}  // namespace

Process::Process(const Invocation& invocation)
    : mode_(invocation.mode),
      output_(open_file(write_scratch_file(folder_.path() / "output", ""), "rb")) {
  if (!output_) {
    throw FileError(
        {.file = to_string(folder_.path() / "output"), .message = "cannot read the file"});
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
  return *wait_while([] { return true; });
}

std::optional<int> Process::wait_while(const std::function<bool()>& goes_on) {
  for (int attempt = 0; !poll(attempt) && goes_on(); ++attempt) {
  }
  return child_->exit_code();
}

std::uint64_t Process::output_size() const {
  return std::filesystem::file_size(folder_.path() / "output");
}

Lines Process::last_output() const { return quoted_lines(tail_of(folder_.path() / "output")); }

std::string Process::describe_failure() {
  const int code = wait();
  const std::string errors = tail_of(folder_.path() / "errors");
  if (code == kCommandNotFound && errors.empty()) {
    return "it is missing, or cannot be run here";
  }
  // Some build tools print their errors to standard output.
  const Path output = folder_.path() / "output";
  const std::string start = open_source(output)(kTailSize);
  const bool shows_output = errors.empty() && looks_like_text(start) && !start.starts_with('{');
  std::string text = fmt::format("it exited with {}", code);
  for (const Line& line : quoted_lines(shows_output ? tail_of(output) : errors)) {
    text += "\n  " + line.text;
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
