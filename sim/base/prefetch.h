// Cache hints for hot loops.
#pragma once

#include <projsim/math/words.h>

#include <cstddef>
#include <vector>

namespace projsim {

/// Hints that the first `size` bytes of `value` will soon be used. GCC drops a call to a function
/// that only prefetches, so every such function must be inlined.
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
  // A value that starts partway through a cache line may reach into one more.
  if (size > alignof(T) && alignof(T) < kCacheLine) {
    __builtin_prefetch(bytes + size - 1);
  }
#endif
}

/// Prefetches the item `ahead` places after `index`, for a loop over `list`.
PROJSIM_INLINE void prefetch_after(const auto& list, std::size_t index, std::size_t ahead) {
  if (index + ahead < list.size()) {
    prefetch(list[index + ahead]);
  }
}

/// Constructs the result of `make()` in place at the end of `list`, since a large item costs as
/// much to copy as to make. It also prefetches the memory for a later item.
template <class T, class Make>
void append_made(std::vector<T>& list, const Make& make) {
  struct Deferred {
    const Make& make;
    // NOLINTNEXTLINE(google-explicit-constructor): `emplace_back` converts implicitly.
    operator T() const { return make(); }
  };
  constexpr std::size_t kAhead = 4;
  if (list.size() + kAhead < list.capacity()) {
    prefetch(list.data()[list.size() + kAhead]);  // NOLINT(*-subscript-expr): it is past the end.
  }
  list.emplace_back(Deferred{make});
}

}  // namespace projsim
