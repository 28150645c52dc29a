// Finds the value of a field at which a column of a sweep reaches a goal, for --solve and --for.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace projsim {

class Solver {
 public:
  /// One value of the field, and how its outcome compares with the goal.
  struct Solution {
    std::string value;
    /// "met", or "under" and "over" for the two values around a jump, or "nearest" if no value in
    /// the range reaches the goal.
    std::string verdict;
  };

  /// Returns the column for one value of the field. No result, such as no kill, is infinity.
  using Measure = std::function<double(const std::string& value)>;

  /// `field` is "PATH=FROM:TO" or "PATH=FROM:TO:STEP", and `goal` is "COLUMN=NUMBER". Throws
  /// `std::runtime_error`.
  Solver(const std::string& field, const std::string& goal);

  const std::string& path() const { return path_; }
  const std::string& column() const { return column_; }
  std::string first_value() const { return value_at(0); }
  std::string last_value() const { return value_at(steps_); }
  /// Returns the evenly spaced values that a search tries first.
  std::vector<std::string> scanned_values() const;

  /// Returns the first value from FROM on that meets the goal to within 0.1%, or else the two
  /// around the first jump past it, or else the nearest value that it tried.
  std::vector<Solution> solve(const Measure& measure) const;

 private:
  std::string value_at(std::int64_t step) const;

  std::string path_;
  std::string column_;
  double goal_ = 0;
  double from_ = 0;
  double step_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace projsim
