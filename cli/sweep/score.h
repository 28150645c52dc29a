// What a run comes to, for a designer.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "io/log/sink.h"

namespace projsim {

/// Of any number of runs.
struct Score {
  std::size_t runs = 0;
  std::size_t attacks = 0;  ///< Projectiles fired, less those that others spawn; and swings.
  std::size_t landed = 0;   ///< Those that hit or splashed an actor, through a child or not.
  std::size_t hits = 0;
  double damage = 0;
  std::size_t kills = 0;
  /// From the first hit on each actor that is killed, in seconds.
  double total_time_to_kill = 0;
  double least_time_to_kill = 0;
  double most_time_to_kill = 0;
  double total_kill_time = 0;  ///< From the start of the run.
  Hash digests = 0;            ///< Their sum.
  std::size_t unmet = 0;       ///< Runs in which an expectation failed.

  void add(const Score& other);

  static constexpr std::string_view kColumns =
      "runs,attacks,hits,hit_rate,damage,kills,time_to_kill,time_to_kill_min,time_to_kill_max,"
      "kill_time,failed_expectations";
  /// Means for one run. What has no value is empty.
  std::string cells() const;
};

/// Counts only what `launcher` does, and only to `target`. Either may be empty, for any.
/// Harm to a launcher's own owner counts only if that is the target.
class Scorer : public Sink {
 public:
  /// `scenario` is not kept.
  Scorer(const Scenario& scenario, std::string launcher, std::string target);

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  const Score& score() const { return score_; }

 private:
  void look_at(const Event& event);
  void land(const Event& event, std::string_view target, Fixed damage);

  std::string launcher_;
  std::string target_;
  /// Each launcher and action that has a trigger.
  std::set<std::pair<std::string, std::string>> swings_;
  std::map<std::string, std::string, std::less<>> owners_;  ///< By launcher.
  bool is_target_dead_ = false;
  std::set<ProjectileId> landed_shots_;
  std::set<std::string_view> landed_swings_;
  std::map<std::string_view, Fixed> first_hits_;
  Score score_{.runs = 1};
};

}  // namespace projsim
