// Where a shot starts, and which way it goes.
#pragma once

#include <projsim/math/algebra.h>

#include "sim/weapons/aim.h"
#include "sim/world/world.h"

namespace projsim {

struct Muzzle {
  Vec3 position;
  Frame frame;    ///< Before any aim. Its `up` is set only if the shot has a use for it.
  Vec3 carry{};   ///< The velocity that it inherits.
  Vec3 barrel{};  ///< The part of its position that turns with its aim.
  Vec3 breech{};  ///< Where its barrel starts.
};

/// Its breech is never on the far side of a solid from the launcher's owner.
Muzzle muzzle_of(const FireCommand& fire, World& world, const Seconds& time);

/// The same, once it is aimed along `direction`.
Muzzle aimed_along(const Muzzle& muzzle, const Direction& direction, const Launcher& launcher,
                   const Direction& up);

/// Where the shot starts: the muzzle's position, or short of a solid that its barrel pokes through.
Vec3 barrel_end(const Muzzle& muzzle, const FireCommand& fire, World& world, const Seconds& time);

/// For a command that aims at a point or a body, fired from `muzzle` at `time`. See `solve_aim`.
AimedShot aim_from(const Muzzle& muzzle, const FireCommand& fire, World& world, const Clock& clock,
                   const Seconds& time, std::uint64_t& steps_left);

/// `to`; or, if a solid that would stop such a shot is on the way there, just short of that.
Vec3 short_of_walls(const ProjectileType& type, World& world, const QueryTime& query_time,
                    const Vec3& from, const Vec3& to);

}  // namespace projsim
