// Expands the --set options of `projsim sweep` into every combination of their values.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace projsim {

class Grid {
 public:
  static constexpr std::size_t kMaxCombinations = 1'000'000;

  /// Each axis is "PATH=FROM:TO:STEP", or "PATH=A,B,C". Throws `std::runtime_error`.
  explicit Grid(const std::vector<std::string>& axes);

  std::size_t size() const { return size_; }
  /// Returns the path and value of each axis in one combination. The last axis changes fastest.
  std::vector<std::pair<std::string, std::string>> point(std::size_t index) const;

 private:
  std::vector<std::pair<std::string, std::vector<std::string>>> axes_;
  std::size_t size_ = 1;
};

}  // namespace projsim
