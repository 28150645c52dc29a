#pragma once

#include <projsim/math/word.h>

#include <cstddef>

namespace projsim {

/// A hint that the first `size` bytes of `value` will soon be used. GCC drops a call of a function
/// that does nothing else, so each such function is inlined.
template <class T>
PROJSIM_INLINE void prefetch([[maybe_unused]] const T& value,
                             [[maybe_unused]] std::size_t size = sizeof(T)) {
#ifdef __GNUC__
  constexpr std::size_t kCacheLine = 64;
  const char* bytes = reinterpret_cast<const char*>(&value);
  PROJSIM_UNROLL
  for (std::size_t offset = 0; offset < size; offset += kCacheLine) {
    __builtin_prefetch(bytes + offset);
  }
  if (size > alignof(T) && alignof(T) < kCacheLine) {
    __builtin_prefetch(bytes + size - 1);
  }
#endif
}

/// For a loop over `list` that is at `place`.
PROJSIM_INLINE void prefetch_after(const auto& list, std::size_t place, std::size_t lead) {
  if (place + lead < list.size()) {
    prefetch(list[place + lead]);
  }
}

}  // namespace projsim
