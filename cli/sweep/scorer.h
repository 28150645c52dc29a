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

  void on_tick(const TickReport& report, const Simulation& simulation);
  /// Whether every target is dead for good, so that nothing more counts.
  bool is_finished() const { return is_finished_; }
  Score finish();

 private:
  /// A projectile that no other spawned, or a melee swing.
  struct Attack {
    const Launcher* launcher = nullptr;
    Tick tick;
    std::size_t shot = 0;  ///< Which of its launcher's shots it is part of.
    Fixed time{};
    Vec3 position{};
    Vec3 velocity{};
    const Body* aimed_at = nullptr;
    /// An attack does not count if its target is dead, or is not the filter's, unless it then hurts
    /// a target that is alive.
    bool is_counted = true;
    bool has_landed = false;      ///< It has hit or splashed a target.
    bool has_met_a_body = false;  ///< Its first contact has been measured.
  };

  /// The attacks of one launcher. A shot is one pull of a trigger, or one swing, so a shotgun's
  /// shot is several attacks.
  struct Shots {
    std::vector<std::size_t> attacks;  ///< Indices into `attacks_`.
    std::size_t spent = 0;             ///< How many of those went into earlier kills.
    std::uint32_t attacks_in_tick = 0;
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
  /// Counts the different shots among the counted attacks for which `matches` holds.
  std::size_t count_shots(std::span<const std::size_t> attacks, const auto& matches) const;
  void count_columns(const Event& event);
  /// Follows which actors are alive, whatever the filter is.
  void follow_actors(const Event& event);
  /// Returns the attack that caused an event, or null.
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
  std::map<const Launcher*, Shots> shots_;
  std::map<ProjectileId, BodyId> aims_;  ///< Those of the present tick.
  std::set<const Body*> victims_;
  std::map<std::string_view, Wounded> wounded_;
  std::optional<Tick> killing_attack_;  ///< When the attack that made the latest kill was made.
  bool is_finished_ = false;
  Score score_;
};

}  // namespace projsim
