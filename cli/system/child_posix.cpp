#ifndef _WIN32

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>

#include "cli/system/child.h"
#include "io/file/c_file.h"

namespace projsim {
namespace {

std::vector<std::string> words_of(const Invocation& invocation) {
  std::vector<std::string> words = invocation.arguments;
  if (!invocation.shell_line.empty()) {
    words.insert(words.begin(), {"/bin/sh", "-c",
                                 invocation.shell_line + (words.empty() ? "" : R"( "$@")"), "sh"});
  }
  return words;
}

/// With no terminal, as in CI, it too is set apart, so that all that it starts can be ended.
bool stays_at_terminal(const Invocation& invocation) {
  const int terminal =
      invocation.mode == Invocation::Mode::kAtTerminal ? open("/dev/tty", O_RDONLY) : -1;
  return terminal >= 0 && close(terminal) == 0;
}

bool redirect(int stream, const Path& path, int flags) {
  const int file = open(path.c_str(), flags);
  return file == stream || (file >= 0 && dup2(file, stream) == stream && close(file) == 0);
}

/// In the child, where nothing may allocate, since other threads may have held locks at the fork.
[[noreturn]] void become(char* const* words, const Invocation& invocation, const Streams& streams) {
  if ((stays_at_terminal(invocation) || setsid() >= 0) &&
      redirect(STDIN_FILENO, streams.input, O_RDONLY) &&
      redirect(STDOUT_FILENO, streams.output, O_WRONLY | O_APPEND) &&
      redirect(STDERR_FILENO, streams.errors, O_WRONLY | O_APPEND) &&
      (invocation.folder.empty() || chdir(invocation.folder.c_str()) == 0)) {
    execvp(words[0], words);
  }
  _exit(Child::kNotFound);
}

}  // namespace

Child::Child(const Invocation& invocation, const Streams& streams) {
  std::vector<std::string> words = words_of(invocation);
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) {
    pointers[i] = words[i].data();
  }
  const pid_t process = fork();
  if (process == 0) {
    become(pointers.data(), invocation, streams);
  }
  if (process < 0) {
    throw std::runtime_error("cannot start another program: " + last_system_error());
  }
  process_ = process;
  group_ = stays_at_terminal(invocation) ? 0 : process;
}

Child::~Child() {
  if (exit_code()) {
    return;
  }
  // Just after the fork there is no group yet.
  const auto signal = [&](int number) {
    return (group_ != 0 && kill(-static_cast<pid_t>(group_), number) == 0) ||
           (!exit_code() && kill(static_cast<pid_t>(process_), number) == 0);
  };
  constexpr int kPatience = 400;
  signal(SIGTERM);
  for (int waits = 0; waits < kPatience && !exit_code(); ++waits) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  signal(SIGKILL);
  if (!exit_code_) {
    waitpid(static_cast<pid_t>(process_), nullptr, 0);
  }
}

std::optional<int> Child::exit_code() {
  constexpr int kFirstForSignals = 128;
  int status = 0;
  if (const pid_t ended =
          exit_code_ ? 0 : waitpid(static_cast<pid_t>(process_), &status, WNOHANG)) {
    if (ended < 0) {
      exit_code_ = kNotFound;
    } else {
      exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : kFirstForSignals + WTERMSIG(status);
    }
  }
  return exit_code_;
}

void unset_environment(const std::string& name) { unsetenv(name.c_str()); }

}  // namespace projsim

#endif
