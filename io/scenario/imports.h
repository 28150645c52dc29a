#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/scenario/findings.h"

namespace projsim {

struct Documents {
  /// The scenario first, and then each file that it imports at any depth, once.
  std::vector<std::unique_ptr<Document>> all;
  /// False if an import could not be read, so that a name may only seem to be undefined.
  bool complete = true;
};

/// Paths in the documents are rewritten to lead from the working folder. Throws `FileError` if
/// the scenario itself cannot be read.
Documents read_with_imports(const Path& path, const ReadFile& read, Findings& findings);

}  // namespace projsim
