// Scores one run of the simulator for `projsim sweep`.
#pragma once

#include <projsim/simulation.h>

#include <map>
#include <set>

#include "cli/sweep/score.h"

namespace projsim {

/// What a sweep counts. An empty name matches any.
struct ScoreFilter {
  std::string launcher;
  std::string target;
};

/// Counts only what `filter` picks. Damage to a launcher's own owner counts only if the owner is
/// the filter's target.
class Scorer {
 public:
  /// The arguments must outlast the scorer.
  Scorer(const Scenario& scenario, const ScoreFilter& filter, const ScoreColumns& columns);

  void on_tick(const TickReport& report);
  /// Whether every target is dead for good, so that nothing more counts.
  bool is_finished() const { return is_finished_; }
  Score finish();

 private:
  /// A projectile that no other spawned, or a melee swing.
  struct Attack {
    const Launcher* launcher = nullptr;
    Tick tick;
    std::size_t shot = 0;  ///< Which of its launcher's shots it is part of, counting from 1.
    Fixed time{};
    Vec3 position{};
    Vec3 velocity{};
    bool is_counted = true;
    bool has_landed = false;       ///< It has hit or splashed a target.
    bool has_met_a_body = false;   ///< Its first contact has been measured.
  };

  /// A shot is one pull of a trigger, or one swing. A shotgun's is several attacks.
  struct ShotCount {
    std::size_t shots = 0;
    std::size_t shots_at_last_kill = 0;
    Tick tick{-1};
    std::uint32_t attacks_in_tick = 0;
    std::size_t latest_attack = 0;
  };

  /// An actor that has been hit since it was spawned.
  struct Wounded {
    Fixed first_hit;
    std::size_t latest_attack = 0;
  };

  void count_event(const Event& event);
  void count_attack(const Event& event, const events::Fire* fire);
  void count_hit(const Event& event, std::string_view target, Fixed damage);
  void count_kill(const Event& event, std::string_view target);
  void measure_landing(const Event& event, const auto& contact);
  void count_columns(const Event& event);
  /// Follows which actors are alive, whatever the filter is.
  void follow_actors(const Event& event);
  /// Returns the counted attack that caused an event, or null.
  Attack* attack_of(const Event& event);
  /// Whether the filter's target is alive, or else any actor that is not on the launcher's side.
  bool has_target(const Launcher& launcher) const;

  const Scenario& scenario_;
  const ScoreFilter& filter_;
  const ScoreColumns& columns_;
  std::map<std::string_view, const Launcher*> launchers_;  ///< Those in use that the filter picks.
  std::map<std::string_view, const Body*> actors_;         ///< Those that can be hit.
  std::set<const Body*> living_;
  Tick last_spawn_;  ///< The last tick in which the timeline may bring an actor in.
  std::vector<Attack> attacks_;
  std::map<ProjectileId, std::size_t> attack_by_projectile_;
  std::map<const Launcher*, ShotCount> shot_counts_;
  std::map<std::string_view, Wounded> wounded_;
  std::optional<Tick> killing_attack_;  ///< When the attack that made the latest kill was made.
  bool is_finished_ = false;
  Score score_;
};

}  // namespace projsim
