// Catch2, version 2 or 3.
#pragma once

#if PROJSIM_CATCH_MAJOR >= 3
#include <catch2/catch_all.hpp>
using Catch::Approx;
#else
#include <catch2/catch.hpp>
#endif

#include <string>
#include <string_view>

namespace projsim::test {

/// Matches text that has `part` in it.
inline auto has(std::string_view part) {
#if PROJSIM_CATCH_MAJOR >= 3
  return Catch::Matchers::ContainsSubstring(std::string(part));
#else
  return Catch::Matchers::Contains(std::string(part));
#endif
}

inline Approx near(double value, double tolerance = 1e-7) {
  return Approx(value).epsilon(0).margin(tolerance);
}

}  // namespace projsim::test
