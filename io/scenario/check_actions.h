#pragma once

#include "io/scenario/build_context.h"

namespace projsim {

/// Has each processor check itself, and sum itself up. `places` are those of the actions. Every
/// launcher and command has been built by then.
void check_actions(const v1::Launcher& written, const Launcher& launcher,
                   const std::vector<Place>& places, BuildContext& context);

}  // namespace projsim
