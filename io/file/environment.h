#pragma once

#include <string>

namespace projsim {

/// An environment variable; empty if it is not set.
std::string environment(const char* name);

}  // namespace projsim
