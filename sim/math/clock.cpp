#include "sim/math/clock.h"

namespace projsim {

Clock::Clock(Fixed rate)
    : rate_(rate),
      period_(narrow<100>(
          divide(shift_up<kSecondsFractionBits + kExtraBits + Fixed::kFractionBits>(Int<1>(1)),
                 exact(rate)))),
      step_(seconds(Tick{1})) {}

Tick Clock::ticks(const Seconds& duration) const {
  const auto one_tick = shift_up<kSecondsFractionBits + Fixed::kFractionBits>(Int<1>(1));
  const auto forgiven = divide(one_tick, Int<20>(1'000'000));
  return {to_int64(divide_down(duration * exact(rate_) + one_tick - forgiven, one_tick))};
}

}  // namespace projsim
