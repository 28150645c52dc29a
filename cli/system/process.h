// Runs another program and reads what it prints.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "io/file/platform.h"
#include "io/file/temporaries.h"

namespace projsim {

/// A program to run, and how to run it.
struct Invocation {
  enum class Mode : std::uint8_t {
    kDetached,         ///< The program has no terminal, and whatever it starts is ended with it.
    kAtTerminal,       ///< The program keeps the terminal, if there is one, to ask for a password.
    kUninterruptible,  ///< The program is detached, and is waited for even after Ctrl-C.
  };

  /// A command for the system's shell, to which `arguments` are appended. If this is empty, the
  /// first of `arguments` is the program.
  std::string shell_line{};
  std::vector<std::string> arguments{};  ///< No shell expands or splits these.
  Path folder{};                         ///< The working folder. Empty means this program's.
  std::string input{};                   ///< All of the program's standard input.
  Mode mode = Mode::kDetached;
};

/// A running program. Its standard streams are temporary files, so it never blocks on one.
/// Every member that waits throws `Interrupted` after Ctrl-C.
class Process {
 public:
  /// Throws `std::runtime_error` if the system has no resources for another process. A program that
  /// is missing exits with 127, as it does in a shell.
  explicit Process(const Invocation& invocation);
  /// Ends the program if it is still running.
  ~Process();

  /// Returns the next `most` bytes of standard output, or fewer if the program has exited.
  /// It also stops after a `delimiter`.
  std::string read(std::size_t most, int delimiter = EOF);
  /// Returns the next line of standard output without its line end, or nothing after the last.
  std::optional<std::string> read_line();
  /// Waits for the exit code. A program that a signal ends gives 128 plus the signal's number.
  int wait();
  /// Waits, and returns "it exited with 2" followed by the last lines of standard error.
  std::string describe_failure();

 private:
  class Child;

  /// Returns whether the program has exited. If not, it sleeps 50 us per `attempt`, up to 20 ms.
  bool poll(int attempt);

  ScratchFolder folder_;
  Invocation::Mode mode_;
  CFile output_;
  std::unique_ptr<Child> child_;
};

/// Removes a variable from the environment of this program and of those that it starts later.
void unset_environment(const std::string& name);

}  // namespace projsim
