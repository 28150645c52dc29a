#pragma once

#include <vector>

#include "sim/base/prefetch.h"

namespace projsim {

/// Adds what `make()` returns, built in its place. A large one costs as much to copy as to make.
template <class T, class Make>
void append_made(std::vector<T>& list, const Make& make) {
  struct Later {
    const Make& make;
    // NOLINTNEXTLINE(google-explicit-constructor): the list asks for it.
    operator T() const { return make(); }
  };
  constexpr std::size_t kLead = 4;
  if (list.size() + kLead < list.capacity()) {
    prefetch(list.data()[list.size() + kLead]);  // NOLINT(*-subscript-expr): it is past the end.
  }
  list.emplace_back(Later{make});
}

}  // namespace projsim
