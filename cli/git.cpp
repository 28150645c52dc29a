#include "cli/git.h"

#include <array>
#include <cstdio>
#include <stdexcept>

#include "cli/console.h"

namespace projsim {
namespace {

#ifdef _WIN32

/// cmd.exe has no way to quote these, and none is common in a revision or a path.
std::string argument(const std::string& word) {
  if (word.find_first_of("\"%\r\n") != std::string::npos || word.ends_with('\\')) {
    throw std::runtime_error("cannot pass this to git: " + word);
  }
  return '"' + word + '"';
}
std::FILE* open_pipe(const std::string& command) { return _popen(command.c_str(), "rb"); }
int close_pipe(std::FILE* pipe) { return _pclose(pipe); }

#else

std::string argument(const std::string& word) { return shell_word(word); }
// NOLINTNEXTLINE(cert-env33-c): each argument is quoted.
std::FILE* open_pipe(const std::string& command) { return popen(command.c_str(), "r"); }
int close_pipe(std::FILE* pipe) { return pclose(pipe); }

#endif

}  // namespace

std::string git(const std::vector<std::string>& arguments) {
  std::string command = "git --literal-pathspecs";
  for (const std::string& word : arguments) {
    command += ' ' + argument(word);
  }
  std::FILE* pipe = open_pipe(command);
  std::string output;
  std::array<char, 1 << 14> block{};
  while (const std::size_t count =
             pipe != nullptr ? std::fread(block.data(), 1, block.size(), pipe) : 0) {
    output.append(block.data(), count);
  }
  if (pipe == nullptr || close_pipe(pipe) != 0) {
    throw std::runtime_error("this failed: " + command);
  }
  return output;
}

std::vector<std::string> git_list(const std::vector<std::string>& arguments) {
  const std::string output = git(arguments);
  std::vector<std::string> items;
  for (std::size_t start = 0, end = 0; (end = output.find('\0', start)) != std::string::npos;
       start = end + 1) {
    items.push_back(output.substr(start, end - start));
  }
  return items;
}

}  // namespace projsim
