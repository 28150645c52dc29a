// Changing one field of a scenario for one run.
#pragma once

#include <string>

#include "io/scenario/imports.h"

namespace projsim {

/// `path` is such as "projectiles.arrow.damage.amount". An item of a list goes by its name, its
/// index, or its kind if no other has that; `list[name]` is for a name with a dot in it. `value` is
/// as in a text scenario, where text needs no quotes.
///
/// Throws `std::runtime_error`, which says what is wrong with either.
void assign(Documents& documents, const std::string& path, const std::string& value);

}  // namespace projsim
