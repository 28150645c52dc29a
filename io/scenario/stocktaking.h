#pragma once

#include "io/scenario/inventory.h"
#include "io/scenario/launcher_builder.h"

namespace projsim {

/// The scenario has been built with no error.
Inventory take_stock(const LauncherBuilder& launcher_builder, BuildContext& context);

}  // namespace projsim
