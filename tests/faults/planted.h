#pragma once

#include <cstdlib>
#include <string_view>

namespace projsim {

/// Whether the environment's FAULT names this one.
inline bool planted(std::string_view fault) {
  static const char* const kChosen = std::getenv("FAULT");
  return kChosen != nullptr && fault == kChosen;
}

}  // namespace projsim
