#include "cli/golden/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "cli/console.h"
#include "cli/diff/log_report.h"
#include "cli/expectations.h"
#include "cli/golden/golden_file.h"
#include "cli/golden/suite.h"
#include "cli/play.h"
#include "cli/system/threads.h"
#include "io/file/text.h"

namespace projsim {
namespace {

using Kind = Verdict::Kind;

bool golden_exists(const Path& path) {
  std::error_code ignored;
  return is_standard_stream(path) || std::filesystem::exists(path, ignored);
}

/// Notices whether a run has any projectile, hit or contact of a melee weapon.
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

/// An expectation tests a run that fires nothing if it needs an event to happen, or if it counts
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

Verdict judge_library(const Case& subject, const LoadedScenario& loaded, Coverage coverage) {
  Verdict verdict{
      .kind = Kind::kLibrary, .problems = loaded.warnings, .coverage = std::move(coverage)};
  if (golden_exists(subject.golden)) {
    verdict.kind = Kind::kOrphan;
    verdict.explanation = {{"it has no timeline, and so is not run, but it has a golden: " +
                            printable(to_string(subject.golden))}};
  }
  if (!loaded.expectations.empty()) {
    verdict.unmet = {loaded.place_of_expectation(0)};
    verdict.unmet[0].message = "it has no timeline, and so is not run, but it has an expect";
  }
  return verdict;
}

}  // namespace

Verdict judge(const Case& subject, const JudgeOptions& options) {
  if (subject.scenario.empty()) {
    return {Kind::kOrphan, {{"this golden has no scenario"}}};
  }
  if (subject.membership == Case::Membership::kOutside) {
    return {
        Kind::kOutside,
        {{fmt::format("the scenario is outside the suite, so {} is not checked",
                      printable(to_string(subject.golden)))},
         {fmt::format("move it into {}, name it on the command line too, or move its golden to a "
                      "--golden-dir of its own",
                      printable(to_string(shown(subject.root))))}}};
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
      verdict.problems.push_back(
          {.file = subject.name(),
           .message = "the scenario fires nothing and hits nothing",
           .hint = R"(if that is meant, add expect { event: "fire" count: 0 })",
           .severity = Problem::Severity::kWarning});
    }
    verdict.unmet = expectations.failures();
    verdict.log = log.take();
  } catch (const FileError& error) {
    return {.kind = Kind::kBadScenario,
            .explanation = lines_of(error.what()),
            .problems = error.problems()};
  } catch (const std::exception& error) {
    return {Kind::kBadScenario, lines_of(error.what())};
  }
  hold_against(subject.golden, options, verdict);
  if (verdict.kind == Kind::kSame && verdict.unmet.empty()) {
    verdict.log = std::string();
  }
  return verdict;
}

ExitCode Verdict::exit_code() const {
  if (kind >= Kind::kDamagedGolden) {
    return ExitCode::kError;
  }
  return kind >= Kind::kDrifted || !unmet.empty() ? ExitCode::kDiffers : ExitCode::kOk;
}

Lines Verdict::report() const {
  Lines lines = lines_of(describe_failures(unmet));
  append(lines, explanation);
  return lines;
}

std::string_view label_for(ExitCode code) {
  return code == ExitCode::kOk ? "NOTE" : code == ExitCode::kDiffers ? "FAIL" : "ERROR";
}

void judge_all(const std::vector<Case>& cases, const JudgeOptions& options, std::size_t jobs,
               const std::function<bool(const Case&, const Verdict&)>& take) {
  Workers<Verdict> workers(cases.size(), jobs, [&](std::size_t index) {
    const auto start = std::chrono::steady_clock::now();
    Verdict verdict = judge(cases[index], options);
    verdict.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return verdict;
  });
  Progress progress(cases.size());
  std::set<std::string> warned;  // A library's warning would come with each scenario that uses it.
  for (const Case& subject : cases) {
    const Verdict verdict = workers.take(progress);
    if (verdict.kind > Verdict::Kind::kLibrary || !verdict.unmet.empty() ||
        !verdict.problems.empty()) {
      progress.erase();
    }
    for (const Problem& problem : verdict.problems) {
      if (verdict.kind != Verdict::Kind::kBadScenario && warned.insert(to_string(problem)).second) {
        print_problems({problem});
      }
    }
    if (!take(subject, verdict)) {
      return;
    }
  }
}

void hold_against(const Path& golden, const JudgeOptions& options, Verdict& verdict) {
  if (!golden_exists(golden)) {
    verdict.kind = Kind::kNoGolden;
    verdict.explanation = {{"it has no golden: " + printable(to_string(golden))}};
    return;
  }
  try {
    std::string text = options.read(golden);
    if (text == verdict.log) {
      return;
    }
    const Log before = read_log(std::move(text), input_name(golden));
    const Log now = read_log(verdict.log, "this run");
    const Difference diff = compare_logs(before, now, options.tolerance);
    if (diff.kind != Difference::Kind::kNone) {
      verdict.kind = diff.tolerated    ? Kind::kTolerated
                     : diff.is_drift() ? Kind::kDrifted
                                       : Kind::kDiffers;
      verdict.explanation = narrate(diff, {"golden", "now"});
    } else if (before.header != now.header) {
      const std::string cause = describe_cause(diff);
      verdict.kind = Kind::kStale;
      verdict.explanation = {{"the behaviour is the same, but the golden's header is stale" +
                              (cause.empty() ? "" : ": " + cause)}};
    }
  } catch (const FileError& error) {
    const bool is_later = dynamic_cast<const LaterFormat*>(&error) != nullptr;
    verdict.kind = is_later ? Kind::kLaterGolden : Kind::kDamagedGolden;
    verdict.explanation = lines_of(error.what());
  }
}

}  // namespace projsim
