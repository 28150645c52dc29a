// Double-width arithmetic on 64-bit words. It uses the compiler's 128-bit integers where there are
// any; define PROJSIM_PORTABLE_MATH to do without them.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

#if defined(__SIZEOF_INT128__) && !defined(PROJSIM_PORTABLE_MATH)
#define PROJSIM_NATIVE_INT128
#endif

// Wide arithmetic is quick only when its small loops dissolve into the caller, and a hot loop only
// when what is rare stays apart.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define PROJSIM_INLINE [[gnu::always_inline]] inline
#define PROJSIM_APART [[gnu::noinline]]
#define PROJSIM_UNROLL _Pragma("GCC unroll 8")
#else
#define PROJSIM_INLINE inline
#define PROJSIM_APART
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

/// All ones if `word` is negative in two's complement, else zero.
constexpr Word sign_mask(Word word) { return Word{0} - (word >> (kWordBits - 1)); }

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

/// Rounds down. The quotient must fit: `dividend.high < divisor`.
constexpr Word divide_words(WordPair dividend, Word divisor) {
  return static_cast<Word>(join(dividend) / divisor);
}

#else

constexpr WordPair multiply_words(Word a, Word b) { return portable::multiply(a, b); }
constexpr WordPair multiply_signed_words(Word a, Word b) { return portable::multiply_signed(a, b); }
constexpr Word divide_words(WordPair dividend, Word divisor) {
  return portable::divide(dividend, divisor);
}

#endif

}  // namespace projsim
