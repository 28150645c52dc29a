#pragma once

#include "proto/load/armoury.h"
#include "proto/load/inventory.h"

namespace projsim {

/// The scenario has been built with no error.
Inventory take_stock(const Armoury& armoury, BuildContext& context);

}  // namespace projsim
