// Finds the expectations that a new version of a scenario no longer holds a run to.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/message/document.h"

namespace projsim {

struct ExpectationChange {
  enum class Kind : std::uint8_t {
    kRemoved,
    kLoosened,
    kChanged,  ///< It is not certain that the new expectation is either looser or stricter.
  };

  Kind kind = Kind::kChanged;
  Problem place;         ///< Where the new expectation is, or where the removed one was.
  std::string old_text;  ///< Such as `expect { event: "kill" }`.
  std::vector<std::string> edits{};  ///< Such as "time_to_kill.max 1.2 → 2".
};

/// Lists each old expectation unless a new one is certain to be at least as strict. `after` is null
/// if the scenario was deleted.
std::vector<ExpectationChange> compare_expectations(const Document& before, const Document* after);

}  // namespace projsim
