// The simulator's only source of random numbers.
#pragma once

#include <projsim/math/algebra.h>
#include <projsim/numbers.h>

#include <cstdint>
#include <string_view>

namespace projsim {

/// Random numbers that depend only on a seed, a key (a projectile or an item) and a purpose. The
/// generator is SplitMix64 (Steele, Lea and Flood, 2014), started from a mix of the three.
class RandomStream {
 public:
  RandomStream(std::uint64_t seed, std::uint64_t key, std::string_view purpose) {
    mix(seed);
    mix(key);
    about(purpose);
  }

  /// Mixes `subject` into the stream, so that each target or tick gets independent draws.
  RandomStream& about(std::string_view subject) {
    for (const char c : subject) {
      mix(static_cast<unsigned char>(c));
    }
    return about(Tick{static_cast<std::int64_t>(subject.size())});
  }
  RandomStream& about(Tick tick) {
    mix(static_cast<std::uint64_t>(tick.count));
    return *this;
  }

  /// Returns a uniform fraction that is at least 0 and less than 1.
  Unit share() { return {static_cast<std::int64_t>(next() >> (64 - Unit::kFractionBits))}; }

  bool chance(Unit odds) { return share() < odds; }
  Fixed between(Fixed low, Fixed high) { return low + (high - low) * share(); }
  /// Returns a uniform tick from `low` to `high` inclusive.
  Tick between(Tick low, Tick high) {
    const auto choices = static_cast<std::uint64_t>((high - low).count) + 1;
    return low + Tick{static_cast<std::int64_t>(next() % choices)};
  }

  /// Returns a value from -1 to 1, with a triangular distribution that peaks at 0.
  Unit triangular() {
    const Unit first = share();
    return first - share();
  }

  /// Returns a uniform index below `count`.
  std::size_t pick(std::size_t count) { return static_cast<std::size_t>(next() % count); }

  /// Returns a direction that is uniform over a cone, whose half-angle is up to 180 degrees.
  Direction within(const Frame& axis, Angle half_angle) {
    // By Archimedes' hat-box theorem, the cosine of the angle from the axis is uniform. 1 - cosine
    // can reach 2, which a `Unit` cannot hold, so it is computed in halves.
    const Unit half_drop = (kHalf - sin_cos(half_angle).cos * kHalf) * share();
    const Unit cos = Unit::one() - half_drop - half_drop;
    const Unit sin{to_int64(square_root(square(exact(Unit::one())) - square(exact(cos))))};
    const SinCos around = sin_cos({Fixed::whole(360) * share()});
    return axis.apply(Direction{sin * around.cos, sin * around.sin, cos});
  }

 private:
  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9e37'79b9'7f4a'7c15;
    z = (z ^ (z >> 30)) * 0xbf58'476d'1ce4'e5b9;
    z = (z ^ (z >> 27)) * 0x94d0'49bb'1331'11eb;
    return z ^ (z >> 31);
  }

  void mix(std::uint64_t word) {
    state_ ^= word;
    state_ = next();
  }

  std::uint64_t state_ = 0;
};

}  // namespace projsim
