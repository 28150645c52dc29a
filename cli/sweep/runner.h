// Runs the combinations of a sweep, each with all its seeds, on several threads.
#pragma once

#include <functional>

#include "cli/external/project.h"
#include "cli/scenario_input.h"
#include "cli/sweep/grid.h"
#include "cli/sweep/scorer.h"

namespace projsim {

struct SweepSettings {
  Path scenario;
  std::size_t seeds = 1;
  std::size_t jobs = 1;
  ScoreFilter filter;
  std::vector<std::string> extra_columns;
  bool has_standard_columns = true;
};

class SweepRunner {
 public:
  /// Loads the combination `first`, prints its warnings, and checks the settings against it. Every
  /// member throws `FileError` or `std::runtime_error`. `read` may be called on any thread.
  SweepRunner(SweepSettings settings, const Assignments& first, ReadFile read);

  const ScoreColumns& columns() const { return *columns_; }
  bool runs_a_game() const { return runs_a_game_; }

  /// Loads a combination, only to find its errors.
  void check(const Assignments& point) const;
  /// Scores `count` combinations, and passes each score to `take`, in order.
  void run(std::size_t count, const std::function<Assignments(std::size_t)>& point_at,
           const std::function<void(std::size_t, const Score&)>& take) const;

 private:
  /// Loads one combination and passes it to `use`. Any error gains notes that name the combination.
  void with_scenario(const Assignments& point,
                     const std::function<void(const LoadedScenario&)>& use) const;
  Score simulate(const LoadedScenario& loaded, std::size_t seed) const;
  Score play_game(const LoadedScenario& loaded, std::size_t seed) const;
  Engine engine_of(const LoadedScenario& loaded) const;

  SweepSettings settings_;
  ReadFile read_;
  bool runs_a_game_ = false;
  std::optional<ScoreColumns> columns_;
};

}  // namespace projsim
