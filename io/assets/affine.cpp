#include "io/assets/affine.h"

#include <projsim/math/vector.h>

#include "io/message/numbers.h"

namespace projsim {
namespace {

constexpr int kBits = Unit::kFractionBits;
constexpr Int<63> kOne(Unit::one().raw);

/// The product of a row and a column, which has twice the fraction bits.
auto row_times(const auto& row, const auto& x, const auto& y, const auto& z, const auto& w) {
  return row[0] * x + row[1] * y + row[2] * z + row[3] * w;
}

}  // namespace

Affine::Affine() {
  for (std::size_t i = 0; i < 3; ++i) {
    rows_[i][i] = kOne;
  }
}

std::optional<Affine::Entry> Affine::to_entry(double value) {
  constexpr Fixed kLargest = Fixed::whole(2'000'000'000);
  return is_within(value, kLargest) ? std::optional(to_integer<Entry::kBits>(value, kBits))
                                    : std::nullopt;
}

std::optional<Affine> Affine::from_matrix(std::span<const double> numbers) {
  if (numbers.size() != 16 || numbers[3] != 0 || numbers[7] != 0 || numbers[11] != 0 ||
      numbers[15] != 1) {
    return std::nullopt;
  }
  Affine result;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      const std::optional<Entry> entry = to_entry(numbers[4 * column + row]);
      if (!entry) {
        return std::nullopt;
      }
      result.rows_[row][column] = *entry;
    }
  }
  return result;
}

// Dividing by the squared length makes a quarter turn exact, though 0.7071068 is not √½.
std::optional<Affine> Affine::from_quaternion(std::span<const double> parts) {
  std::array<Entry, 4> q;
  for (std::size_t i = 0; i < q.size(); ++i) {
    const std::optional<Entry> entry = parts.size() == q.size() ? to_entry(parts[i]) : std::nullopt;
    if (!entry) {
      return std::nullopt;
    }
    q[i] = *entry;
  }
  const auto norm = square(q[0]) + square(q[1]) + square(q[2]) + square(q[3]);
  if (norm.zero()) {
    return std::nullopt;
  }
  const auto twice = [&](const auto& value) {
    return narrow<Entry::kBits>(divide(shift_up<kBits + 1>(value), norm));
  };
  Affine result;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    result.rows_[i][i] = narrow<Entry::kBits>(kOne - twice(square(q[j]) + square(q[k])));
    result.rows_[i][j] = twice(q[i] * q[j] - q[k] * q[3]);
    result.rows_[j][i] = twice(q[i] * q[j] + q[k] * q[3]);
  }
  return result;
}

std::optional<Affine> Affine::from_parts(std::span<const double> scale,
                                         std::span<const double> rotation,
                                         std::span<const double> translation) {
  if ((!scale.empty() && scale.size() != 3) || (!translation.empty() && translation.size() != 3)) {
    return std::nullopt;
  }
  Affine scaled;
  std::optional<Affine> placed = rotation.empty() ? Affine() : from_quaternion(rotation);
  for (std::size_t i = 0; i < 3; ++i) {
    const std::optional<Entry> factor = to_entry(scale.empty() ? 1 : scale[i]);
    const std::optional<Entry> offset = to_entry(translation.empty() ? 0 : translation[i]);
    if (!placed || !factor || !offset) {
      return std::nullopt;
    }
    scaled.rows_[i][i] = *factor;
    placed->rows_[i][3] = *offset;
  }
  return placed ? placed->after(scaled) : std::nullopt;
}

Affine Affine::blend(std::span<const Weighted> terms) {
  if (terms.size() == 1) {
    return *terms.front().transform;
  }
  using Total = Int<Weight::kBits + 32>;  // No file can hold 2^32 terms.
  using Sum = Int<Total::kBits + Entry::kBits>;
  Total total;
  for (const Weighted& term : terms) {
    total = narrow<Total::kBits>(total + term.weight);
  }
  Affine result;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      Sum sum;
      for (const auto& [transform, weight] : terms) {
        sum = narrow<Sum::kBits>(sum + transform->rows_[row][column] * weight);
      }
      result.rows_[row][column] = narrow<Entry::kBits>(divide(sum, total));
    }
  }
  return result;
}

std::optional<Affine> Affine::after(const Affine& inner) const {
  Affine result;
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      const auto entry =
          shift_down<kBits>(row_times(rows_[row], inner.rows_[0][column], inner.rows_[1][column],
                                      inner.rows_[2][column], column == 3 ? kOne : Int<63>()));
      if (bit_width(entry) > Entry::kBits) {
        return std::nullopt;
      }
      result.rows_[row][column] = narrow<Entry::kBits>(entry);
    }
  }
  return result;
}

bool Affine::mirrors() const {
  const auto row = [&](std::size_t i) {
    return Vector<Entry>{rows_[i][0], rows_[i][1], rows_[i][2]};
  };
  return dot(cross(row(0), row(1)), row(2)).negative();
}

std::optional<Vec3> Affine::apply(const std::array<double, 3>& point) const {
  const std::optional<Entry> x = to_entry(point[0]);
  const std::optional<Entry> y = to_entry(point[1]);
  const std::optional<Entry> z = to_entry(point[2]);
  if (!x || !y || !z) {
    return std::nullopt;
  }
  Vec3 result;
  for (const Axis axis : kAxes) {
    const auto raw = shift_down<2 * kBits - Fixed::kFractionBits>(
        row_times(rows_[static_cast<std::size_t>(axis)], *x, *y, *z, kOne));
    if (abs(raw) > exact(limits::kCoordinate)) {
      return std::nullopt;
    }
    result[axis] = {to_int64(raw)};
  }
  return result;
}

}  // namespace projsim
