#include <projsim/math/vector.h>
#include <projsim/numbers.h>

namespace projsim {
namespace {

/// The raw value, at a budget that holds the most negative one too.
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

Fixed length(const Vec3& v) {
  return {to_int64(square_root(narrow<126>(length_squared(exact(v)))))};
}

std::optional<Direction> normalize(const Vec3& v) {
  return v == Vec3{} ? std::nullopt : std::optional(direction_of(each(v, any_raw)));
}

}  // namespace projsim
