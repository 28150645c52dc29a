// Runs another program and reads what it prints.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/lines.h"
#include "io/file/platform.h"
#include "io/file/temporaries.h"

namespace projsim {

/// The exit code that a shell gives for a program that is missing or cannot be run.
inline constexpr int kCommandNotFound = 127;
/// A program that a signal ends has this exit code, plus the signal's number.
inline constexpr int kSignalled = 128;

/// A program to run, and how to run it.
struct Invocation {
  enum class Mode : std::uint8_t {
    kDetached,         ///< The program has no terminal, and whatever it starts is ended with it.
    kAtTerminal,       ///< The program keeps the terminal, if there is one, to ask for a password.
    kUninterruptible,  ///< The program is detached, and is waited for even after Ctrl-C.
    /// The program is detached, and whatever it starts is ended even once it has itself exited.
    /// Its standard error goes to its standard output.
    kEnclosed,
  };

  /// A command for the system's shell, to which `arguments` are appended. If this is empty, the
  /// first of `arguments` is the program.
  std::string shell_line{};
  std::vector<std::string> arguments{};  ///< No shell expands or splits these.
  Path folder{};                         ///< The working folder. Empty means this program's.
  std::string input{};                   ///< All of the program's standard input.
  /// Changes to the environment that the program inherits. An empty value removes a variable.
  std::map<std::string, std::string> environment{};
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
  /// Waits for the exit code.
  int wait();
  /// Returns nothing, and leaves the program running, once `goes_on` is false.
  std::optional<int> wait_while(const std::function<bool()>& goes_on);
  std::uint64_t output_size() const;
  /// Returns the last lines of standard output so far, each with "| " in front.
  Lines last_output() const;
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
