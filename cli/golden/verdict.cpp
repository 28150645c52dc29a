#include "cli/golden/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "cli/diff/narration.h"
#include "cli/expectations.h"
#include "cli/golden/kept_log.h"
#include "cli/golden/misnamed.h"
#include "cli/play.h"
#include "io/file/text.h"

namespace projsim {
namespace {

using Kind = Verdict::Kind;

bool is_there(const Path& path) {
  std::error_code ignored;
  return is_standard_stream(path) || std::filesystem::exists(path, ignored);
}

void compare(const Log& golden, const Log& now, std::optional<Fixed> tolerance, Verdict& verdict) {
  const Difference difference = compare_logs(golden, now, tolerance);
  if (difference.kind != Difference::Kind::kNone) {
    verdict.kind = difference.tolerated    ? Kind::kTolerated
                   : difference.is_drift() ? Kind::kDrifted
                                           : Kind::kDiffers;
    verdict.story = narrate(difference, kGoldenAndNow);
  } else if (golden.header != now.header) {
    const std::string cause = tell_cause(difference);
    verdict.kind = Kind::kStale;
    verdict.story = {{"the behaviour is the same, but the golden's header is stale" +
                      (cause.empty() ? "" : ": " + cause)}};
  }
}

/// Notices whether a run has any projectile, hit or contact of a blade.
class AttackDetector : public Sink {
 public:
  void on_tick(const TickReport& report, const Simulation& simulation) override {
    found_ = found_ || simulation.projectile_count() > 0 ||
             std::any_of(report.events.begin(), report.events.end(), [](const Event& event) {
               return std::holds_alternative<events::Fire>(event.details) ||
                      std::holds_alternative<events::End>(event.details) ||
                      std::holds_alternative<events::Hit>(event.details) ||
                      std::holds_alternative<events::TriggerEnter>(event.details);
             });
  }

  bool found() const { return found_; }

 private:
  bool found_ = false;
};

/// Whether an expectation tests a run that fires nothing: it needs an event to happen, or it counts
/// the shots. One such as "no hit on the knight" holds in that run without testing anything.
bool tests_a_quiet_run(const Expectation& expectation) {
  const auto needs_more_than_zero = [](const std::optional<QuantityRange>& range) {
    return range && !range->excess({}).zero();
  };
  const auto is_fire = [](const Condition& condition) {
    const auto* wanted = std::get_if<std::string>(&condition.wanted);
    return condition.field == "event" && wanted != nullptr && *wanted == "fire";
  };
  return (!expectation.count && !expectation.total_damage) ||
         needs_more_than_zero(expectation.count) ||
         needs_more_than_zero(expectation.total_damage) ||
         std::any_of(expectation.pattern.begin(), expectation.pattern.end(), is_fire);
}

Problem fires_nothing_warning(const Case& subject) {
  return {.file = subject.name(),
          .message = "the scenario fires nothing and hits nothing",
          .hint = R"(if that is meant, add expect { event: "fire" count: 0 })",
          .severity = Problem::Severity::kWarning};
}

Verdict judge_outsider(const Case& subject) {
  return {Kind::kOutside,
          {{fmt::format("the scenario is outside the suite, so {} is not checked",
                        printable(to_string(subject.golden)))},
           {fmt::format("move it into {}, name it on the command line too, or move its golden to a "
                        "--golden-dir of its own",
                        printable(to_string(shown(subject.root))))}}};
}

Verdict judge_library(const Case& subject, const LoadedScenario& loaded, Coverage coverage) {
  Verdict verdict{
      .kind = Kind::kLibrary, .problems = loaded.warnings, .coverage = std::move(coverage)};
  if (is_there(subject.golden)) {
    verdict.kind = Kind::kOrphan;
    verdict.story = {{"it has no timeline, and so is not run, but it has a golden: " +
                      printable(to_string(subject.golden))}};
  }
  if (!loaded.expectations.empty()) {
    verdict.unmet = {loaded.place_of_expectation(0)};
    verdict.unmet[0].message = "it has no timeline, and so is not run, but it has an expect";
  }
  return verdict;
}

Verdict judge_untimed(const Case& subject, const JudgeOptions& options) {
  if (subject.scenario.empty()) {
    return {Kind::kOrphan, {{"this golden has no scenario"}}};
  }
  if (subject.membership == Case::Membership::kOutside) {
    return judge_outsider(subject);
  }
  Verdict verdict;
  try {
    if (subject.membership == Case::Membership::kMisnamed) {
      throw FileError(misnamed_scenario_error(subject.scenario));
    }
    LoadedScenario loaded = load_scenario(
        subject.scenario, {.read = options.read, .with_inventory = options.with_coverage});
    std::optional<Coverage::Watcher> watcher;
    if (options.with_coverage) {
      watcher.emplace(verdict.coverage, loaded.inventory);
    }
    if (loaded.is_library()) {
      return judge_library(subject, loaded, std::move(verdict.coverage));
    }
    ExpectationCheck expectations(loaded);
    KeptLog log(loaded, subject.name());
    AttackDetector attacks;
    play(std::move(loaded.scenario), subject.name(),
         {&log, &expectations, &attacks, watcher ? &*watcher : nullptr});
    verdict.problems = loaded.warnings;
    verdict.fires_nothing =
        !attacks.found() &&
        std::none_of(loaded.expectations.begin(), loaded.expectations.end(), tests_a_quiet_run);
    if (verdict.fires_nothing) {
      verdict.problems.push_back(fires_nothing_warning(subject));
    }
    verdict.unmet = expectations.failures();
    verdict.log = log.take();
  } catch (const FileError& error) {
    return {
        .kind = Kind::kBadScenario, .story = lines_of(error.what()), .problems = error.problems()};
  } catch (const std::exception& error) {
    return {Kind::kBadScenario, lines_of(error.what())};
  }
  hold_against(subject.golden, options, verdict);
  if (verdict.kind == Kind::kSame && verdict.unmet.empty()) {
    verdict.log = std::string();
  }
  return verdict;
}

}  // namespace

ExitCode Verdict::exit_code() const {
  if (kind >= Kind::kDamagedGolden) {
    return ExitCode::kError;
  }
  return kind >= Kind::kDrifted || !unmet.empty() ? ExitCode::kDiffers : ExitCode::kOk;
}

Lines Verdict::report() const {
  Lines lines = lines_of(describe_failures(unmet));
  append(lines, story);
  return lines;
}

std::string_view label_for(ExitCode code) {
  return code == ExitCode::kOk ? "NOTE" : code == ExitCode::kDiffers ? "FAIL" : "ERROR";
}

Verdict judge(const Case& subject, const JudgeOptions& options) {
  const auto start = std::chrono::steady_clock::now();
  Verdict verdict = judge_untimed(subject, options);
  verdict.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return verdict;
}

void hold_against(const Path& golden, const JudgeOptions& options, Verdict& verdict) {
  if (!is_there(golden)) {
    verdict.kind = Kind::kNoGolden;
    verdict.story = {{"it has no golden: " + printable(to_string(golden))}};
    return;
  }
  try {
    std::string text = options.read(golden);
    if (text != verdict.log) {
      compare(read_log(std::move(text), input_name(golden)), read_log(verdict.log, "this run"),
              options.tolerance, verdict);
    }
  } catch (const FileError& error) {
    const bool is_later = dynamic_cast<const LaterFormat*>(&error) != nullptr;
    verdict.kind = is_later ? Kind::kLaterGolden : Kind::kDamagedGolden;
    verdict.story = lines_of(error.what());
  }
}

}  // namespace projsim
