#pragma once

#include <string_view>

namespace projsim {

/// A * in `pattern` stands for any text.
bool fits_pattern(std::string_view pattern, std::string_view text);

}  // namespace projsim
