#pragma once

#include <projsim/scenario.h>

#include "sim/projectiles/stride.h"
#include "sim/world/world.h"

namespace projsim {

/// Where a shot fired at `time` starts, and how fast.
inline Kinematics muzzle(const FireCommand& fire, const Launcher& launcher, const World& world,
                         const Seconds& time) {
  const Pose frame = launcher.owner ? world.pose_of(*launcher.owner, time) : Pose{};
  const Direction direction =
      fire.direction ? *fire.direction : frame.rotation.apply(launcher.direction);
  return {fire.position ? *fire.position : frame.to_parent(launcher.position),
          direction * fire.speed};
}

}  // namespace projsim
