// Removes what it can from a scenario while a break remains, by Zeller and Hildebrandt's delta
// debugging ("Simplifying and isolating failure-inducing input", 2002).
#pragma once

#include <projsim/v1/scenario.pb.h>

#include <functional>
#include <optional>
#include <string>

#include "io/message/format.h"
#include "io/scenario/load.h"

namespace projsim {

/// A valid scenario that is to be tested, in each form that a test needs.
struct ShrinkCandidate {
  const v1::Scenario& message;
  const std::string& bytes;  ///< The message in binary form.
  const LoadedScenario& loaded;
};

struct OracleResult {
  bool is_broken = false;
  std::optional<Tick> tick{};  ///< The tick of the break, if that is known.
  std::string description{};   ///< What the break is, or why there is none.
};

/// Tests whether a candidate still shows the break.
using Oracle = std::function<OracleResult(const ShrinkCandidate&)>;

/// The break is the first divergence from another projsim, in the first candidate. In each later
/// candidate, the same field of the same projectile or actor must be among the first to diverge.
Oracle diverges_from(const std::string& other);

/// The break is there while `command` exits with 1, given a file in this format.
Oracle fails_command(const std::string& command, Format format);

struct ShrinkProgress {
  v1::Scenario best;    ///< The smallest scenario so far that shows the break.
  OracleResult result;  ///< What the oracle said of it.
  std::size_t tests = 0;
};

/// Shrinks `loaded`, which must have its `inlined`, until nothing more can be removed. Throws
/// `std::runtime_error` if it does not show the break. Calls `on_progress` once the break is
/// confirmed, after each kind of removal that succeeds, and every few seconds.
ShrinkProgress shrink(const LoadedScenario& loaded, const Oracle& oracle,
                      const std::function<void(const ShrinkProgress&)>& on_progress);

}  // namespace projsim
