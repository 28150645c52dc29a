// Runs scenarios, and checks each against its golden and its expectations.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/diff/cause.h"
#include "cli/external/project.h"
#include "cli/golden/coverage.h"
#include "cli/golden/suite.h"
#include "io/scenario/load.h"

namespace projsim {

/// Returns a writer of the full log or of the summary, as the scenario's `golden_detail` says.
std::unique_ptr<Sink> make_log_writer(Output& output, const LoadedScenario& loaded);

/// Writes a run's golden log to memory. Throws `FileError`, naming the file `name`, as soon as the
/// log is too large to be read back.
class GoldenLogBuffer : public Sink {
 public:
  GoldenLogBuffer(const LoadedScenario& loaded, std::string name)
      : writer_(make_log_writer(output_, loaded)), name_(std::move(name)) {}

  void on_tick(const TickReport& report, const Simulation& simulation) override;
  void on_end(const Simulation& simulation) override;

  std::string take() { return std::move(output_.buffer()); }

 private:
  void check_size();

  Output output_;
  std::unique_ptr<Sink> writer_;
  std::string name_;
};

/// The result of checking one scenario.
struct Verdict {
  /// In rising order of severity. `check` fails from `kDrifted` on.
  enum class Kind : std::uint8_t {
    kSame,
    kLibrary,    ///< The file has no timeline, so it is validated and not run.
    kStale,      ///< The behaviour is the same, but the golden's header is out of date.
    kTolerated,  ///< There is drift, but it is within the tolerance.
    kDrifted,
    kDiffers,
    kNoGolden,
    kOrphan,   ///< The golden has no scenario, or its scenario is a library.
    kOutside,  ///< The golden's scenario is outside the suite, and so is not run.
    kDamagedGolden,
    kLaterGolden,  ///< The golden is in a later format, so it must not be replaced.
    kBadScenario,
  };

  Case subject{};
  Kind kind = Kind::kSame;
  Lines explanation{};              ///< What is wrong with the golden or the scenario.
  std::vector<Problem> unmet{};     ///< The expectations that do not hold.
  std::vector<Problem> problems{};  ///< The scenario's errors, or else its warnings.
  std::string log{};                ///< This run's log. It is dropped if all is well.
  std::optional<Engine> engine{};   ///< This is set for a run of an external game.
  Lines game_output{};
  double seconds = 0;
  std::uint32_t seeds = 0;  ///< The most seeds that one of its expectations spans.
  Coverage coverage{};      ///< What this run exercised, if the options ask for it.
  /// The run has no shot and no melee contact, and no expectation shows that this is meant. For a
  /// game, its trace has only ticks.
  bool fires_nothing = false;
  // These sum up how the run differs from its golden, for a report that has no room for more.
  Cause cause{};
  std::string extent{};  ///< Such as "3 of 120 shots changed".
  Lines kills{};         ///< A line for each kill that changed.
  /// If the scenario has no golden because it was renamed, this is the golden that it left behind.
  Path old_golden{};

  /// Replaces the cause, in the explanation too. The run must differ from its golden.
  void set_cause(Cause better);

  ExitCode exit_code() const;
  /// Returns the unmet expectations, followed by the explanation and what a failing game printed.
  Lines report() const;
};

/// Returns a clause to follow the extent of a difference, which warns that a golden is only one of
/// the runs that its scenario's expectations span. It is empty for fewer than two seeds.
std::string note_on_seeds(std::uint32_t seeds);

/// Returns "NOTE", "FAIL" or "ERROR", to head a report.
std::string_view label_for(ExitCode code);

struct JudgeOptions {
  std::optional<Fixed> tolerance{};
  ReadFile read = read_file;
  bool with_coverage = false;
};

/// Runs and checks one case. It writes nothing, and may be called on any thread.
Verdict judge(const Case& subject, const JudgeOptions& options);

/// Judges the cases on up to `jobs` threads, with progress on a terminal, and prints each warning
/// once. `take` gets the verdicts in order on the calling thread, and returns false to stop.
void judge_all(const std::vector<Case>& cases, const JudgeOptions& options, std::size_t jobs,
               const std::function<bool(Verdict)>& take);

/// Compares `verdict.log` with a golden, and sets the verdict's kind and explanation.
void compare_with_golden(const Path& golden, const JudgeOptions& options, Verdict& verdict);

}  // namespace projsim
