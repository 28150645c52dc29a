#include <projsim/math/clock.h>

namespace projsim {

Clock::Clock(Fixed rate) : rate_(rate) {
  constexpr int kBits = kSecondsFractionBits + kWordBits + Fixed::kFractionBits;
  const auto period = divide(shift_up<kBits>(Int<1>(1)), exact(rate)).words;
  period_rest_ = period[0];
  period_ = Seconds({period[1], period[2]});
  step_ = seconds(Tick{1});
}

Tick Clock::ticks(const Seconds& duration) const {
  const auto one_tick = shift_up<kSecondsFractionBits + Fixed::kFractionBits>(Int<1>(1));
  const auto forgiven = divide(one_tick, Int<20>(1'000'000));
  return {to_int64(divide_down(duration * exact(rate_) + one_tick - forgiven, one_tick))};
}

}  // namespace projsim
