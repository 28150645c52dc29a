#pragma once

#include <cstdint>
#include <random>
#include <utility>

#include "tests/support/real.h"

namespace projsim::test {

/// Seeded, and the same with every standard library, whose own distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::uint64_t below(std::uint64_t count) { return bits() % count; }

  /// Of either sign and up to `most_bits` bits, with every width as likely as the next.
  std::int64_t integer(unsigned most_bits) {
    const std::uint64_t width = below(most_bits) + 1;
    const auto magnitude = static_cast<std::int64_t>(bits() >> (64 - width));
    return below(2) == 0 ? magnitude : -magnitude;
  }

  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(bits() >> 11), -53);
  }

  /// With every order of magnitude as likely as the next.
  double scale(double low, double high) { return low * std::pow(high / low, between(0, 1)); }

  Real3 in_cube(double half) {
    return {between(-half, half), between(-half, half), between(-half, half)};
  }
  Real3 direction() { return unit(in_cube(1)); }

  void shuffle(auto& list) {
    for (std::size_t i = list.size(); i > 1; --i) {
      std::swap(list[i - 1], list[static_cast<std::size_t>(below(i))]);
    }
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace projsim::test
