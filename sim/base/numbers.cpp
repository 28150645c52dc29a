// The routines of numbers.h and math/clock.h that are not inline.
#include <projsim/math/clock.h>
#include <projsim/math/vector.h>
#include <projsim/numbers.h>

namespace projsim {
namespace {

/// Like `exact`, but with a bit budget that also holds the most negative value.
Int<64> any_raw(Fixed value) { return Int<64>(value.raw); }

template <int Bits>
std::optional<Fixed> if_in_range(const Int<Bits>& raw) {
  return bit_width(raw) < kWordBits ? std::optional(Fixed{to_int64(raw)}) : std::nullopt;
}

}  // namespace

std::optional<Fixed> multiply(Fixed a, Fixed b) {
  return if_in_range(shift_down<Fixed::kFractionBits>(any_raw(a) * any_raw(b)));
}

std::optional<Fixed> divide(Fixed a, Fixed b) {
  if (b == Fixed{}) {
    return std::nullopt;
  }
  return if_in_range(divide(shift_up<Fixed::kFractionBits>(any_raw(a)), any_raw(b)));
}

std::optional<Fixed> sqrt(Fixed value) {
  if (value < Fixed{}) {
    return std::nullopt;
  }
  return Fixed{to_int64(square_root(shift_up<Fixed::kFractionBits>(exact(value))))};
}

PROJSIM_FLATTEN Fixed length(const Vec3& v) {
  return {to_int64(square_root(narrow<126>(length_squared(exact(v)))))};
}

PROJSIM_FLATTEN std::optional<Direction> normalize(const Vec3& v) {
  return v == Vec3{} ? std::nullopt : std::optional(direction_of(each(v, any_raw)));
}

Clock::Clock(Fixed rate) : rate_(rate) {
  constexpr int kBits = kSecondsFractionBits + kWordBits + Fixed::kFractionBits;
  const auto period = divide(shift_up<kBits>(Int<1>(1)), exact(rate)).words;
  period_rest_ = period[0];
  period_ = Seconds({period[1], period[2]});
  step_ = seconds(Tick{1});
}

Tick Clock::ticks(const Seconds& duration) const {
  const auto one_tick = shift_up<kSecondsFractionBits + Fixed::kFractionBits>(Int<1>(1));
  const auto tolerance = divide(one_tick, Int<20>(1'000'000));
  return {to_int64(divide_down(duration * exact(rate_) + one_tick - tolerance, one_tick))};
}

}  // namespace projsim
