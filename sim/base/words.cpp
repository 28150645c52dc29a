// Long division and square roots of numbers that have several words.
#include <projsim/math/words.h>

#include <algorithm>
#include <cassert>

namespace projsim::words {
namespace {

using Scratch = Array<kMaxWords + 1>;

std::span<const Word> without_leading_zeros(std::span<const Word> a) {
  return a.first(static_cast<std::size_t>((bit_width(a) + kWordBits - 1) / kWordBits));
}

Scratch shifted(std::span<const Word> a, int bits) {
  Scratch result{};
  for (std::size_t i = 0; i < a.size(); ++i) {
    result[i] |= a[i] << bits;
    result[i + 1] = a[i] >> 1 >> (kWordBits - 1 - bits);  // One shift by 64 would be undefined.
  }
  return result;
}

void divide_by_word(std::span<const Word> dividend, Word divisor, std::span<Word> quotient) {
  Word rest = 0;
  for (std::size_t i = dividend.size(); i-- > 0;) {
    const bool too_small = rest == 0 && dividend[i] < divisor;
    quotient[i] = too_small ? 0 : divide_words({dividend[i], rest}, divisor);
    rest = dividend[i] - quotient[i] * divisor;
  }
}

/// Subtracts the largest possible multiple of `divisor` from `rest`, which is one word longer, and
/// returns the multiplier.
Word take_digit(std::span<Word> rest, std::span<const Word> divisor) {
  const std::size_t size = divisor.size();
  // The divisor's top bit is set, so this guess is at most 2 too large.
  Word digit = rest[size] >= divisor.back()
                   ? ~Word{0}
                   : divide_words({rest[size - 1], rest[size]}, divisor.back());
  Word borrow = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const WordPair product = multiply_words(digit, divisor[i]);
    borrow = product.high + subtract_word(rest[i], product.low, borrow);
  }
  rest[size] -= borrow;
  while (rest[size] != 0) {
    --digit;
    Word carry = 0;
    for (std::size_t i = 0; i < size; ++i) {
      carry = add_word(rest[i], divisor[i], carry);
    }
    rest[size] += carry;
  }
  return digit;
}

/// First guesses for `approximate_root`: 4096 ÷ √x, at the middle of each 256th of x from 1/4 to 1.
constexpr auto kInverseRoots = [] {
  std::array<std::uint16_t, 192> table{};
  Word root = 8192;
  for (std::size_t i = 0; i < table.size(); ++i) {
    while (root * root * (2 * (i + 64) + 1) > Word{1} << 33) {
      --root;
    }
    table[i] = static_cast<std::uint16_t>(root);
  }
  return table;
}();

}  // namespace

// Newton's method for y = 1 ÷ √x needs no division. Here x is Q0.64, from 1/4 to 1, and y is Q2.62.
PROJSIM_FLATTEN Word approximate_root(const Array<2>& n) {
  const auto high = [](Word a, Word b) { return multiply_words(a, b).high; };
  const int shift = (kMaxFastRootBits - bit_width(n)) / 2;
  const Array<2> scaled = shift_left(n, 2 * shift);
  const Word x = shift_right(scaled, 62)[0];
  Word y = Word{kInverseRoots[static_cast<std::size_t>(x >> 56) - 64]} << 50;
  for (int round = 0; round < 3; ++round) {
    y = high(y, (Word{3} << 60) - high(x, high(y, y))) << 3;  // y × (3 - xy²) ÷ 2.
  }
  // Refine the root with one step of Newton's method. Subtracting 256 and 1024 outweighs the
  // rounding errors, so that neither the root nor its correction can be too large.
  const Word root = (high(x, y) << 1) - 256;
  const WordPair square = multiply_words(root, root);
  const Word excess = shift_right(subtract(scaled, {square.low, square.high}), 32)[0];
  return (root + (high(excess, y - 1024) >> 30)) >> shift;
}

// Knuth, TAOCP vol. 2, 4.3.1, algorithm D.
PROJSIM_NOINLINE void divide(std::span<const Word> dividend, std::span<const Word> divisor,
                             std::span<Word> quotient) {
  std::fill(quotient.begin(), quotient.end(), 0);
  dividend = without_leading_zeros(dividend);
  divisor = without_leading_zeros(divisor);
  assert(!divisor.empty() && dividend.size() <= kMaxWords);
  if (dividend.size() < divisor.size()) {
    return;
  }
  if (divisor.size() == 1) {
    divide_by_word(dividend, divisor[0], quotient);
    return;
  }
  const int shift = std::countl_zero(divisor.back());
  Scratch rest = shifted(dividend, shift);
  const Scratch scaled = shifted(divisor, shift);
  for (std::size_t i = dividend.size() - divisor.size() + 1; i-- > 0;) {
    quotient[i] = take_digit(std::span(rest).subspan(i, divisor.size() + 1),
                             std::span(scaled).first(divisor.size()));
  }
}

}  // namespace projsim::words
