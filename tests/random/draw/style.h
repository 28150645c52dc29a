#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <string_view>

#include "tests/random/draw/decimal.h"
#include "tests/support/random.h"

namespace projsim::test {

using Triple = std::array<Decimal, 3>;

/// What holds throughout one scenario. With only a few features in each, every feature is met
/// without those that would hide it (Groce and others, "Swarm Testing", 2012).
struct Style {
  /// Each is a set of features that need one another, or that change what can be checked.
  std::set<std::string_view> themes;
  std::uint64_t key = 0;             ///< Picks the other features.
  std::uint64_t percent_in_use = 0;  ///< Of those.
  // Lengths and rates are scaled by these powers of ten, so that things still meet.
  int length_power = 0;
  int rate_power = 0;
  Triple origin;

  /// Throws `std::logic_error` if there is no such theme.
  bool has(std::string_view theme) const;
  bool uses(std::string_view feature) const;
};

Style draw_style(Random& random);

}  // namespace projsim::test
