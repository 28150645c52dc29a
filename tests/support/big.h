// Integers of any size, from GMP: the reference for the simulator's own arithmetic.
#pragma once

#include <gmpxx.h>
#include <projsim/math/int.h>

namespace projsim::test {

using Big = mpz_class;

inline Big power_of_two(int bits) { return Big(1) << static_cast<unsigned>(bits); }

template <int Bits>
Big big(const Int<Bits>& value) {
  Big result;
  mpz_import(result.get_mpz_t(), value.words.size(), -1, sizeof(Word), 0, 0, value.words.data());
  return value.negative() ? Big(result - power_of_two(64 * static_cast<int>(value.words.size())))
                          : result;
}

inline Big big(std::int64_t value) { return big(Int<64>(value)); }

/// To the nearest, with ties away from zero.
inline Big rounded_quotient(const Big& a, const Big& b) {
  const Big magnitude = (2 * abs(a) + abs(b)) / (2 * abs(b));
  return sgn(a) * sgn(b) * magnitude;
}

inline Big rounded_root(const Big& n) { return (sqrt(4 * n) + 1) / 2; }

}  // namespace projsim::test
