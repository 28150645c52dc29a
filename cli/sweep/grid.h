// Expands the --set options of `projsim sweep` into every combination of their values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace projsim {

/// The path and the value of each field that is set.
using Assignments = std::vector<std::pair<std::string, std::string>>;

/// Returns the fewest decimal places that write `number` exactly, up to 12.
int decimal_places(double number);
/// Writes `number` rounded to `places`, without zeros at the end.
std::string to_decimal(double number, int places);

class Grid {
 public:
  static constexpr std::size_t kMaxCombinations = 1'000'000;

  /// Returns the values that one value of a list stands for.
  using Expand = std::function<std::vector<std::string>(const std::string&)>;

  /// Each axis is "PATH=FROM:TO:STEP", or "PATH=A,B,C". Throws `std::runtime_error`.
  explicit Grid(const std::vector<std::string>& axes, const Expand& expand = {});

  std::size_t size() const { return size_; }
  /// Returns the path and value of each axis in one combination. The last axis changes fastest.
  Assignments point(std::size_t index) const;
  /// Returns the paths of the axes along which `outcomes` never changes, though they have several
  /// values. `outcomes` has one number for each combination.
  std::vector<std::string> idle_axes(const std::vector<std::uint64_t>& outcomes) const;

 private:
  std::vector<std::pair<std::string, std::vector<std::string>>> axes_;
  std::size_t size_ = 1;
};

}  // namespace projsim
