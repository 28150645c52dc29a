#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/golden/coverage.h"
#include "cli/golden/suite.h"
#include "cli/lines.h"
#include "io/file/output.h"
#include "io/log/sink.h"
#include "io/scenario/load.h"

namespace projsim {

/// What came of holding one scenario against its golden and its expectations.
struct Verdict {
  enum class Kind : std::uint8_t {
    kSame,
    kLibrary,
    kStale,      ///< The same behaviour, under another header.
    kTolerated,  ///< Drift within the tolerance.
    kDrifted,
    kDiffers,
    kNoGolden,
    kOrphan,   ///< A golden with no scenario, or with a library for one.
    kOutside,  ///< A golden whose scenario is outside the suite, and so is not run.
    kDamagedGolden,
    kLaterGolden,  ///< In a format that this version cannot read, and so must not replace.
    kBadScenario,
  };

  Kind kind = Kind::kSame;
  Lines story{};                    ///< What is wrong with the golden or the scenario.
  std::vector<Problem> unmet{};     ///< Expectations.
  std::vector<Problem> problems{};  ///< Errors in the scenario, or else warnings.
  std::string log{};                ///< Of this run, as a golden. Empty if all is well.
  double seconds = 0;
  Coverage coverage{};  ///< Of this scenario alone, if the options ask for it.
  /// The run has no shot and no blow, and no expectation shows that this is meant.
  bool fires_nothing = false;

  ExitCode exit_code() const;
  /// The unmet expectations, and then the story.
  Lines report() const;
};

/// "NOTE", "FAIL" or "ERROR", to head a report.
std::string_view label_for(ExitCode code);

struct JudgeOptions {
  std::optional<Fixed> tolerance{};
  ReadFile read = read_file;
  bool with_coverage = false;
};

/// Writes nothing, and may run on any thread.
Verdict judge(const Case& subject, const JudgeOptions& options);

/// Sets the kind and the story, from the verdict's `log`.
void hold_against(const Path& golden, const JudgeOptions& options, Verdict& verdict);

}  // namespace projsim
