#pragma once

#include <projsim/math/clock.h>
#include <projsim/simulation.h>

#include <functional>

namespace projsim {

struct Aiming {
  const ProjectileType& type;
  Fixed speed;
  Vec3 muzzle;
  /// Where the target is, this long after the launch.
  std::function<Vec3(const Seconds&)> target;
  bool high_arc = false;
  Vec3 carry{};  ///< A velocity that it has on top of its own.
  /// Set only for a target that stands still within each step. It says whether a straight move
  /// meets the target as it stands in that step of the flight, counting from 1.
  std::function<bool(const Vec3& from, const Vec3& to, Tick step)> meets_frozen_target{};
};

struct AimedShot {
  Direction direction;
  Fixed seconds;
  Fixed miss;  ///< Zero if it is in reach.
};

/// For the straight steps that the projectile really takes through the world's air, within its
/// lifetime and distance. It knows nothing of what is in the way, nor of water and wind volumes.
/// It takes the steps of its trials from `steps_left`, and throws `Overspend` if they are too few.
AimedShot solve_aim(const Aiming& aiming, const Scenario& scenario, const Clock& clock,
                    std::uint64_t& steps_left);

}  // namespace projsim
