#pragma once

#include <projsim/voxels.h>

#include <string>
#include <string_view>

namespace projsim {

/// A Sponge schematic of version 1, 2 or 3, from cell (0, 0, 0). Its palette has only names, and
/// one that is empty where it skips a number. Throws `std::invalid_argument`, which says what is
/// wrong.
Voxels read_schematic(std::string_view bytes);

}  // namespace projsim
