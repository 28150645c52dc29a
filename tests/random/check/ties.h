#pragma once

#include <projsim/simulation.h>

#include <span>
#include <string_view>
#include <vector>

namespace projsim::test {

/// Watches a run for where left and right are as good as each other. A run and its mirror image
/// both take the same one there, and so part.
class Ties {
 public:
  /// `scenario` must outlast it.
  explicit Ties(const Scenario& scenario);

  /// After a tick: whether the next may have to break one.
  bool lie_ahead(std::span<const Event> events, std::span<const ProjectileState> shots,
                 const Simulation& simulation);

  bool homes(const ProjectileState& shot) const;

 private:
  /// Each actor's, and each point that one has aimed at.
  std::vector<Vec3> places_to_aim_at(const Simulation& simulation) const;
  bool has_target_dead_astern(const ProjectileState& shot, const Simulation& simulation) const;
  bool is_between_cells(const ProjectileState& shot, const Simulation& simulation) const;

  std::vector<std::string_view> homing_types_;
  std::vector<BodyId> actors_;
  std::vector<BodyId> wet_or_gated_builds_;
  std::vector<Vec3> points_;
  /// An actor may have faced straight back, which is 180 degrees as much as -180.
  bool has_half_turn_ = false;
};

}  // namespace projsim::test
