// Scenarios that show the faults of tests/faults, each at a place that follows from the fault
// alone.
#pragma once

#include <string>

namespace projsim::test {

/// The speed is 2^-N at tick N, so it is one raw step at tick 32. FAULT=rounding drops that step.
inline const std::string kHalving = R"(
projectiles { name: "ball" speed: 1 lifetime: 1
              movement { flying { step_order: [MOVE, DRAG] keep_per_tick: 0.5 } } }
launchers { name: "sling" projectile: "ball" }
timeline { fire { launcher: "sling" } }
)";

/// Level shots at a height of 1.5, two in each of ticks 20 to 25. FAULT=drift flips the lowest bit
/// of that height for bow@23.2, in tick 37 alone. They land 41 ticks after they are fired.
inline const std::string kVolleys = R"(world {
  solids { name: "wall" shape { box { size { x: 9 y: 9 z: 1 } } } position { z: 41 } }
}
projectiles { name: "arrow" speed: 60 }
launchers { name: "bow" projectile: "arrow" position { y: 1.5 } }
timeline { tick: 20 times: 6 fire { launcher: "bow" } }
timeline { tick: 20 times: 6 fire { launcher: "bow" } }
)";

/// How a report on that drift ends.
inline std::string drift_report(const std::string& sound, const std::string& faulty) {
  return "first divergence at tick 37 (0.617 s): projectile bow@23.2, position.y\n  " + sound +
         "  1.5           0x0000000180000000\n  " + faulty + "  1.5000000002  0x0000000180000001\n";
}

}  // namespace projsim::test
