// Draws the path of a body that strafes at random.
#pragma once

#include <projsim/world.h>

namespace projsim {

/// Returns keyframes from `start` on, which end at the body's position, so that they can loop. The
/// body must have a `strafe`. They depend only on the seed, the body's name and `start`.
std::vector<Keyframe> strafing_keyframes(const Body& body, Fixed start, std::uint64_t seed);

}  // namespace projsim
