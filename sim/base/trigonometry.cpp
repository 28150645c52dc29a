// Degrees reduce exactly to the first octant, where Taylor's series converge past 64 bits in ten
// terms. Intermediates are unsigned fractions of 2^64.
#include <projsim/math/trigonometry.h>
#include <projsim/math/vector.h>
#include <projsim/math/word.h>

#include <array>
#include <utility>

namespace projsim {
namespace {

constexpr Word kRightAngle = Word{90} << Fixed::kFractionBits;
constexpr Word kRadiansPerDegree = 0x8efa'3512'94e9'c8ae;  // π/180 × 2^69.
constexpr std::size_t kHighestPower = 20;

/// 1/n!, for n from 2.
constexpr auto kInverseFactorial = [] {
  std::array<Word, kHighestPower + 1> table{};
  table[2] = Word{1} << (kWordBits - 1);
  for (std::size_t n = 3; n <= kHighestPower; ++n) {
    table[n] = (table[n - 1] + n / 2) / n;
  }
  return table;
}();

Word times(Word a, Word b) {
  const WordPair product = multiply_words(a, b);
  return product.high + (product.low >> (kWordBits - 1));
}

/// x²/first! - x⁴/(first + 2)! + …, by Horner's rule.
Word series(Word x_squared, std::size_t first) {
  Word sum = 0;
  for (std::size_t n = kHighestPower - first % 2; n >= first; n -= 2) {
    sum = times(x_squared, kInverseFactorial[n] - sum);
  }
  return sum;
}

Unit to_unit(Word fraction) { return {static_cast<std::int64_t>((fraction + 2) >> 2)}; }

SinCos first_octant(Word degrees) {
  constexpr int kExcessBits = Fixed::kFractionBits + 69 - kWordBits;
  const Word x = times(degrees << (kWordBits - kExcessBits - 1), kRadiansPerDegree) * 2;
  const Word x_squared = times(x, x);
  return {to_unit(x - times(x, series(x_squared, 3))), Unit::one() - to_unit(series(x_squared, 2))};
}

}  // namespace

SinCos sin_cos(Angle angle) {
  const bool negative = angle.degrees.raw < 0;
  const auto raw = static_cast<Word>(angle.degrees.raw);
  const Word magnitude = negative ? Word{0} - raw : raw;
  const Word rest = magnitude % kRightAngle;

  SinCos result = first_octant(rest <= kRightAngle / 2 ? rest : kRightAngle - rest);
  if (rest == kRightAngle / 2) {
    result.cos = result.sin;  // So that 45 and 135 degrees mirror each other.
  } else if (rest > kRightAngle / 2) {
    std::swap(result.sin, result.cos);
  }
  for (Word quarters = magnitude / kRightAngle % 4; quarters > 0; --quarters) {
    result = {result.cos, -result.sin};
  }
  return {negative ? -result.sin : result.sin, result.cos};
}

// By halving, since it is needed only when something is told to turn.
Angle arc_tangent(Unit y, Unit x) {
  const auto past = [&](Fixed degrees) {
    const auto [sin, cos] = sin_cos({degrees});
    return exact(x) * exact(sin) - abs(exact(y)) * exact(cos);
  };
  Fixed low = x < Unit{} ? Fixed::whole(90) : Fixed{};
  Fixed high = low + Fixed::whole(90);
  while (high - low > Fixed{1}) {
    const Fixed middle{(low + high).raw / 2};
    (past(middle).negative() ? low : high) = middle;
  }
  const Fixed degrees = abs(past(high)) < abs(past(low)) ? high : low;
  return {y < Unit{} ? -degrees : degrees};
}

}  // namespace projsim
