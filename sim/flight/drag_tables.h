#pragma once

#include <projsim/movement.h>

namespace projsim {

/// Linear between the table's points, and held past Mach 5.
Fixed drag_coefficient(Ballistics::Table table, Fixed mach);

}  // namespace projsim
