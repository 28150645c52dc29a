#pragma once

#include <projsim/scenario.h>

#include <functional>
#include <string>
#include <vector>

#include "proto/io/files.h"
#include "proto/io/problem.h"
#include "proto/load/expectation.h"
#include "proto/log/header.h"

namespace projsim {

/// What takes time to make, and not every command needs.
struct LoadOptions {
  ReadFile read = read_file;
  bool with_fingerprints = true;
  bool with_inlined = false;
};

struct LoadedScenario {
  Scenario scenario;
  std::vector<Problem> warnings{};
  std::vector<Expectation> expectations{};
  /// The place of an expectation, by its index. Finding it takes a second pass over the file.
  std::function<Problem(std::size_t)> place_of_expectation{};
  Detail golden_detail = Detail::kFull;
  Fingerprints fingerprints{};
  /// A binary scenario that does the same, and needs no other file.
  std::string inlined{};

  /// A file with no timeline is there to be imported.
  bool is_library() const { return scenario.timeline.empty(); }
};

/// Reads, checks and resolves a scenario with its imports and meshes. Throws `FileError` with
/// every problem that it can find.
LoadedScenario load_scenario(const Path& path, const LoadOptions& options = {});

}  // namespace projsim
