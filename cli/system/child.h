// Starting and ending another program. What differs by platform is here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/file/files.h"

namespace projsim {

struct Invocation {
  enum class Mode : std::uint8_t {
    kApart,       ///< It cannot reach the terminal, and whatever it starts is ended with it.
    kAtTerminal,  ///< It may ask for a password.
    kUnbroken,    ///< Apart, and waited for even after Ctrl-C.
  };

  /// A line for the system's shell, as the user typed it. If it is empty, the first of `arguments`
  /// is the program.
  std::string shell_line{};
  /// Each reaches the program as it is.
  std::vector<std::string> arguments{};
  Path folder{};
  std::string input{};
  Mode mode = Mode::kApart;
};

/// The files of a child's standard streams.
struct Streams {
  Path input;
  Path output;
  Path errors;
};

class Child {
 public:
  /// As a shell has it.
  static constexpr int kNotFound = 127;

  /// Throws `std::runtime_error` if the system refuses.
  Child(const Invocation& invocation, const Streams& streams);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Ends it, if it is still running.
  ~Child();

  /// Nothing while it runs. 128 and more is for a signal.
  std::optional<int> exit_code();

 private:
  std::intptr_t process_ = 0;
  std::intptr_t group_ = 0;
  std::optional<int> exit_code_;
};

/// For this program, and so for its children.
void unset_environment(const std::string& name);

}  // namespace projsim
