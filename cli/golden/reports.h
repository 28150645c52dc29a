// The results of a check, for CI systems.
#pragma once

#include <string>
#include <vector>

#include "cli/golden/verdict.h"

namespace projsim {

struct Result {
  std::string name;  ///< The scenario's path, or an orphan's.
  ExitCode code = ExitCode::kOk;
  bool is_library = false;
  Lines report;
  double seconds = 0;
  bool is_invalid = false;  ///< The scenario did not load, or did not run to its end.
};

/// "17 passed, 2 failed", followed by any counts of invalid scenarios and unreadable goldens.
std::string tell_results(const std::vector<Result>& results);

/// Valid against the schemas of both Ant and Jenkins.
std::string as_junit(const std::vector<Result>& results);

/// Short enough for a comment on a pull request. `coverage` may be empty.
std::string as_markdown(const std::vector<Result>& results, const Lines& coverage);

/// GitHub Actions workflow commands, which mark the file, and the line where there is one.
std::string as_annotations(const Result& result, const Verdict& verdict);

}  // namespace projsim
