#pragma once

#include <string>

#include "cli/view/picture.h"

namespace projsim {

/// As the JSON that page/types.d.ts describes. It has no "<", so it cannot end a script element.
std::string page_data(const Picture& picture);

}  // namespace projsim
