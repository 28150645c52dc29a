#pragma once

#include <optional>
#include <vector>

#include "sim/world/world.h"

namespace projsim {

/// Unset for what cannot be penetrated.
std::optional<Fixed> hardness_of(const Body& body, BlockId block, const ProjectileType& type,
                                 const Scenario& scenario);

/// The solids that a projectile crosses for one payment.
struct Crossing {
  std::vector<BodyId> bodies;
  Fixed distance;  ///< From the contact to where its centre leaves the last of them.
  Fixed cost;      ///< Of the projectile's power.
  /// How much farther a sphere goes to be clear of the last block, if it is in voxels.
  Fixed tail{};
};

/// For a projectile whose centre is at `position` when it meets `contact`. Nothing if it could
/// never come out.
std::optional<Crossing> measure_crossing(const ProjectileType& type, const Contact& contact,
                                         const Vec3& position, const Direction& travel,
                                         Fixed from_launch, const World& world,
                                         const QueryTime& query_time, const BodyFilter& may_hit);

}  // namespace projsim
