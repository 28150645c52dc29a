#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "cli/system/child.h"

namespace projsim {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

HANDLE handle_of(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

/// As the C runtime takes it apart: backslashes are doubled only before a quote.
std::string quoted(const std::string& word) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    text.append(c == '"' ? backslashes + 1 : 0, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text.append(backslashes, '\\') + '"';
}

std::wstring command_line_of(const Invocation& invocation) {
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

Handle open_for_child(const Path& path, DWORD access) {
  SECURITY_ATTRIBUTES inherited{sizeof(SECURITY_ATTRIBUTES), nullptr, TRUE};
  return {CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                      &inherited, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr),
          CloseHandle};
}

}  // namespace

Child::Child(const Invocation& invocation, const Streams& streams) {
  std::wstring line = command_line_of(invocation);
  const Handle input = open_for_child(streams.input, GENERIC_READ);
  const Handle output = open_for_child(streams.output, GENERIC_WRITE);
  const Handle errors = open_for_child(streams.errors, GENERIC_WRITE);
  STARTUPINFOW start{};
  start.cb = sizeof(start);
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = input.get();
  start.hStdOutput = output.get();
  start.hStdError = errors.get();

  const DWORD apart =
      invocation.mode == Invocation::Mode::kAtTerminal ? 0 : CREATE_NEW_PROCESS_GROUP;
  PROCESS_INFORMATION started{};
  if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED | apart,
                      nullptr, invocation.folder.empty() ? nullptr : invocation.folder.c_str(),
                      &start, &started)) {
    exit_code_ = kNotFound;
    return;
  }
  process_ = reinterpret_cast<std::intptr_t>(started.hProcess);
  group_ = reinterpret_cast<std::intptr_t>(CreateJobObjectW(nullptr, nullptr));
  AssignProcessToJobObject(handle_of(group_), started.hProcess);
  ResumeThread(started.hThread);
  CloseHandle(started.hThread);
}

Child::~Child() {
  if (!exit_code()) {
    TerminateJobObject(handle_of(group_), 1);
    TerminateProcess(handle_of(process_), 1);
    WaitForSingleObject(handle_of(process_), INFINITE);
  }
  if (process_ != 0) {
    CloseHandle(handle_of(process_));
    CloseHandle(handle_of(group_));
  }
}

std::optional<int> Child::exit_code() {
  DWORD code = 0;
  if (!exit_code_ && WaitForSingleObject(handle_of(process_), 0) != WAIT_TIMEOUT) {
    exit_code_ =
        GetExitCodeProcess(handle_of(process_), &code) ? static_cast<int>(code) : kNotFound;
  }
  return exit_code_;
}

void unset_environment(const std::string& name) { _putenv_s(name.c_str(), ""); }

}  // namespace projsim

#endif
