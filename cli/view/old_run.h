// The old run that is drawn over a new one: its log, and how to run its scenario again.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "io/log/log.h"
#include "io/scenario/load.h"

namespace projsim {

/// A scenario that is likely to give an old log again.
struct OldScenario {
  LoadedScenario loaded;
  std::string source;  ///< Where it was found, such as "commit 1a2b3c4".
};

/// A log to compare the run with.
struct OldRun {
  std::string name;
  Log log;
  bool only_if_it_differs = false;
  /// Looks for the scenario that wrote the log. It may run git, so it is called only if needed.
  std::function<std::optional<OldScenario>()> find_scenario = [] { return std::nullopt; };
};

/// Reads the golden of `scenario`. The old scenario is the file as it is, if that has the golden's
/// fingerprints, and otherwise comes from git. Throws `FileError`.
OldRun read_golden_run(const Path& golden, const Path& scenario);

}  // namespace projsim
