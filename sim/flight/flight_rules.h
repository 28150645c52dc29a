// What each type of projectile lets the pipeline leave out. No result depends on these rules.
#pragma once

#include <vector>

#include "sim/flight/projectiles.h"
#include "sim/world/world.h"

namespace projsim {

class FlightRules {
 public:
  /// `world` must outlast this.
  explicit FlightRules(const World& world);

  /// Has every projectile resolved in every tick, so that a run can be checked against that.
  void disable() { types_.assign(types_.size(), {}); }

  /// Returns the set for a projectile that has just been launched, or has just been resolved.
  FlightSet set_at_launch(const Shot& shot, const Flight& flight, const ExtendedState& state) const;
  FlightSet set_after_step(const Shot& shot, const Flight& flight,
                           const ExtendedState& state) const;

  /// Returns how far from its path a projectile of this type can touch a body or water.
  Fixed reach_of(const ProjectileType& type) const {
    // The cube that touches water lies within twice its edge of the position, at any orientation.
    return World::reach_of(type.radius, type.actor_margin) +
           (world_.has_media() ? type.size + type.size : Fixed{});
  }

  bool any_sticks_in_projectiles = false;
  bool any_hits_projectiles = false;
  bool any_spawns = false;

 private:
  struct OfType {
    bool can_coast = false;  ///< A step in flight that meets nothing only integrates.
    bool can_sleep = false;  ///< A step on a still body changes nothing.
    bool suits_cohort = false;
  };

  const World& world_;
  std::vector<OfType> types_;
};

}  // namespace projsim
