#include "sim/math/words.h"

#include <algorithm>
#include <cassert>

namespace projsim::words {
namespace {

using Scratch = Array<kMostWords + 1>;

std::span<const Word> without_leading_zeros(std::span<const Word> a) {
  return a.first(static_cast<std::size_t>((bit_width(a) + kWordBits - 1) / kWordBits));
}

Scratch shifted(std::span<const Word> a, int bits) {
  Scratch result{};
  for (std::size_t i = 0; i < a.size(); ++i) {
    result[i] |= a[i] << bits;
    result[i + 1] = a[i] >> 1 >> (kWordBits - 1 - bits);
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

/// Takes the largest multiple of `divisor` from `rest`, which is one word longer, and returns it.
Word take_digit(std::span<Word> rest, std::span<const Word> divisor) {
  const std::size_t size = divisor.size();
  // The divisor's top bit is set, so this guess is at most 2 too large.
  Word digit = rest[size] >= divisor.back()
                   ? ~Word{0}
                   : divide_words({rest[size - 1], rest[size]}, divisor.back());
  Word owed = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const WordPair product = multiply_words(digit, divisor[i]);
    owed = product.high + subtract_word(rest[i], product.low, owed);
  }
  rest[size] -= owed;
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

}  // namespace

// Knuth, TAOCP vol. 2, 4.3.1, algorithm D.
void divide(std::span<const Word> dividend, std::span<const Word> divisor,
            std::span<Word> quotient) {
  std::fill(quotient.begin(), quotient.end(), 0);
  dividend = without_leading_zeros(dividend);
  divisor = without_leading_zeros(divisor);
  assert(!divisor.empty() && dividend.size() <= kMostWords);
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
