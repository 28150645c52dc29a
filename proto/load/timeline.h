#pragma once

#include "proto/load/armoury.h"

namespace projsim {

/// Adds the commands, and the types that they fire.
void build_timeline(const v1::Scenario& written, Armoury& armoury, BuildContext& context);

}  // namespace projsim
