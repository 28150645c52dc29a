#pragma once

#include "cli/command.h"

namespace projsim {

/// Parses the arguments and runs the command that they name.
ExitCode run_command_line(int argc, const char* const* argv);

}  // namespace projsim
