#pragma once

#include "io/scenario/build_context.h"

namespace projsim {

/// For any kind but `fire`, once the launchers are built. Nothing after an error.
std::optional<Command::Action> build_command(const v1::Command& written, BuildContext& context);

}  // namespace projsim
