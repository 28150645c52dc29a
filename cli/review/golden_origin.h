// Finds in git a scenario as it was when its golden was written.
//
// A golden holds only the fingerprints of its scenario. A commit in which the scenario has those
// fingerprints holds the rest.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/review/scenario_source.h"

namespace projsim {

struct GoldenOrigin {
  std::string commit;
  /// Reads that commit's files. `load_scenario(scenario, {.read = read})` gives the old scenario.
  ReadFile read;
  ScenarioSource source;
};

/// Returns nothing without git, or if none of the likely commits has the golden's fingerprints.
/// Those are HEAD, the commits before the last changes to the scenario's files, and the last
/// commits that wrote the golden. Throws `FileError` if the golden cannot be read.
std::optional<GoldenOrigin> find_golden_origin(const Path& scenario, const Path& golden);

struct OriginQuery {
  Path scenario;
  Path golden;
  Fingerprints fingerprints;  ///< Those in the golden.
  std::vector<Path> files;    ///< Those that the scenario reads now.
};

/// Does the same for many scenarios. The number of runs of git does not grow with their number.
std::vector<std::optional<GoldenOrigin>> find_golden_origins(
    const std::vector<OriginQuery>& queries);

}  // namespace projsim
