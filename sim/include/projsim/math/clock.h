// Time in seconds with 64 fraction bits, and its conversion to and from ticks.
#pragma once

#include <projsim/math/vector.h>
#include <projsim/numbers.h>

namespace projsim {

/// A time with 64 fraction bits, whose rounding moves even the fastest shot far less than 2^-32.
using Seconds = Int<95>;
inline constexpr int kSecondsFractionBits = 64;

constexpr Seconds to_seconds(Fixed time) {
  return shift_up<kSecondsFractionBits - Fixed::kFractionBits>(exact(time));
}

constexpr Fixed to_fixed(const Seconds& time) {
  return {to_int64(shift_down<kSecondsFractionBits - Fixed::kFractionBits>(time))};
}

/// rate × time ÷ 2^Halvings, correctly rounded. `time` is not negative, and the result is in range.
/// This runs in every step of every projectile, so it works on 64-bit words directly.
template <int Halvings = 0>
PROJSIM_INLINE constexpr Fixed integrate(Fixed rate, const Seconds& time) {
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
PROJSIM_INLINE constexpr Vec3 integrate(const Vec3& rate, const Seconds& time) {
  return {integrate<Halvings>(rate.x, time), integrate<Halvings>(rate.y, time),
          integrate<Halvings>(rate.z, time)};
}

struct Interval {
  Seconds start;
  Seconds end;

  /// Returns the time that is `fraction` of the way through the interval.
  Seconds at(Unit fraction) const {
    if (fraction == Unit::one()) {
      return end;
    }
    return narrow<Seconds::kBits>(start +
                                  shift_down<Unit::kFractionBits>((end - start) * exact(fraction)));
  }

  /// Returns how far through the interval `time` is, clamped to between 0 and 1.
  Unit share_at(const Seconds& time) const {
    if (time >= end) {
      return Unit::one();
    }
    return time <= start ? Unit{} : fraction_of(time - start, end - start);
  }
};

/// Converts between ticks and seconds.
class Clock {
 public:
  /// `rate` is within the limits for a tick rate.
  explicit Clock(Fixed rate);

  /// Returns ticks ÷ rate to within 2^-64 s. The result must be from 0 to 2^31 s.
  PROJSIM_INLINE Seconds seconds(Tick ticks) const {
    const auto count = static_cast<Word>(ticks.count);
    WordPair time = multiply_words(count, period_.words[0]);
    time.high += count * period_.words[1];
    time.high +=
        words::add_word(time.low, (multiply_words(2 * count, period_rest_).high + 1) / 2, 0);
    return Seconds({time.low, time.high});
  }

  /// The length of one tick.
  const Seconds& step() const { return step_; }

  /// Rounds a duration up to whole ticks, but ignores an excess of up to a millionth of a tick.
  Tick ticks(const Seconds& duration) const;

 private:
  Fixed rate_;
  Seconds period_;        ///< 1 ÷ rate, rounded down.
  Word period_rest_ = 0;  ///< The next 64 fraction bits of `period_`.
  Seconds step_;
};

}  // namespace projsim
