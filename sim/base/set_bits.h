// A range over the set bits of a word.
#pragma once

#include <projsim/math/words.h>

#include <bit>
#include <cstddef>

namespace projsim {

/// Yields the index of each set bit, from the lowest.
class SetBits {
 public:
  constexpr explicit SetBits(Word bits) : bits_(bits) {}

  constexpr SetBits begin() const { return *this; }
  static constexpr SetBits end() { return SetBits(0); }
  constexpr std::size_t operator*() const {
    return static_cast<std::size_t>(std::countr_zero(bits_));
  }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  friend constexpr bool operator==(SetBits, SetBits) = default;

 private:
  Word bits_;
};

}  // namespace projsim
