#include <projsim/math/rotation.h>
#include <projsim/math/trigonometry.h>

namespace projsim {

// The product Ry × Rx × Rz, written out.
Rotation::Rotation(const Euler& angles) : turns_(angles != Euler{}) {
  if (!turns_) {
    return;
  }
  const auto [sx, cx] = sin_cos(angles.x);
  const auto [sy, cy] = sin_cos(angles.y);
  const auto [sz, cz] = sin_cos(angles.z);
  rows_.x = {cy * cz + sy * sx * sz, sy * sx * cz - cy * sz, sy * cx};
  rows_.y = {cx * sz, cx * cz, -sx};
  rows_.z = {cy * sx * sz - sy * cz, sy * sz + cy * sx * cz, cy * cx};
}

}  // namespace projsim
