// Sums up what a git branch did to the goldens, for `diff --base`.
#pragma once

#include <projsim/numbers.h>

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/lines.h"
#include "io/file/files.h"

namespace projsim {

/// The same report in each format.
struct BranchReport {
  ExitCode code = ExitCode::kOk;
  Lines text;
  std::string markdown;
  std::string json;
};

/// Compares the goldens at `paths` with those at the commit where the branch left `base`. The
/// report groups them by cause, the most severe first. Throws `std::runtime_error` if git fails.
BranchReport diff_branch(const std::string& base, const std::vector<Path>& paths,
                         std::optional<Fixed> tolerance);

}  // namespace projsim
