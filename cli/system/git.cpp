#include "cli/system/git.h"

#include <fmt/format.h>

#include <array>
#include <sstream>
#include <stdexcept>

#include "cli/console.h"

namespace projsim {
namespace {

constexpr std::array kGitPrefix{"git", "--literal-pathspecs", "-c", "core.hooksPath=/dev/null"};

}  // namespace

Invocation git_invocation(std::vector<std::string> arguments, const Path& folder) {
  arguments.insert(arguments.begin(), kGitPrefix.begin(), kGitPrefix.end());
  return {.arguments = std::move(arguments), .folder = folder};
}

std::string run_git(const Invocation& git) {
  Process process(git);
  if (process.wait() != 0) {
    std::string command = "git";
    for (std::size_t i = kGitPrefix.size(); i < git.arguments.size(); ++i) {
      command += ' ' + shell_word(git.arguments[i]);
    }
    throw std::runtime_error(fmt::format("{} failed: {}", command, process.describe_failure()));
  }
  return process.read(SIZE_MAX);
}

std::string git(const std::vector<std::string>& arguments, const Path& folder) {
  return run_git(git_invocation(arguments, folder));
}

std::string git_line(const std::vector<std::string>& arguments, const Path& folder) {
  const std::vector<std::string> lines = git_lines(arguments, folder);
  return lines.empty() ? "" : lines.front();
}

std::vector<std::string> git_lines(const std::vector<std::string>& arguments, const Path& folder) {
  std::vector<std::string> lines;
  for (const Line& line : lines_of(git(arguments, folder))) {
    lines.push_back(line.text);
  }
  return lines;
}

std::vector<std::string> git_list(const std::vector<std::string>& arguments, const Path& folder) {
  std::istringstream output(git(arguments, folder));
  std::vector<std::string> items;
  for (std::string item; std::getline(output, item, '\0');) {
    items.push_back(item);
  }
  return items;
}

Path checkout_root(const Path& folder) {
  return canonical_path(path_from_text(git_line({"rev-parse", "--show-toplevel"}, folder)));
}

}  // namespace projsim
