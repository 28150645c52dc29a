// How the readers in this folder refuse a bad file.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace projsim {

/// Throws `std::invalid_argument` with a formatted message. The reader's entry point catches it,
/// and adds the file and the place.
template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw std::invalid_argument(fmt::format(message, std::forward<Args>(args)...));
}

template <class... Args>
void require(bool holds, fmt::format_string<Args...> message, Args&&... args) {
  if (!holds) {
    refuse(message, std::forward<Args>(args)...);
  }
}

}  // namespace projsim
