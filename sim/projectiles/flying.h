#pragma once

#include <projsim/scenario.h>

#include "sim/math/clock.h"
#include "sim/projectiles/projectiles.h"

namespace projsim {

/// Moves `flight` on by one step, to tick `now`.
///
/// True motion is the parabola from the launch: the velocity is rounded once, and so is the mean
/// velocity times the time. Each stage of a step order rounds once.
PROJSIM_INLINE void advance(const Flying& flying, Flight& flight, Tick now, const Clock& clock) {
  if (flying.step_order.empty()) {
    const Seconds age = clock.seconds(now - flight.fired);
    flight.velocity = flight.launch_velocity + over(flying.gravity, age);
    flight.position = flight.origin + over<1>(flight.launch_velocity + flight.velocity, age);
    return;
  }
  for (const Stage stage : flying.step_order) {
    switch (stage) {
      case Stage::kMove:
        flight.position = flight.position + over(flight.velocity, clock.step());
        break;
      case Stage::kAccelerate:
        flight.velocity = flight.velocity + over(flying.gravity, clock.step());
        break;
      case Stage::kDrag:
        flight.velocity = flight.velocity * flying.keep_per_tick;
        break;
    }
  }
}

}  // namespace projsim
