#pragma once

#include <projsim/math/int.h>
#include <projsim/numbers.h>

#include <array>
#include <optional>
#include <span>

namespace projsim {

/// A node's transform, in integers with 62 fraction bits. Whatever would be out of range, or is
/// not finite, gives nothing.
class Affine {
 public:
  /// A weight of a blend, on any scale that all of the blend's weights share.
  using Weight = Int<110>;

  struct Weighted {
    const Affine* transform = nullptr;
    Weight weight;
  };

  Affine();

  /// Sixteen numbers, column by column.
  static std::optional<Affine> from_matrix(std::span<const double> numbers);

  /// Scales, turns by a quaternion (x, y, z, w) of any length, then moves. An empty part does
  /// nothing.
  static std::optional<Affine> from_parts(std::span<const double> scale,
                                          std::span<const double> rotation,
                                          std::span<const double> translation);

  /// The weighted mean of one or more transforms. Each weight must be above 0.
  static Affine blend(std::span<const Weighted> terms);

  /// First `inner`, then this.
  std::optional<Affine> after(const Affine& inner) const;

  bool mirrors() const;

  /// Rounds once, at the end.
  std::optional<Vec3> apply(const std::array<double, 3>& point) const;

 private:
  using Entry = Int<94>;
  using Row = std::array<Entry, 4>;

  static std::optional<Entry> to_entry(double value);
  static std::optional<Affine> from_quaternion(std::span<const double> parts);

  std::array<Row, 3> rows_;
};

}  // namespace projsim
