#pragma once

#include "cli/view/picture.h"

namespace projsim {

/// Where the action is: the actors, and each path as far as its last contact. A miss may fly far,
/// so it counts only if all miss. It is never empty, or flat.
Extent focus_of(const Picture& picture);

}  // namespace projsim
