// Pairs each scenario and golden of a branch with what it was at the base, even under another name.
#pragma once

#include <vector>

#include "cli/golden/layout.h"
#include "cli/review/branch.h"

namespace projsim {

/// A scenario is empty if there is none on that side. Neither golden need exist.
struct CasePair {
  Path old_scenario;
  Path scenario;
  Path old_golden;
  Path golden;

  bool is_renamed() const { return old_golden != golden; }
};

/// Returns a pair for each scenario and library of the suites, whether or not it changed, and for
/// each other log that changed. A removed scenario is paired with the added one that is most like
/// it, if they share half of their values or their file's name.
std::vector<CasePair> pair_cases(const Branch& branch, const std::vector<Roots>& suites);

/// Finds the suites that have their goldens at or below `paths`, in folders named "golden".
std::vector<Roots> suites_of_goldens(const Branch& branch, const std::vector<Path>& paths);

}  // namespace projsim
