#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace projsim {

/// A hint for a name that is not among `known`: `did you mean "arrow"?` if one is close, or else
/// the choices if they are few. Otherwise it is empty.
std::string suggest(std::string_view unknown, std::vector<std::string> known);

}  // namespace projsim
