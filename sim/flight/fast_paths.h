#pragma once

#include <projsim/scenario.h>

#include <vector>

namespace projsim {

/// The work that a scenario lets the step leave out. No result depends on it.
class FastPaths {
 public:
  struct OfType {
    bool is_plain = false;               ///< A step that meets nothing is no more than `advanced`.
    bool starts_bare = false;            ///< Its launch gives it no course.
    bool ends_at_first_contact = false;  ///< It is plain, and its first contact is simply its end.
    bool hits_any_solid = false;         ///< Its owner apart.
  };

  explicit FastPaths(const Scenario& scenario);

  void give_up() {
    types_.assign(types_.size(), {});
    any_sticks = any_sticks_in_projectiles = any_hits_projectiles = true;
    any_voxels = any_numbered = any_poses = true;
  }

  const OfType& operator[](ProjectileTypeId type) const {
    return types_[static_cast<std::size_t>(type)];
  }

  /// Neither an actor nor a volume.
  bool is_solid(BodyId body) const { return solids_[static_cast<std::size_t>(body)]; }

  bool any_sticks = false;  ///< Or comes to rest.
  bool any_sticks_in_projectiles = false;
  bool any_hits_projectiles = false;
  bool any_spawns = false;
  bool any_voxels = false;
  bool any_numbered = false;  ///< Of the timeline's commands,
  bool any_poses = false;     ///< as is this.

 private:
  std::vector<OfType> types_;
  std::vector<bool> solids_;
};

}  // namespace projsim
