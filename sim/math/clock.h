#pragma once

#include <projsim/numbers.h>

#include "sim/math/vector.h"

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

/// rate × time ÷ 2^Halvings, correctly rounded.
template <int Halvings = 0>
PROJSIM_INLINE constexpr Fixed over(Fixed rate, const Seconds& time) {
  return {to_int64(shift_down<kSecondsFractionBits + Halvings>(exact(rate) * time))};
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

  /// Within 2^-63 s of ticks ÷ rate for the first 2^33 ticks. The result must be below 2^31 s.
  PROJSIM_INLINE Seconds seconds(Tick ticks) const {
    return narrow<Seconds::kBits>(shift_down<kExtraBits>(Int<53>(ticks.count) * period_));
  }

  const Seconds& step() const { return step_; }

  /// Rounds a duration up to whole ticks. One within a millionth of a tick of a whole tick is
  /// that tick.
  Tick ticks(const Seconds& duration) const;

 private:
  static constexpr int kExtraBits = 32;

  Fixed rate_;
  Int<100> period_;  ///< Has `kExtraBits` more fraction bits than `Seconds`.
  Seconds step_;
};

}  // namespace projsim
