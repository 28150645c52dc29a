// Finds the causes of a check's failures, and reports the failures that have one cause together.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/golden/verdict.h"

namespace projsim {

/// Returns whether a verdict follows from an edit or an error in a file, which other scenarios may
/// import too.
bool may_share_cause(const Verdict& verdict);

/// Gives the cause of each failure its old and new values, where git has the old ones. It runs git
/// only if some scenario that fails has been edited.
void find_changed_values(std::span<Verdict> verdicts);

/// One or more verdicts with the same cause.
struct FailureGroup {
  std::vector<const Verdict*> members;

  const Verdict& first() const { return *members.front(); }
  /// Returns the scenario's name, or a phrase such as "31 scenarios, with one cause".
  std::string subject() const;
  /// Gives the cause once. Of each scenario it gives the unmet expectations and the changed kills.
  Lines report() const;
  /// Returns annotations for GitHub Actions, on the line of the cause if that is known.
  std::string annotations() const;
};

/// Puts each verdict in a group, which may be of one. The groups are in the order of their first.
std::vector<FailureGroup> group_by_cause(std::span<const Verdict> verdicts);

}  // namespace projsim
