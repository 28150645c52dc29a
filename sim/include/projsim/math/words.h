// Arithmetic on little-endian arrays of words, modulo the array's size. `Int` gives it types.
#pragma once

#include <projsim/math/word.h>

#include <array>
#include <bit>
#include <cstddef>
#include <span>

namespace projsim::words {

template <std::size_t N>
using Array = std::array<Word, N>;

/// The longest array that `divide` takes.
inline constexpr std::size_t kMostWords = 8;

/// Word `index` of a two's complement number, which goes on with its sign past the array's end.
template <std::size_t N>
PROJSIM_INLINE constexpr Word at(const Array<N>& a, std::size_t index) {
  return index < N ? a[index] : sign_mask(a[N - 1]);
}

template <std::size_t To, std::size_t N>
PROJSIM_INLINE constexpr Array<To> resize(const Array<N>& a) {
  Array<To> result{};
  PROJSIM_UNROLL
  for (std::size_t i = 0; i < To; ++i) {
    result[i] = at(a, i);
  }
  return result;
}

/// Adds `b` and `carry` to `a`, and returns the carry out.
PROJSIM_INLINE constexpr Word add_word(Word& a, Word b, Word carry) {
  const Word sum = a + b;
  a = sum + carry;
  return static_cast<Word>(sum < b) + static_cast<Word>(a < sum);
}

/// Takes `b` and `borrow` from `a`, and returns the borrow out.
PROJSIM_INLINE constexpr Word subtract_word(Word& a, Word b, Word borrow) {
  const Word difference = a - b;
  const Word out = static_cast<Word>(a < b) + static_cast<Word>(difference < borrow);
  a = difference - borrow;
  return out;
}

template <std::size_t N>
PROJSIM_INLINE constexpr Array<N> add(Array<N> a, const Array<N>& b) {
#ifdef PROJSIM_NATIVE_INT128
  if constexpr (N == 2) {
    const WordPair result = split(join({a[0], a[1]}) + join({b[0], b[1]}));
    return {result.low, result.high};
  }
#endif
  Word carry = 0;
  PROJSIM_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    carry = add_word(a[i], b[i], carry);
  }
  return a;
}

template <std::size_t N>
PROJSIM_INLINE constexpr Array<N> subtract(Array<N> a, const Array<N>& b) {
#ifdef PROJSIM_NATIVE_INT128
  if constexpr (N == 2) {
    const WordPair result = split(join({a[0], a[1]}) - join({b[0], b[1]}));
    return {result.low, result.high};
  }
#endif
  Word borrow = 0;
  PROJSIM_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    borrow = subtract_word(a[i], b[i], borrow);
  }
  return a;
}

/// Takes `b & mask`, moved up by `Offset` words, from `a`.
template <std::size_t Offset, std::size_t N, std::size_t M>
PROJSIM_INLINE constexpr void subtract_masked(Array<N>& a, const Array<M>& b, Word mask) {
  Word borrow = 0;
  PROJSIM_UNROLL
  for (std::size_t i = Offset; i < N; ++i) {
    borrow = subtract_word(a[i], b[i - Offset] & mask, borrow);
  }
}

/// The low `R` words of a signed product, for `R` up to `N + M`.
template <std::size_t R, std::size_t N, std::size_t M>
PROJSIM_INLINE constexpr Array<R> multiply(const Array<N>& a, const Array<M>& b) {
  static_assert(R <= N + M);
  if constexpr (N == 1 && M == 1) {
    const WordPair product = multiply_signed_words(a[0], b[0]);
    return resize<R>(Array<2>{product.low, product.high});
  } else {
    Array<N + M> result{};
    PROJSIM_UNROLL
    for (std::size_t i = 0; i < N; ++i) {
      Word carry = 0;
      PROJSIM_UNROLL
      for (std::size_t j = 0; j < M; ++j) {
        const WordPair product = multiply_words(a[i], b[j]);
        carry = product.high + add_word(result[i + j], product.low, carry);
      }
      result[i + M] = carry;
    }
    // Read as unsigned, a negative factor was too large by one unit past its top word.
    subtract_masked<N>(result, b, sign_mask(a[N - 1]));
    subtract_masked<M>(result, a, sign_mask(b[M - 1]));
    return resize<R>(result);
  }
}

template <std::size_t N>
PROJSIM_INLINE constexpr Array<N> shift_left(const Array<N>& a, int bits) {
  const auto whole = static_cast<std::size_t>(bits / kWordBits);
  const int part = bits % kWordBits;
  Array<N> result{};
  PROJSIM_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    const Word high = i >= whole ? a[i - whole] : 0;
    const Word low = i > whole ? a[i - whole - 1] : 0;
    result[i] = (high << part) | (low >> 1 >> (kWordBits - 1 - part));
  }
  return result;
}

/// Keeps the sign, and rounds down.
template <std::size_t N>
PROJSIM_INLINE constexpr Array<N> shift_right(const Array<N>& a, int bits) {
  const auto whole = static_cast<std::size_t>(bits / kWordBits);
  const int part = bits % kWordBits;
  Array<N> result{};
  PROJSIM_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    result[i] = (at(a, i + whole) >> part) | (at(a, i + whole + 1) << 1 << (kWordBits - 1 - part));
  }
  return result;
}

/// The number of bits in an unsigned value.
constexpr int bit_width(std::span<const Word> a) {
  for (std::size_t i = a.size(); i > 0; --i) {
    if (a[i - 1] != 0) {
      return static_cast<int>(i) * kWordBits - std::countl_zero(a[i - 1]);
    }
  }
  return 0;
}

/// Unsigned division, rounded down. `divisor` is not zero; `quotient` is as long as `dividend`.
void divide(std::span<const Word> dividend, std::span<const Word> divisor,
            std::span<Word> quotient);

inline constexpr int kMostQuickRootBits = 126;

/// Less than √n by under 1.5, and never more. `n` is not zero, and has at most that many bits.
Word rough_root(const Array<2>& n);

}  // namespace projsim::words
