#pragma once

#include "io/scenario/build_context.h"

namespace projsim {

/// All but its actions, and what it fires.
Launcher build_launcher(const v1::Launcher& written, BuildContext& context);

}  // namespace projsim
