// Removes what it can from a scenario while a failure, the "break", remains. The method is Zeller
// and Hildebrandt's delta debugging ("Simplifying and isolating failure-inducing input", 2002).
#pragma once

#include <projsim/v1/scenario.pb.h>

#include <functional>
#include <optional>
#include <string>

#include "io/scenario/load.h"

namespace projsim {

struct OracleResult {
  bool is_broken = false;
  std::optional<Tick> tick{};  ///< The tick of the break, if that is known.
  std::string description{};   ///< What the break is, or why there is none.
};

/// Tests whether a valid candidate, given as a message and as loaded, still shows the break.
using Oracle = std::function<OracleResult(const v1::Scenario&, const LoadedScenario&)>;

/// Runs a shell command with the candidate's file as its last argument. Exit code 1 is the break.
OracleResult test_by_command(const std::string& command, const Path& candidate);

/// Offers ever smaller chunks of a list of `size` items for removal. `try_removing` returns whether
/// it has removed the chunk.
void remove_chunks(int size, const std::function<bool(int first, int count)>& try_removing);

struct ShrinkProgress {
  v1::Scenario best;    ///< The smallest scenario so far that shows the break.
  OracleResult result;  ///< The oracle's verdict on `best`.
  std::size_t tests = 0;
};

/// Shrinks `loaded`, loaded with `with_inlined`, until nothing more can be removed. Throws
/// `std::runtime_error` if it does not show the break. Calls `on_progress` once the break is
/// confirmed, after each kind of removal that succeeds, and every few seconds.
ShrinkProgress shrink(const LoadedScenario& loaded, const Oracle& oracle,
                      const std::function<void(const ShrinkProgress&)>& on_progress);

}  // namespace projsim
