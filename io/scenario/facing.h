#pragma once

#include <projsim/math/algebra.h>
#include <projsim/v1/launcher.pb.h>

#include <array>

#include "io/message/numbers.h"

namespace projsim {

struct Bearing {
  std::optional<Direction> direction;
  std::optional<Direction> top;  ///< Only a facing has one.
};

/// From the `direction` or the `facing` of `written`, if it has either.
Bearing build_bearing(const auto& written) {
  if (!written.has_facing()) {
    return {to_direction(written.direction()), std::nullopt};
  }
  const v1::Facing& facing = written.facing();
  const std::array<std::pair<double, double>, v1::Facing::Side_ARRAYSIZE> angles{
      {{facing.yaw(), facing.pitch()}, {0, 0}, {90, 0}, {180, 0}, {-90, 0}, {0, -90}, {0, 90}}};
  const std::size_t side =
      v1::Facing::Side_IsValid(facing.side()) ? static_cast<std::size_t>(facing.side()) : 0;
  const SinCos yaw = sin_cos({to_fixed(angles[side].first)});
  const SinCos pitch = sin_cos({to_fixed(angles[side].second)});
  return {Direction{-yaw.sin * pitch.cos, -pitch.sin, yaw.cos * pitch.cos},
          Direction{-yaw.sin * pitch.sin, pitch.cos, yaw.cos * pitch.sin}};
}

}  // namespace projsim
