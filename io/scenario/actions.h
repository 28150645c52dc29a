#pragma once

#include "io/scenario/build_context.h"

namespace projsim {

/// Gives `launcher` its modes, sets and actions. Returns the place of each action.
std::vector<Place> build_actions(const v1::Launcher& written, Launcher& launcher,
                                 BuildContext& context);

}  // namespace projsim
