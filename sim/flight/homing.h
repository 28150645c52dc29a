#pragma once

#include <projsim/movement.h>

#include <optional>

#include "sim/flight/segment.h"

namespace projsim {

/// The seconds until something that starts at the origin with `speed` can meet `target`, which
/// keeps its velocity. Nothing if it never can.
std::optional<Fixed> time_to_intercept(const Kinematics& target, Fixed speed);

/// The direction for the next step, or nothing if it gives up. `target` is as seen from the
/// projectile. With the target dead astern, it turns about `up`.
std::optional<Direction> steer(const Homing& homing, const Direction& travel, Fixed speed,
                               const Kinematics& target, const Direction& up, const Seconds& step);

}  // namespace projsim
