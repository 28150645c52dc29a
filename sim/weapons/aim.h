// Finds the direction in which to fire so that a projectile reaches a target.
#pragma once

#include <projsim/math/clock.h>
#include <projsim/simulation.h>

#include <functional>

namespace projsim {

struct AimProblem {
  const ProjectileType& type;
  Fixed speed;
  Vec3 muzzle;
  /// Returns the target's position at a time after the launch.
  std::function<Vec3(const Seconds&)> target;
  bool high_arc = false;
  Vec3 inherited_velocity{};  ///< Added to the projectile's own velocity.
  /// This is set only for a target that stands still within each step. It returns whether a
  /// straight move hits the target in that step of the flight, counting from 1.
  std::function<bool(const Vec3& from, const Vec3& to, Tick step)> meets_frozen_target{};
};

struct AimedShot {
  Direction direction;
  Fixed seconds;
  Fixed miss;                ///< Zero if the target is in reach.
  bool is_only_arc = false;  ///< The high arc was asked for, and only one arc was found.
};

/// Solves for the straight steps that the projectile really takes through the world's air, within
/// its lifetime and distance. Obstacles and volumes of water and wind are ignored. The trial
/// flights take their steps from `steps_left`, and throw `Overspend` if it runs out.
AimedShot solve_aim(const AimProblem& problem, const Scenario& scenario, const Clock& clock,
                    std::uint64_t& steps_left);

}  // namespace projsim
