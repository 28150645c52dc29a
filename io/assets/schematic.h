// Reads Sponge schematics, the .schem files of WorldEdit.
#pragma once

#include <projsim/voxels.h>

#include <string_view>

namespace projsim {

/// Reads a schematic of version 1, 2 or 3, with its first block in cell (0, 0, 0). Palette entries
/// have only names, and an unused entry's name is empty. Throws `std::invalid_argument`.
Voxels read_schematic(std::string_view bytes);

}  // namespace projsim
