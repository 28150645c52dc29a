// The transforms of glTF nodes, in integers, so that every platform gives the same vertices.
#pragma once

#include <projsim/math/int.h>
#include <projsim/numbers.h>

#include <array>
#include <optional>
#include <span>

namespace projsim {

/// An affine transform whose entries have 62 fraction bits. Each function returns nothing if an
/// input is not finite, or a result would be out of range.
class Affine {
 public:
  /// A weight of a blend, on any scale that all of the blend's weights share.
  using Weight = Int<110>;

  struct Weighted {
    const Affine* transform = nullptr;
    Weight weight;
  };

  Affine();

  /// `numbers` are the sixteen entries of a matrix, column by column.
  static std::optional<Affine> from_matrix(std::span<const double> numbers);

  /// Scales, rotates by a quaternion (x, y, z, w) of any length, then translates. An empty part is
  /// skipped.
  static std::optional<Affine> from_parts(std::span<const double> scale,
                                          std::span<const double> rotation,
                                          std::span<const double> translation);

  /// The weighted mean of one or more transforms. Each weight must be above 0.
  static Affine blend(std::span<const Weighted> terms);

  /// The transform that applies `inner` first, and then this one.
  std::optional<Affine> after(const Affine& inner) const;

  bool mirrors() const;

  /// Transforms a point, and rounds only the result.
  std::optional<Vec3> apply(const std::array<double, 3>& point) const;

 private:
  using Entry = Int<94>;
  using Row = std::array<Entry, 4>;

  static std::optional<Entry> to_entry(double value);
  static std::optional<Affine> from_quaternion(std::span<const double> parts);

  std::array<Row, 3> rows_;
};

}  // namespace projsim
