#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace projsim::test {

/// A number in billionths. Doubles would not be drawn alike where a compiler fuses or widens them.
struct Decimal {
  static constexpr std::int64_t kOne = 1'000'000'000;

  std::int64_t billionths = 0;

  static constexpr Decimal whole(std::int64_t count) { return {count * kOne}; }
  /// Such as "-0.25".
  static Decimal parse(std::string_view text);

  std::string text() const;
  double real() const { return static_cast<double>(billionths) / kOne; }
  /// Times ten to the `power`, but no farther from zero than 1,000,000,000.
  Decimal shifted(int power) const;

  friend Decimal operator+(Decimal a, Decimal b) { return {a.billionths + b.billionths}; }
  friend Decimal operator-(Decimal a, Decimal b) { return {a.billionths - b.billionths}; }
};

}  // namespace projsim::test
