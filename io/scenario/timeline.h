#pragma once

#include "io/scenario/launcher_builder.h"

namespace projsim {

/// Adds the commands, and the types that they fire.
void build_timeline(const v1::Scenario& written, LauncherBuilder& launcher_builder,
                    BuildContext& context);

}  // namespace projsim
