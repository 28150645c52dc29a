// Recognises a scenario that was renamed or moved without its golden, for `check` and `accept`.
#pragma once

#include <map>
#include <optional>

#include "cli/golden/verdict.h"
#include "cli/review/scenario_source.h"

namespace projsim {

/// A golden that has no scenario.
struct OldGolden {
  Path path;
  std::optional<ScenarioSource> source{};  ///< The scenario that it was made from, if git has it.
};

class Renames {
 public:
  explicit Renames(SuiteOptions suite) : suite_(std::move(suite)) {}

  /// If the verdict's scenario has no golden and resembles a golden that has no scenario, compares
  /// the run with that golden, adds the result to the explanation, and sets `verdict.old_golden`.
  void explain(Verdict& verdict, const JudgeOptions& options);

 private:
  SuiteOptions suite_;
  /// The keys are the absolute paths of the missing goldens. The search runs on first use.
  std::optional<std::map<Path, OldGolden>> old_goldens_;
};

}  // namespace projsim
