#pragma once

#include <projsim/math/vector.h>
#include <projsim/numbers.h>

namespace projsim {

constexpr Vec3 degrees_of(const Euler& angles) {
  return {angles.x.degrees, angles.y.degrees, angles.z.degrees};
}

/// A rotation matrix in Q2.62. Each entry is within 2^-58 of the true one, so a turned point is
/// within one raw step of the true one anywhere in range. Quarter turns are exact.
class Rotation {
 public:
  Rotation() = default;
  explicit Rotation(const Euler& angles);

  template <class T>
  Vector<T> apply(const Vector<T>& v) const {
    return turns_ ? Vector<T>{row_times(rows_.x, v), row_times(rows_.y, v), row_times(rows_.z, v)}
                  : v;
  }

  Vec3 undo(const Vec3& v) const {
    return turns_ ? Vec3{row_times(column(Axis::kX), v), row_times(column(Axis::kY), v),
                         row_times(column(Axis::kZ), v)}
                  : v;
  }

  const Direction& row(Axis axis) const { return rows_[axis]; }

 private:
  Direction column(Axis axis) const { return {rows_.x[axis], rows_.y[axis], rows_.z[axis]}; }

  template <class T>
  PROJSIM_INLINE static T row_times(const Direction& row, const Vector<T>& v) {
    return {to_int64(shift_down<Unit::kFractionBits>(narrow<126>(dot(exact(row), exact(v)))))};
  }

  Vector<Direction> rows_{{.x = Unit::one()}, {.y = Unit::one()}, {.z = Unit::one()}};
  bool turns_ = false;
};

/// Where a frame stands in its parent.
struct Pose {
  Vec3 position;
  Rotation rotation;

  Vec3 to_parent(const Vec3& local) const { return position + rotation.apply(local); }
  Vec3 to_local(const Vec3& parent) const { return rotation.undo(parent - position); }
};

}  // namespace projsim
