#pragma once

#include "proto/load/build_context.h"

namespace projsim {

/// Adds the launchers, the commands and the types that they fire. The bodies are already built.
void build_timeline(const v1::Scenario& written, BuildContext& context);

}  // namespace projsim
