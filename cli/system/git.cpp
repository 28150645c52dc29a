#include "cli/system/git.h"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "cli/console.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::array kGitPrefix{"git", "--literal-pathspecs", "-c", "core.hooksPath=/dev/null"};

}  // namespace

Invocation git_invocation(std::vector<std::string> arguments, const Path& folder) {
  arguments.insert(arguments.begin(), kGitPrefix.begin(), kGitPrefix.end());
  return {.arguments = std::move(arguments), .folder = folder};
}

std::string output_of(const Invocation& git) {
  Process process(git);
  if (process.wait() != 0) {
    std::string command = "git";
    for (std::size_t i = kGitPrefix.size(); i < git.arguments.size(); ++i) {
      command += ' ' + shell_word(git.arguments[i]);
    }
    throw std::runtime_error(fmt::format("{} failed: {}", command, process.tell_failure()));
  }
  return process.read(SIZE_MAX);
}

std::string git(const std::vector<std::string>& arguments, const Path& folder) {
  return output_of(git_invocation(arguments, folder));
}

std::string git_line(const std::vector<std::string>& arguments, const Path& folder) {
  const std::vector<std::string> lines = git_lines(arguments, folder);
  return lines.empty() ? "" : lines.front();
}

std::vector<std::string> git_lines(const std::vector<std::string>& arguments, const Path& folder) {
  const std::string output = git(arguments, folder);
  std::vector<std::string> lines;
  for (std::string_view rest = output; !rest.empty();) {
    lines.emplace_back(take_line(rest));
  }
  return lines;
}

std::vector<std::string> git_list(const std::vector<std::string>& arguments, const Path& folder) {
  const std::string output = git(arguments, folder);
  std::vector<std::string> items;
  for (std::size_t start = 0, end = 0; (end = output.find('\0', start)) != std::string::npos;
       start = end + 1) {
    items.push_back(output.substr(start, end - start));
  }
  return items;
}

Path top_of_checkout(const Path& folder) {
  return identity_of(written_path(git_line({"rev-parse", "--show-toplevel"}, folder)));
}

}  // namespace projsim
