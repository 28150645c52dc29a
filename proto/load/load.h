#pragma once

#include <projsim/scenario.h>

#include <vector>

#include "proto/io/files.h"
#include "proto/io/problem.h"

namespace projsim {

struct LoadedScenario {
  Scenario scenario;
  std::vector<Problem> warnings;

  /// A file with no timeline is there to be imported.
  bool is_library() const { return scenario.timeline.empty(); }
};

/// Reads, checks and resolves a scenario with its imports and meshes. Throws `FileError` with
/// every problem that it can find.
LoadedScenario load_scenario(const Path& path, const ReadFile& read = read_file);

}  // namespace projsim
