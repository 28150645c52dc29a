#pragma once

#include <string_view>

#include "cli/command.h"

namespace projsim {

inline constexpr std::string_view kPurpose =
    "Simulates projectiles in fixed point, and checks the result against golden logs.";
inline constexpr std::string_view kExitCodes =
    "0 all is well; 1 behaviour differs; 2 bad usage, bad input or an I/O failure.";

/// In the order in which the help lists them.
std::vector<std::unique_ptr<Subcommand>> all_commands();

/// Parses the arguments and runs the command that they name.
ExitCode run_command_line(int argc, const char* const* argv);

}  // namespace projsim
