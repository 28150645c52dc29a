// The work that a scenario lets each step leave out. No result depends on these flags.
#pragma once

#include <projsim/scenario.h>

#include <vector>

namespace projsim {

class FastPaths {
 public:
  struct OfType {
    bool is_plain = false;  ///< A step that hits nothing only integrates the flight.
    bool starts_without_extended_state =
        false;                           ///< A launch gives the projectile no `ExtendedState`.
    bool ends_at_first_contact = false;  ///< The type is plain, and any contact simply ends it.
    bool hits_any_solid = false;         ///< The filter accepts every solid but the owner.
  };

  explicit FastPaths(const Scenario& scenario);

  /// Turns the fast paths off, so that a run can be checked against the general code.
  void disable() {
    types_.assign(types_.size(), {});
    any_sticks = any_sticks_in_projectiles = any_hits_projectiles = true;
    any_voxels = any_numbered = any_poses = true;
  }

  const OfType& operator[](ProjectileTypeId type) const {
    return types_[static_cast<std::size_t>(type)];
  }

  bool any_sticks = false;  ///< Some type can stick in a body or come to rest on one.
  bool any_sticks_in_projectiles = false;
  bool any_hits_projectiles = false;
  bool any_spawns = false;
  bool any_voxels = false;
  bool any_numbered = false;  ///< Some fire command in the timeline gives its shot's number.
  bool any_poses = false;     ///< The timeline has a pose command.

 private:
  std::vector<OfType> types_;
};

}  // namespace projsim
