#pragma once

#include <projsim/math/vector.h>
#include <projsim/numbers.h>

namespace projsim {

/// Seconds with 64 fraction bits. Multiplied by the highest speed, their rounding is still far
/// below one raw step of a position.
using Seconds = Int<95>;
inline constexpr int kSecondsFractionBits = 64;

constexpr Seconds to_seconds(Fixed time) {
  return shift_up<kSecondsFractionBits - Fixed::kFractionBits>(exact(time));
}

constexpr Fixed to_fixed(const Seconds& time) {
  return {to_int64(shift_down<kSecondsFractionBits - Fixed::kFractionBits>(time))};
}

/// rate × time ÷ 2^Halvings, correctly rounded, for a time that is not negative and a result in
/// range. Every step of every projectile does this, so it is written out in words.
template <int Halvings = 0>
PROJSIM_INLINE constexpr Fixed over(Fixed rate, const Seconds& time) {
  static_assert(Halvings == 0 || Halvings == 1);
  assert(!time.negative() && bit_width(exact(rate) * time) < kSecondsFractionBits + 63);
  const Word sign = sign_mask(static_cast<Word>(rate.raw));
  const Word magnitude = (static_cast<Word>(rate.raw) ^ sign) - sign;
  const WordPair fraction = multiply_words(magnitude, time.words[0]);
  const Word whole = magnitude * time.words[1] + fraction.high;
  const Word rounded = Halvings == 0 ? whole + (fraction.low >> (kWordBits - 1)) : (whole + 1) / 2;
  return {static_cast<std::int64_t>((rounded ^ sign) - sign)};
}

template <int Halvings = 0>
PROJSIM_INLINE constexpr Vec3 over(const Vec3& rate, const Seconds& time) {
  return {over<Halvings>(rate.x, time), over<Halvings>(rate.y, time), over<Halvings>(rate.z, time)};
}

struct Interval {
  Seconds start;
  Seconds end;

  /// The time that is `share` of the way through.
  Seconds at(Unit share) const {
    return narrow<Seconds::kBits>(start +
                                  shift_down<Unit::kFractionBits>((end - start) * exact(share)));
  }

  /// How far through `time` is, held between 0 and 1.
  Unit share_at(const Seconds& time) const {
    if (time >= end) {
      return Unit::one();
    }
    return time <= start ? Unit{} : share_of(time - start, end - start);
  }
};

/// Converts between ticks and seconds.
class Clock {
 public:
  /// `rate` is within the limits for a tick rate.
  explicit Clock(Fixed rate);

  /// Within 2^-64 s of ticks ÷ rate, which must be from 0 to 2^31 s.
  PROJSIM_INLINE Seconds seconds(Tick ticks) const {
    const auto count = static_cast<Word>(ticks.count);
    WordPair time = multiply_words(count, period_.words[0]);
    time.high += count * period_.words[1];
    time.high +=
        words::add_word(time.low, (multiply_words(2 * count, period_rest_).high + 1) / 2, 0);
    return Seconds({time.low, time.high});
  }

  const Seconds& step() const { return step_; }

  /// Rounds a duration up to whole ticks. One within a millionth of a tick of a whole tick is
  /// that tick.
  Tick ticks(const Seconds& duration) const;

 private:
  Fixed rate_;
  Seconds period_;        ///< Rounded down.
  Word period_rest_ = 0;  ///< Its next 64 fraction bits.
  Seconds step_;
};

}  // namespace projsim
