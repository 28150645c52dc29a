// Finds all that a git branch changed and that its reviewer must see.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cli/diff/cause.h"
#include "cli/golden/layout.h"
#include "cli/review/branch.h"
#include "cli/review/expectation_changes.h"
#include "cli/review/unnoticed.h"
#include "cli/trace/field_rules.h"

namespace projsim {

struct GoldenChange {
  /// In the order in which a reviewer wants to see them.
  enum class Kind : std::uint8_t { kDamaged, kKills, kOutcome, kAdded, kRemoved, kDrift, kSame };

  std::string golden;
  Kind kind = Kind::kSame;
  std::string
      summary;  ///< The cause in brief, such as "projectile arrow changed" or "new goldens".
  Lines details{};
  std::string extent{};
  Lines kills{};
  std::string json = "null";
  Cause cause{};
  std::string renamed_from{};
  bool is_tolerated = false;  ///< It is of the kind `kSame`, but has drifted within the tolerance.
};

/// The scenarios and libraries that fail to load with the same errors.
struct LoadFailure {
  std::vector<Problem> errors;
  std::vector<std::string> files{};
};

struct BranchReview {
  std::vector<GoldenChange> goldens;
  std::vector<ExpectationChange> expectations;
  std::vector<FieldChange> unreached;  ///< The edits to definitions that no scenario uses.
  std::vector<UnnoticedChange> unnoticed;
  std::vector<FieldChange> removed;  ///< The definitions that are gone.
  std::vector<LoadFailure> invalid;
};

/// Reviews the cases of `suites` whose goldens are at or below `goldens`, under their old name or
/// their new one. Throws `std::runtime_error` if git fails.
BranchReview review_branch(const Branch& branch, const std::vector<Roots>& suites,
                           const std::vector<Path>& goldens, FieldRules& rules);

}  // namespace projsim
