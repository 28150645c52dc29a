// Starts and ends a child process, on Windows and on POSIX systems. Only process.cpp includes this.
// It calls the system directly, because a child's own children must end with it, and must get time
// to clean up. POCO has no process groups, and Boost.Process can only kill one outright.
#pragma once

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;  // NOLINT(readability-redundant-declaration): only Linux declares it.
#endif

#include <chrono>
#include <csignal>
#include <stdexcept>
#include <thread>

#include "cli/system/process.h"

namespace projsim {

/// Returns the variables of `inherited`, each as "NAME=VALUE", with the invocation's changes.
inline std::vector<std::string> environment_for(const Invocation& invocation,
                                                std::vector<std::string> inherited) {
  for (const auto& [name, value] : invocation.environment) {
    const std::string start = name + '=';
    std::erase_if(inherited, [&](const std::string& entry) { return entry.starts_with(start); });
    if (!value.empty()) {
      inherited.push_back(start + value);
    }
  }
  return inherited;
}

// A child's standard streams are the files "input", "output" and "errors" in the folder `streams`.
// `exit_code` returns nothing while the child runs. The destructor ends it and all that it started.
#ifdef _WIN32

class Process::Child {
 public:
  Child(const Invocation& invocation, const Path& streams)
      : is_enclosed_(invocation.mode == Invocation::Mode::kEnclosed) {
    std::wstring line = command_line(invocation);
    std::wstring variables = environment_block(invocation);
    const Handle input = open_stream(streams / "input", GENERIC_READ);
    const Handle output = open_stream(streams / "output", GENERIC_WRITE);
    const Handle errors = open_stream(streams / "errors", GENERIC_WRITE);
    STARTUPINFOW start{};
    start.cb = sizeof(start);
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = input.get();
    start.hStdOutput = output.get();
    start.hStdError = is_enclosed_ ? output.get() : errors.get();

    const DWORD group =
        invocation.mode == Invocation::Mode::kAtTerminal ? 0 : CREATE_NEW_PROCESS_GROUP;
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                        CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT | group, variables.data(),
                        invocation.folder.empty() ? nullptr : invocation.folder.c_str(), &start,
                        &started)) {
      exit_code_ = kCommandNotFound;
      return;
    }
    process_.reset(started.hProcess);
    AssignProcessToJobObject(job_.get(), started.hProcess);
    ResumeThread(started.hThread);
    CloseHandle(started.hThread);
  }

  ~Child() {
    if (!exit_code() || (is_enclosed_ && process_)) {
      TerminateJobObject(job_.get(), 1);
      TerminateProcess(process_.get(), 1);
      WaitForSingleObject(process_.get(), INFINITE);
    }
  }

  std::optional<int> exit_code() {
    if (DWORD code = 0; !exit_code_ && WaitForSingleObject(process_.get(), 0) != WAIT_TIMEOUT) {
      exit_code_ =
          GetExitCodeProcess(process_.get(), &code) ? static_cast<int>(code) : kCommandNotFound;
    }
    return exit_code_;
  }

 private:
  using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

  /// Quotes an argument for the C runtime, which needs backslashes doubled only before a quote.
  static std::string quoted(const std::string& word) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
      text.append(c == '"' ? backslashes + 1 : 0, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      text += c;
    }
    return text.append(backslashes, '\\') + '"';
  }

  static std::wstring command_line(const Invocation& invocation) {
    std::string line = invocation.shell_line;
    for (const std::string& word : invocation.arguments) {
      if (!invocation.shell_line.empty() && word.find_first_of("\"%\r\n") != std::string::npos) {
        throw std::runtime_error("cmd.exe has no way to quote this: " + word);
      }
      line += (line.empty() ? "" : " ") + quoted(word);
    }
    if (!invocation.shell_line.empty()) {
      line = "cmd.exe /d /s /c \"" + line + '"';
    }
    return Path(std::u8string(line.begin(), line.end())).wstring();
  }

  static std::wstring environment_block(const Invocation& invocation) {
    std::vector<std::string> inherited;
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> all(GetEnvironmentStringsW(),
                                                                           FreeEnvironmentStringsW);
    for (const wchar_t* entry = all.get(); *entry != 0; entry += std::wcslen(entry) + 1) {
      const std::u8string text = Path(entry).u8string();
      inherited.emplace_back(text.begin(), text.end());
    }
    std::wstring block;
    for (const std::string& entry : environment_for(invocation, inherited)) {
      (block += Path(std::u8string(entry.begin(), entry.end())).wstring()) += L'\0';
    }
    return block;
  }

  static Handle open_stream(const Path& path, DWORD access) {
    SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
    return {
        CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    &inherited, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr),
        CloseHandle};
  }

  bool is_enclosed_;
  Handle process_{nullptr, CloseHandle};
  Handle job_{CreateJobObjectW(nullptr, nullptr), CloseHandle};
  std::optional<int> exit_code_;
};

#else

class Process::Child {
 public:
  /// Without a terminal, as in CI, every child is detached so that its own children can be ended.
  Child(const Invocation& invocation, const Path& streams)
      : is_detached_(invocation.mode != Invocation::Mode::kAtTerminal ||
                     !open_file("/dev/tty", "r")),
        is_enclosed_(invocation.mode == Invocation::Mode::kEnclosed) {
    std::vector<std::string> words = invocation.arguments;
    if (!invocation.shell_line.empty()) {
      const std::string script = invocation.shell_line + (words.empty() ? "" : R"( "$@")");
      words.insert(words.begin(), {"/bin/sh", "-c", script, "sh"});
    }
    std::vector<std::string> variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
      variables.emplace_back(*entry);
    }
    variables = environment_for(invocation, std::move(variables));
    std::vector<char*> argv = pointers_to(words);
    std::vector<char*> envp = pointers_to(variables);
    const Path input = streams / "input";
    const Path output = streams / "output";
    const Path errors = streams / (is_enclosed_ ? "output" : "errors");
    id_ = fork();
    if (id_ < 0) {
      throw std::runtime_error("cannot start another program: " + last_system_error());
    }
    if (id_ == 0) {
      // The child must not allocate, since another thread may have held a lock at the fork.
      if ((!is_detached_ || setsid() >= 0) && redirect(STDIN_FILENO, input, O_RDONLY) &&
          redirect(STDOUT_FILENO, output, O_WRONLY | O_APPEND) &&
          redirect(STDERR_FILENO, errors, O_WRONLY | O_APPEND) &&
          (invocation.folder.empty() || chdir(invocation.folder.c_str()) == 0)) {
        environ = envp.data();
        execvp(argv[0], argv.data());
      }
      _exit(kCommandNotFound);
    }
  }

  /// The child has two seconds to end by itself before it is killed.
  ~Child() {
    if (exit_code() && !is_enclosed_) {
      return;
    }
    send_signal(SIGTERM);
    for (int waits = 0; waits < 400 && !exit_code(); ++waits) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    send_signal(SIGKILL);
    if (!exit_code_) {
      waitpid(id_, nullptr, 0);
    }
  }

  std::optional<int> exit_code() {
    int status = 0;
    if (const pid_t ended = exit_code_ ? 0 : waitpid(id_, &status, WNOHANG); ended < 0) {
      exit_code_ = kCommandNotFound;
    } else if (ended > 0) {
      exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalled + WTERMSIG(status);
    }
    return exit_code_;
  }

 private:
  /// Returns a list that ends with a null pointer.
  static std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      pointers[i] = texts[i].data();
    }
    return pointers;
  }

  static bool redirect(int stream, const Path& path, int flags) {
    const int file = open(path.c_str(), flags);
    return file == stream || (file >= 0 && dup2(file, stream) == stream && close(file) == 0);
  }

  /// Signals the child's process group, or just the child if it has none, as just after the fork.
  void send_signal(int number) {
    if ((!is_detached_ || kill(-id_, number) != 0) && !exit_code()) {
      kill(id_, number);
    }
  }

  bool is_detached_;
  bool is_enclosed_;
  pid_t id_ = 0;
  std::optional<int> exit_code_;
};

#endif

}  // namespace projsim
