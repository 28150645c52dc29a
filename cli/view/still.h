#pragma once

#include <cstdint>
#include <string>

#include "cli/view/picture.h"

namespace projsim {

enum class Viewpoint : std::uint8_t { kSide, kTop };

/// An SVG of the whole run, with the bodies as they stand at `tick`.
std::string draw_still(const Picture& picture, Viewpoint viewpoint, Tick tick);

}  // namespace projsim
