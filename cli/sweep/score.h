// The outcomes of any number of runs, and the columns in which `projsim sweep` prints them.
#pragma once

#include <projsim/digest.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cli/sweep/event_column.h"

namespace projsim {

struct Mean {
  double sum = 0;
  std::size_t count = 0;

  void add(double value) { add({value, 1}); }
  void add(const Mean& other) {
    sum += other.sum;
    count += other.count;
  }
  std::optional<double> value() const {
    return count > 0 ? std::optional(sum / static_cast<double>(count)) : std::nullopt;
  }
};

/// How often each value occurred. A run with no kill counts as infinity. Each result is nothing if
/// it is infinite.
class Distribution {
 public:
  void add(double value);
  void add(const Distribution& other);

  std::optional<double> mean() const;
  std::optional<double> mean_of_finite() const;
  std::optional<double> percentile(double percent) const;

 private:
  std::map<double, std::size_t> counts_;
};

struct Score {
  std::size_t runs = 0;
  std::size_t attacks = 0;  ///< Melee swings, and projectiles that no other one spawned.
  std::size_t landed = 0;   ///< Attacks that hit or splashed an actor, themselves or by a child.
  std::size_t landed_shots = 0;  ///< Pulls of a trigger, or swings, with such an attack.
  std::size_t hits = 0;
  double damage = 0;
  std::size_t kills = 0;
  std::size_t runs_with_a_kill = 0;
  Distribution time_to_kill{};  ///< Seconds from the first hit on an actor to its death.
  Distribution kill_time{};     ///< Seconds from the start of the run to a kill.
  Distribution shots_to_kill{};
  // These four are measured where each projectile first meets something.
  Mean landing_distance{};
  Mean flight_time{};
  Mean impact_speed{};
  Mean drop{};
  std::vector<FieldTotals> fields{};  ///< One for each `EventColumn`.
  Hash digests = 0;                   ///< The sum of the runs' digests.
  std::size_t unmet = 0;              ///< The number of runs in which an expectation failed.
  std::string unreachable{};          ///< A sentence about the first shot that was out of reach.
  bool has_two_sides = false;         ///< The owner of a counted launcher was hit by another one.
  bool has_expired_shots = false;     ///< A projectile's lifetime ended before it landed.

  void add(const Score& other);
  /// Records a kill in the score of one run.
  void add_kill(double first_hit, double time, std::size_t shots);
  /// Completes the score of one run.
  void finish_run();
};

/// The columns that follow the swept values.
class ScoreColumns {
 public:
  /// Throws `std::runtime_error` for an unknown name. `is_for_a_game` allows any event and field.
  ScoreColumns(const std::vector<std::string>& names, bool is_for_a_game);

  static std::vector<std::string> standard_names();

  const std::vector<std::string>& names() const { return names_; }
  const std::vector<EventColumn>& of_events() const { return of_events_; }
  /// Returns a cell for each name. A cell with no value is empty.
  std::vector<std::string> cells(const Score& score) const;

 private:
  std::vector<std::string> names_;
  std::vector<EventColumn> of_events_;
};

}  // namespace projsim
