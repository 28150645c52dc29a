// The number types of the simulator. All arithmetic is integer, and rounds to the nearest value
// with ties away from zero, so negating the inputs negates the result.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace projsim {

/// A Q32.32 number: range ±2^31, resolution 2^-32. Comments call that resolution a raw step.
struct Fixed {
  static constexpr int kFractionBits = 32;

  std::int64_t raw = 0;

  static constexpr Fixed whole(std::int32_t value) {
    return {std::int64_t{value} * (std::int64_t{1} << kFractionBits)};
  }

  friend constexpr auto operator<=>(Fixed, Fixed) = default;
  /// Sums are exact. The result must be in range, as it is for any values within `limits`.
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.raw + b.raw}; }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.raw - b.raw}; }
  friend constexpr Fixed operator-(Fixed a) { return {-a.raw}; }
};

constexpr Fixed abs(Fixed value) { return {value.raw < 0 ? -value.raw : value.raw}; }

/// These three round correctly, and return nothing if the result is out of range or undefined.
std::optional<Fixed> multiply(Fixed a, Fixed b);
std::optional<Fixed> divide(Fixed a, Fixed b);
std::optional<Fixed> sqrt(Fixed value);

/// A Q2.62 number: range ±2, resolution 2^-62. It holds fractions and components of directions.
struct Unit {
  static constexpr int kFractionBits = 62;

  std::int64_t raw = 0;

  static constexpr Unit one() { return {std::int64_t{1} << kFractionBits}; }

  friend constexpr auto operator<=>(Unit, Unit) = default;
  friend constexpr Unit operator+(Unit a, Unit b) { return {a.raw + b.raw}; }
  friend constexpr Unit operator-(Unit a, Unit b) { return {a.raw - b.raw}; }
  friend constexpr Unit operator-(Unit a) { return {-a.raw}; }
};

struct Angle {
  Fixed degrees;

  friend constexpr auto operator<=>(Angle, Angle) = default;
};

/// An instant counted in ticks from the start, or a number of ticks.
struct Tick {
  std::int64_t count = 0;

  friend constexpr auto operator<=>(Tick, Tick) = default;
  friend constexpr Tick operator+(Tick a, Tick b) { return {a.count + b.count}; }
  friend constexpr Tick operator-(Tick a, Tick b) { return {a.count - b.count}; }
};

enum class Axis : std::uint8_t { kX, kY, kZ };
inline constexpr std::array<Axis, 3> kAxes{Axis::kX, Axis::kY, Axis::kZ};

template <class T>
struct Vector {
  T x{};
  T y{};
  T z{};

  constexpr T& operator[](Axis axis) { return axis == Axis::kX ? x : axis == Axis::kY ? y : z; }
  constexpr const T& operator[](Axis axis) const {
    return axis == Axis::kX ? x : axis == Axis::kY ? y : z;
  }

  friend bool operator==(const Vector&, const Vector&) = default;
};

template <class A, class B>
constexpr auto operator+(const Vector<A>& a, const Vector<B>& b) {
  return Vector<decltype(a.x + b.x)>{a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class A, class B>
constexpr auto operator-(const Vector<A>& a, const Vector<B>& b) {
  return Vector<decltype(a.x - b.x)>{a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class T>
constexpr Vector<T> operator-(const Vector<T>& v) {
  return {-v.x, -v.y, -v.z};
}

using Vec3 = Vector<Fixed>;
/// A vector of length one.
using Direction = Vector<Unit>;
/// Rotations about the fixed axes: Z, then X, then Y. 90 degrees about Y turns +Z into +X.
using Euler = Vector<Angle>;

/// Returns the correctly rounded length of a vector whose components are within ±2^30.
Fixed length(const Vec3& v);

/// Returns nothing for the zero vector. Each component is within 2^-60 of the true one.
std::optional<Direction> normalize(const Vec3& v);

/// The ranges within which the simulator's error bounds hold.
namespace limits {
inline constexpr Fixed kCoordinate = Fixed::whole(1'000'000);  ///< On each axis; radii too.
inline constexpr Fixed kSmallestSize{4295};                    ///< 0.000001.
inline constexpr Fixed kSpeed = Fixed::whole(100'000);
inline constexpr Fixed kAcceleration = Fixed::whole(1'000'000);  ///< On each axis.
inline constexpr Fixed kAngle = Fixed::whole(100'000'000);
inline constexpr Fixed kTurnPerTick = Fixed::whole(3600);      ///< Summed over the three axes.
inline constexpr Fixed kPoints = Fixed::whole(1'000'000'000);  ///< Health and damage.
inline constexpr Fixed kSeconds = Fixed::whole(1'000'000'000);
inline constexpr Fixed kPathLength = Fixed::whole(1'000'000'000);
inline constexpr Fixed kLowestTickRate{429'496'730};  ///< 0.1.
inline constexpr Fixed kHighestTickRate = Fixed::whole(1'000'000);
inline constexpr Fixed kRate = Fixed::whole(1'000'000);  ///< Drag, density, hardness, mass.
/// The most contacts of one projectile in one step, or of one hitscan shot.
inline constexpr int kContactsPerStep = 256;
inline constexpr std::size_t kSolidsPerMedium = 32;  ///< The most solids penetrated as one.
inline constexpr Fixed kProjectileSize = Fixed::whole(64);
inline constexpr std::size_t kLifetimeDice = 16;
inline constexpr std::size_t kSpawnDepth = 4;
inline constexpr std::uint32_t kDescendants = 65'535;  ///< The most that one shot may spawn.
/// How long a run with no last tick may go on after its timeline is used up.
inline constexpr Tick kOverrun{10'000'000};
}  // namespace limits

}  // namespace projsim
