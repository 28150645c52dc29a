#include "cli/golden/verdict.h"

#include <chrono>

#include "cli/diff/narration.h"
#include "cli/expectations.h"
#include "cli/golden/kept_log.h"
#include "cli/play.h"
#include "proto/io/text.h"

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

Verdict judge_library(const Case& subject, const LoadedScenario& loaded) {
  Verdict verdict{.kind = Kind::kLibrary, .problems = loaded.warnings};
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
  Verdict verdict;
  try {
    LoadedScenario loaded = load_scenario(
        subject.scenario, {.read = options.read, .with_inventory = options.coverage != nullptr});
    std::optional<Coverage::Watcher> watcher;
    if (options.coverage != nullptr) {
      watcher.emplace(*options.coverage, loaded.inventory);
    }
    if (loaded.is_library()) {
      return judge_library(subject, loaded);
    }
    ExpectationCheck expectations(loaded);
    KeptLog log(loaded, subject.name());
    play(std::move(loaded.scenario), subject.name(),
         {&log, &expectations, watcher ? &*watcher : nullptr});
    verdict.problems = loaded.warnings;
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
