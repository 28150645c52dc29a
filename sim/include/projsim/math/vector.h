// Exact vector algebra on `Int`, and conversions between it and the rounded public types.
#pragma once

#include <projsim/math/int.h>
#include <projsim/numbers.h>

#include <algorithm>

namespace projsim {

template <int Bits>
using IntVector = Vector<Int<Bits>>;

/// The raw value of a coordinate in any frame. Its magnitude is below 2^23, or 8,388,608 units: a
/// point in range is within 5,400,000 of a rotated hitbox at the far corner of the range.
using Coordinate = Int<55>;
using Point = Vector<Coordinate>;

/// Returns the vector of `function` applied to each component.
template <class T, class Function>
PROJSIM_INLINE constexpr auto each(const Vector<T>& v, Function function) {
  return Vector<decltype(function(v.x))>{function(v.x), function(v.y), function(v.z)};
}

/// Returns the raw value as an exact integer.
PROJSIM_INLINE constexpr Int<63> exact(Fixed value) { return Int<63>(value.raw); }
PROJSIM_INLINE constexpr Int<63> exact(Unit value) { return Int<63>(value.raw); }

template <class T>
PROJSIM_INLINE constexpr IntVector<63> exact(const Vector<T>& v) {
  return {exact(v.x), exact(v.y), exact(v.z)};
}

/// Returns the raw value of a coordinate, with a smaller bit budget than `exact` gives it.
PROJSIM_INLINE constexpr Coordinate coordinate(Fixed value) { return Coordinate(value.raw); }

PROJSIM_INLINE constexpr Point point(const Vec3& v) {
  return {coordinate(v.x), coordinate(v.y), coordinate(v.z)};
}

template <int A, int B>
PROJSIM_INLINE constexpr auto dot(const IntVector<A>& a, const IntVector<B>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <int A, int B>
PROJSIM_INLINE constexpr IntVector<A + B + 1> cross(const IntVector<A>& a, const IntVector<B>& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <int A, int B>
PROJSIM_INLINE constexpr IntVector<A + B> operator*(const IntVector<A>& v, const Int<B>& factor) {
  return {v.x * factor, v.y * factor, v.z * factor};
}

template <int A>
PROJSIM_INLINE constexpr auto length_squared(const IntVector<A>& v) {
  return dot(v, v);
}

/// The sum of the components' magnitudes. It is from 1 to √3 times the length, and needs no root.
template <int A>
PROJSIM_INLINE constexpr auto taxicab_length(const IntVector<A>& v) {
  return abs(v.x) + abs(v.y) + abs(v.z);
}

template <int A>
constexpr bool is_zero(const IntVector<A>& v) {
  return v.x.zero() && v.y.zero() && v.z.zero();
}

/// The number of bits in the largest component.
template <int A>
constexpr int bit_width(const IntVector<A>& v) {
  return std::max({bit_width(v.x), bit_width(v.y), bit_width(v.z)});
}

/// Returns the direction of `v`, which is not zero. Each component is within 2^-60 of the true one.
template <int A>
PROJSIM_FLATTEN Direction direction_of(const IntVector<A>& v) {
  assert(!is_zero(v));
  // Scale the largest component to 62 bits, so that the length has 62 significant bits too.
  const int excess = bit_width(v) - Unit::kFractionBits;
  const IntVector<63> scaled = each(v, [&](const Int<A>& part) {
    return excess > 0 ? narrow<63>(shift_down(part, excess))
                      : Int<63>(to_int64(part) * (std::int64_t{1} << -excess));
  });
  const auto length = narrow<63>(square_root(narrow<126>(length_squared(scaled))));
  return each(scaled, [&](const Int<63>& part) {
    return Unit{to_int64(divide(shift_up<Unit::kFractionBits>(part), length))};
  });
}

inline constexpr Unit kHalf{Unit::one().raw / 2};

/// value × factor, correctly rounded.
PROJSIM_INLINE constexpr Fixed operator*(Fixed value, Unit factor) {
  return {to_int64(shift_down<Unit::kFractionBits>(exact(value) * exact(factor)))};
}

PROJSIM_INLINE constexpr Unit operator*(Unit a, Unit b) { return {(Fixed{a.raw} * b).raw}; }

PROJSIM_INLINE constexpr Vec3 operator*(const Vec3& v, Unit factor) {
  return {v.x * factor, v.y * factor, v.z * factor};
}

PROJSIM_INLINE constexpr Vec3 operator*(const Direction& direction, Fixed length) {
  return {length * direction.x, length * direction.y, length * direction.z};
}

/// part ÷ whole, correctly rounded. The result must be below 2.
template <int A, int B>
PROJSIM_FLATTEN Unit fraction_of(const Int<A>& part, const Int<B>& whole) {
  return {to_int64(divide(shift_up<Unit::kFractionBits>(part), whole))};
}

/// Interpolates linearly. The result is exact at both ends, and correctly rounded between them.
PROJSIM_INLINE constexpr Vec3 lerp(const Vec3& from, const Vec3& to, Unit fraction) {
  return from + (to - from) * fraction;
}

/// The largest magnitude among the components.
PROJSIM_INLINE constexpr Fixed max_abs_component(const Vec3& v) {
  return {std::max(std::max(abs(v.x).raw, abs(v.y).raw), abs(v.z).raw)};
}

constexpr Axis next_axis(Axis axis) {
  return axis == Axis::kX ? Axis::kY : axis == Axis::kY ? Axis::kZ : Axis::kX;
}

}  // namespace projsim
