// Arithmetic on 64-bit words and on arrays of them, from which `Int` is built. It uses the
// compiler's 128-bit integers where they exist. Define PROJSIM_PORTABLE_MATH to do without them.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>

#if defined(__SIZEOF_INT128__) && !defined(PROJSIM_PORTABLE_MATH)
#define PROJSIM_NATIVE_INT128
#endif

// Wide arithmetic is fast only when its small loops are inlined and unrolled. A hot loop is fast
// only when its rare branches are not inlined.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define PROJSIM_INLINE [[gnu::always_inline]] inline
#define PROJSIM_NOINLINE [[gnu::noinline]]
#define PROJSIM_FLATTEN __attribute__((flatten))
#define PROJSIM_INLINE_LAMBDA __attribute__((always_inline))
#define PROJSIM_UNROLL _Pragma("GCC unroll 8")
#else
#define PROJSIM_INLINE inline
#define PROJSIM_NOINLINE
#define PROJSIM_FLATTEN
#define PROJSIM_INLINE_LAMBDA
#define PROJSIM_UNROLL
#endif

namespace projsim {

using Word = std::uint64_t;
inline constexpr int kWordBits = 64;

struct WordPair {
  Word low = 0;
  Word high = 0;

  friend constexpr bool operator==(WordPair, WordPair) = default;
};

/// Returns all ones if `word` is negative in two's complement, and zero otherwise.
constexpr Word sign_mask(Word word) { return Word{0} - (word >> (kWordBits - 1)); }

/// Double-width operations that need no 128-bit type. They give the same bits as the native ones.
namespace portable {

inline constexpr Word kHalfMask = 0xffff'ffff;

constexpr WordPair multiply(Word a, Word b) {
  const Word low = (a & kHalfMask) * (b & kHalfMask);
  const Word first = (a >> 32) * (b & kHalfMask) + (low >> 32);
  const Word second = (a & kHalfMask) * (b >> 32) + (first & kHalfMask);
  return {a * b, (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32)};
}

constexpr WordPair multiply_signed(Word a, Word b) {
  const WordPair product = multiply(a, b);
  return {product.low, product.high - (sign_mask(a) & b) - (sign_mask(b) & a)};
}

/// Long division in two half-word digits (Knuth, TAOCP vol. 2, 4.3.1, algorithm D).
constexpr Word divide(WordPair dividend, Word divisor) {
  const int shift = std::countl_zero(divisor);
  divisor <<= shift;
  const Word low = dividend.low << shift;
  Word rest = (dividend.high << shift) | (dividend.low >> 1 >> (kWordBits - 1 - shift));
  Word quotient = 0;
  for (const Word next : {low >> 32, low & kHalfMask}) {
    Word digit = rest / (divisor >> 32);
    Word left = rest % (divisor >> 32);
    while (left <= kHalfMask &&
           (digit > kHalfMask || digit * (divisor & kHalfMask) > ((left << 32) | next))) {
      --digit;
      left += divisor >> 32;
    }
    rest = ((rest << 32) | next) - digit * divisor;
    quotient = (quotient << 32) | digit;
  }
  return quotient;
}

}  // namespace portable

#ifdef PROJSIM_NATIVE_INT128

__extension__ using NativeUnsigned = unsigned __int128;
__extension__ using NativeSigned = __int128;

PROJSIM_INLINE constexpr WordPair split(NativeUnsigned value) {
  return {static_cast<Word>(value), static_cast<Word>(value >> kWordBits)};
}

PROJSIM_INLINE constexpr WordPair multiply_words(Word a, Word b) {
  return split(NativeUnsigned{a} * b);
}

PROJSIM_INLINE constexpr WordPair multiply_signed_words(Word a, Word b) {
  return split(static_cast<NativeUnsigned>(NativeSigned{static_cast<std::int64_t>(a)} *
                                           static_cast<std::int64_t>(b)));
}

PROJSIM_INLINE constexpr NativeUnsigned join(WordPair pair) {
  return (NativeUnsigned{pair.high} << kWordBits) | pair.low;
}

/// Divides, rounding down. The quotient must fit in a word: `dividend.high < divisor`.
PROJSIM_INLINE constexpr Word divide_words(WordPair dividend, Word divisor) {
#ifdef __x86_64__
  // The compiler cannot know that the quotient fits, and so would call a library routine.
  if (!std::is_constant_evaluated()) {
    asm("divq %2" : "+a"(dividend.low), "+d"(dividend.high) : "rm"(divisor) : "cc");
    return dividend.low;
  }
#endif
  return static_cast<Word>(join(dividend) / divisor);
}

#else

constexpr WordPair multiply_words(Word a, Word b) { return portable::multiply(a, b); }
constexpr WordPair multiply_signed_words(Word a, Word b) { return portable::multiply_signed(a, b); }
constexpr Word divide_words(WordPair dividend, Word divisor) {
  return portable::divide(dividend, divisor);
}

#endif

/// Arithmetic on little-endian arrays of words, which wraps at the size of the array.
namespace words {

template <std::size_t N>
using Array = std::array<Word, N>;

/// The length of the longest array that `divide` accepts.
inline constexpr std::size_t kMaxWords = 8;

/// Returns word `index` of a two's complement number, sign-extended past the end of the array.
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

/// Subtracts `b` and `borrow` from `a`, and returns the borrow out.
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

/// Subtracts `b & mask`, shifted left by `Offset` words, from `a`.
template <std::size_t Offset, std::size_t N, std::size_t M>
PROJSIM_INLINE constexpr void subtract_masked(Array<N>& a, const Array<M>& b, Word mask) {
  Word borrow = 0;
  PROJSIM_UNROLL
  for (std::size_t i = Offset; i < N; ++i) {
    borrow = subtract_word(a[i], b[i - Offset] & mask, borrow);
  }
}

/// Returns the low `R` words of a signed product.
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
    // The loops read a negative factor of n words as 2^(64n) too large, so subtract that excess.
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
    // The shift is in two parts, here and below, because one shift by 64 would be undefined.
    result[i] = (high << part) | (low >> 1 >> (kWordBits - 1 - part));
  }
  return result;
}

/// An arithmetic shift: it keeps the sign, and rounds down.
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

inline constexpr int kMaxFastRootBits = 126;

/// Returns a value that is at most √n, and less than 1.5 below it. `n` is not zero, and has at most
/// `kMaxFastRootBits` bits.
Word approximate_root(const Array<2>& n);

}  // namespace words
}  // namespace projsim
