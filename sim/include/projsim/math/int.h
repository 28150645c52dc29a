// Exact integers whose type carries their bit budget. The product of an Int<A> and an Int<B> is an
// Int<A + B>, so the compiler proves that no intermediate overflows. Only the constructor and
// `narrow` claim a budget without proof, and both assert it.
#pragma once

#include <projsim/math/words.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <compare>
#include <cstdint>

namespace projsim {

/// A signed integer whose magnitude is below 2^Bits.
template <int Bits>
struct Int {
  static constexpr int kBits = Bits;
  static constexpr std::size_t kWords = Bits / kWordBits + 1;

  words::Array<kWords> words{};

  constexpr Int() = default;
  PROJSIM_INLINE constexpr explicit Int(const words::Array<kWords>& value) : words(value) {}
  PROJSIM_INLINE constexpr explicit Int(std::int64_t value)
      : words(words::resize<kWords>(words::Array<1>{static_cast<Word>(value)})) {
    assert(bit_width(*this) <= Bits);
  }
  template <int Fewer>
  requires(Fewer < Bits)
      // NOLINTNEXTLINE(google-explicit-constructor): widening loses nothing.
      PROJSIM_INLINE constexpr Int(const Int<Fewer>& other)
      : words(words::resize<kWords>(other.words)) {}

  PROJSIM_INLINE constexpr bool negative() const { return sign_mask(words.back()) != 0; }
  PROJSIM_INLINE constexpr bool zero() const {
    Word any = 0;
    PROJSIM_UNROLL
    for (const Word word : words) {
      any |= word;
    }
    return any == 0;
  }
  PROJSIM_INLINE constexpr bool positive() const { return !negative() && !zero(); }
};

template <int A, int B>
PROJSIM_INLINE constexpr auto operator+(const Int<A>& a, const Int<B>& b) {
  using Sum = Int<std::max(A, B) + 1>;
  return Sum(words::add(Sum(a).words, Sum(b).words));
}

template <int A, int B>
PROJSIM_INLINE constexpr auto operator-(const Int<A>& a, const Int<B>& b) {
  using Result = Int<std::max(A, B) + 1>;
  return Result(words::subtract(Result(a).words, Result(b).words));
}

template <int A>
PROJSIM_INLINE constexpr Int<A> operator-(const Int<A>& a) {
  return Int<A>(words::subtract({}, a.words));
}

template <int A, int B>
PROJSIM_INLINE constexpr Int<A + B> operator*(const Int<A>& a, const Int<B>& b) {
  return Int<A + B>(words::multiply<Int<A + B>::kWords>(a.words, b.words));
}

template <int A, int B>
PROJSIM_INLINE constexpr bool operator==(const Int<A>& a, const Int<B>& b) {
  return (a - b).zero();
}

template <int A, int B>
PROJSIM_INLINE constexpr std::strong_ordering operator<=>(const Int<A>& a, const Int<B>& b) {
  const auto difference = a - b;
  if (difference.negative()) {
    return std::strong_ordering::less;
  }
  return difference.zero() ? std::strong_ordering::equal : std::strong_ordering::greater;
}

template <int A>
PROJSIM_INLINE constexpr Int<A> abs(const Int<A>& a) {
  return a.negative() ? -a : a;
}

template <int A>
PROJSIM_INLINE constexpr Int<2 * A> square(const Int<A>& a) {
  return a * a;
}

/// The number of bits in the magnitude.
template <int A>
constexpr int bit_width(const Int<A>& a) {
  return words::bit_width(abs(a).words);
}

/// Changes the budget of a value that is known to fit it.
template <int To, int A>
PROJSIM_INLINE constexpr Int<To> narrow(const Int<A>& a) {
  assert(bit_width(a) <= To);
  return Int<To>(words::resize<Int<To>::kWords>(a.words));
}

template <int A>
PROJSIM_INLINE constexpr std::int64_t to_int64(const Int<A>& a) {
  return static_cast<std::int64_t>(narrow<kWordBits - 1>(a).words[0]);
}

/// a × 2^Shift.
template <int Shift, int A>
PROJSIM_INLINE constexpr Int<A + Shift> shift_up(const Int<A>& a) {
  return Int<A + Shift>(words::shift_left(Int<A + Shift>(a).words, Shift));
}

/// a ÷ 2^shift, to the nearest, with ties away from zero. `shift` is from 1 to A.
template <int A>
PROJSIM_INLINE constexpr Int<A> shift_down(const Int<A>& a, int shift) {
  using Wider = Int<A + 1>;
  const auto half = words::shift_left(words::Array<Wider::kWords>{1}, shift - 1);
  const auto minus_one_if_negative =
      words::resize<Wider::kWords>(words::Array<1>{sign_mask(a.words.back())});
  const auto biased = words::add(Wider(a).words, words::add(half, minus_one_if_negative));
  return narrow<A>(Wider(words::shift_right(biased, shift)));
}

template <int Shift, int A>
PROJSIM_INLINE constexpr Int<A - Shift + 1> shift_down(const Int<A>& a) {
  return narrow<A - Shift + 1>(shift_down(a, Shift));
}

/// a ÷ b, rounded toward zero, for a ≥ 0 and b > 0.
template <int A, int B>
Int<A> divide_down(const Int<A>& a, const Int<B>& b) {
  static_assert(Int<A>::kWords <= words::kMaxWords);
  assert(!a.negative() && b.positive());
  Int<A> quotient;
  if constexpr (Int<A>::kWords == 2 && Int<B>::kWords == 1) {
    if (a.words[1] < b.words[0]) {
      quotient.words[0] = divide_words({a.words[0], a.words[1]}, b.words[0]);
      return quotient;
    }
  }
  words::divide(a.words, b.words, quotient.words);
  return quotient;
}

/// a ÷ b, to the nearest, with ties away from zero. `b` is not zero.
template <int A, int B>
Int<A> divide(const Int<A>& a, const Int<B>& b) {
  const Int<B> half(words::shift_right(abs(b).words, 1));
  const Int<A> magnitude = narrow<A>(divide_down(abs(a) + half, abs(b)));
  return a.negative() != b.negative() ? -magnitude : magnitude;
}

/// Returns a value within 1 of √n, for any n > 0.
///
/// It uses Newton's method and doubles the precision in each round, which keeps the estimate within
/// 1 of the root of n's leading bits. The method is Mark Dickinson's, from Python's `math.isqrt`.
template <int Bits>
Int<Bits / 2 + 1> wide_root(const Int<Bits>& n) {
  using Root = Int<Bits / 2 + 1>;
  const int top = (bit_width(n) - 1) / 2;  // The root's highest bit.
  Root root(1);
  int known = 0;
  for (auto round = static_cast<int>(std::bit_width(static_cast<unsigned>(top))); round-- > 0;) {
    const int next = top >> round;
    const Int<Bits> leading(words::shift_right(n.words, 2 * top - known - next + 1));
    if (next < kWordBits / 2) {
      root.words[0] = (root.words[0] << (next - known - 1)) + leading.words[0] / root.words[0];
    } else {
      const Root scaled(words::shift_left(root.words, next - known - 1));
      root = narrow<Root::kBits>(scaled + divide_down(leading, root));
    }
    known = next;
  }
  return root;
}

/// √n to the nearest integer, for any n ≥ 0.
template <int Bits>
Int<Bits / 2 + 1> square_root(const Int<Bits>& n) {
  using Root = Int<Bits / 2 + 1>;
  assert(!n.negative());
  if (n.zero()) {
    return {};
  }
  const Root root =
      Bits <= words::kMaxFastRootBits || bit_width(n) <= words::kMaxFastRootBits
          ? Root(static_cast<std::int64_t>(words::approximate_root(words::resize<2>(n.words))))
          : wide_root(n);
  // The nearest root r has r² - r < n ≤ r² + r.
  const auto excess = n - square(root);
  const Int<1> correction(excess > root ? 1 : excess <= -root ? -1 : 0);
  return narrow<Root::kBits>(root + correction);
}

}  // namespace projsim
