#include "cli/golden/verdict.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <set>

#include "cli/diff/log_report.h"
#include "cli/expectations.h"
#include "cli/external/game.h"
#include "cli/play.h"
#include "cli/system/threads.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/log/summary.h"

namespace projsim {
namespace {

using Kind = Verdict::Kind;

bool golden_exists(const Path& path) {
  std::error_code ignored;
  return is_standard_stream(path) || std::filesystem::exists(path, ignored);
}

/// Returns whether an expectation tests anything in a run that fires nothing. It does if it needs
/// an event to happen, or counts the shots; "no hit on the knight" would hold trivially.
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

void judge_library(const LoadedScenario& loaded, Verdict& verdict) {
  verdict.kind = Kind::kLibrary;
  if (golden_exists(verdict.subject.golden)) {
    verdict.kind = Kind::kOrphan;
    verdict.explanation = {{"the file has a golden, but is not run because it has no timeline: " +
                            printable(to_string(verdict.subject.golden))}};
  }
  if (!loaded.expectations.empty()) {
    verdict.unmet = {loaded.place_of_expectation(0)};
    verdict.unmet[0].message = "the file has an expect, but is not run because it has no timeline";
  }
}

Verdict judge_scenario(const Case& subject, const JudgeOptions& options) {
  LoadedScenario loaded = load_scenario(
      subject.scenario,
      {.read = options.read, .with_inventory = options.with_coverage, .allows_external = true});
  Verdict verdict{.subject = subject, .problems = loaded.warnings};
  Coverage::Recorder coverage(verdict.coverage, loaded.inventory);
  if (loaded.is_library()) {
    judge_library(loaded, verdict);
    return verdict;
  }
  for (const Expectation& expectation : loaded.expectations) {
    verdict.seeds = std::max(verdict.seeds, expectation.seeds);
  }
  ExpectationCheck expectations(loaded);
  if (loaded.external) {
    verdict.engine = engine_for(*loaded.external, project_file_for(subject.scenario), options.read);
    GameRun run = run_game(*verdict.engine, *loaded.external, subject.name(),
                           [&](const TraceTick& tick) { expectations.on_trace_tick(tick); });
    verdict.unmet = expectations.failures();
    verdict.log = std::move(run.log);
    verdict.fires_nothing = !run.has_content;
    verdict.game_output = std::move(run.output);
    return verdict;
  }
  GoldenLogBuffer log(loaded, subject.name());
  const RunSummary run = play(std::move(loaded.scenario), subject.name(),
                              {&log, &expectations, options.with_coverage ? &coverage : nullptr});
  verdict.fires_nothing =
      !run.has_attacks &&
      std::none_of(loaded.expectations.begin(), loaded.expectations.end(), tests_a_quiet_run);
  if (verdict.fires_nothing) {
    verdict.problems.push_back(
        {.file = subject.name(),
         .message = "the scenario fires nothing and hits nothing",
         .hint = R"(if that is intended, add expect { event: "fire" count: 0 })",
         .severity = Problem::Severity::kWarning});
  }
  verdict.unmet = expectations.failures();
  verdict.log = log.take();
  return verdict;
}

}  // namespace

std::unique_ptr<Sink> make_log_writer(Output& output, const LoadedScenario& loaded) {
  if (loaded.golden_detail == Detail::kSummary) {
    return std::make_unique<SummaryWriter>(output, loaded.fingerprints);
  }
  return std::make_unique<TextLogWriter>(output, loaded.fingerprints);
}

void GoldenLogBuffer::on_tick(const TickReport& report, const Simulation& simulation) {
  writer_->on_tick(report, simulation);
  check_size();
}

void GoldenLogBuffer::on_end(const Simulation& simulation) {
  writer_->on_end(simulation);
  check_size();
}

void GoldenLogBuffer::check_size() {
  if (output_.buffer().size() > limit_value(Limit::kLogSize)) {
    Problem problem = past_limit(Limit::kLogSize, "the size of the scenario's log", name_);
    problem.hint += "; or give the scenario golden_detail: SUMMARY";
    throw FileError(problem);
  }
}

Verdict judge(const Case& subject, const JudgeOptions& options) {
  if (subject.kind == Case::Kind::kOrphan) {
    return {subject, Kind::kOrphan, {{"this golden has no scenario"}}};
  }
  if (subject.kind == Case::Kind::kOutside) {
    return {subject, Kind::kOutside,
            lines_of(fmt::format("the scenario is outside the suite, so {} is not checked\n"
                                 "move it into {}, name it on the command line too, or move its "
                                 "golden to a --golden-dir of its own",
                                 printable(to_string(subject.golden)),
                                 printable(to_string(display_path(subject.roots.scenarios)))))};
  }
  Verdict verdict;
  try {
    if (subject.kind == Case::Kind::kMisnamed) {
      throw FileError(misnamed_scenario_error(subject.scenario));
    }
    verdict = judge_scenario(subject, options);
  } catch (const FileError& error) {
    return {subject, Kind::kBadScenario, lines_of(error.what()), {}, error.problems()};
  } catch (const std::exception& error) {
    return {subject, Kind::kBadScenario, lines_of(error.what())};
  }
  if (!verdict.log.empty()) {
    compare_with_golden(subject.golden, options, verdict);
  }
  if (verdict.kind == Kind::kSame && verdict.unmet.empty()) {
    std::string().swap(verdict.log);  // Assigning to the string would keep its memory.
  }
  return verdict;
}

void Verdict::set_cause(Cause better) {
  explanation.resize(explanation.size() - cause.lines().size());  // `narrate` ends with the cause.
  cause = std::move(better);
  append(explanation, cause.lines());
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
  if (!unmet.empty() || kind == Kind::kDrifted || kind == Kind::kDiffers) {
    append(lines, game_output);
  }
  return lines;
}

std::string note_on_seeds(std::uint32_t seeds) {
  return seeds < 2 ? ""
                   : fmt::format(
                         "; but the golden is only the first of {} seeds that the "
                         "scenario's expectations span, and the others may differ more",
                         seeds);
}

std::string_view label_for(ExitCode code) {
  return code == ExitCode::kOk ? "NOTE" : code == ExitCode::kDiffers ? "FAIL" : "ERROR";
}

void judge_all(const std::vector<Case>& cases, const JudgeOptions& options, std::size_t jobs,
               const std::function<bool(Verdict)>& take) {
  OrderedJobs<Verdict> workers(cases.size(), jobs, [&](std::size_t index) {
    const auto start = std::chrono::steady_clock::now();
    Verdict verdict = judge(cases[index], options);
    verdict.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return verdict;
  });
  Progress progress;
  std::set<std::string> warned;  // A library's warning would come with each scenario that uses it.
  for (std::size_t i = 0; i < cases.size(); ++i) {
    Verdict verdict = workers.take(progress);
    if (verdict.kind > Kind::kLibrary || !verdict.unmet.empty() || !verdict.problems.empty()) {
      progress.erase();
    }
    for (const Problem& problem : verdict.problems) {
      if (verdict.kind != Kind::kBadScenario && warned.insert(to_string(problem)).second) {
        print_problems({problem});
      }
    }
    if (!take(std::move(verdict))) {
      return;
    }
  }
}

void compare_with_golden(const Path& golden, const JudgeOptions& options, Verdict& verdict) {
  if (!golden_exists(golden)) {
    verdict.kind = Kind::kNoGolden;
    verdict.explanation = {{"the scenario has no golden: " + printable(to_string(golden))}};
    return;
  }
  try {
    std::string text = options.read(golden);
    if (text == verdict.log) {
      return;
    }
    FieldRules rules = verdict.engine.value_or(Engine()).rules(options.tolerance);
    const Difference diff =
        compare_log_files({std::move(text), input_name(golden)}, {verdict.log, "this run"}, rules);
    verdict.cause = cause_of(diff);
    if (diff.kind != Difference::Kind::kNone) {
      verdict.extent = describe_extent(diff);
      verdict.kills = describe_kills(diff);
      verdict.kind = diff.tolerated    ? Kind::kTolerated
                     : diff.is_drift() ? Kind::kDrifted
                                       : Kind::kDiffers;
      verdict.explanation = narrate(diff, {"golden", "now"});
      const std::string note = note_on_seeds(verdict.seeds);
      for (Line& line : verdict.explanation) {
        line.text += line.text.ends_with(verdict.extent) ? note : "";
      }
      verdict.extent += note;
    } else if (diff.headers_differ) {
      if (const auto& [before, now] = diff.logs;
          before && before->header.detail != now->header.detail) {
        verdict.cause.notes.push_back(
            fmt::format("golden_detail is now {}",
                        now->header.detail == Detail::kSummary ? "SUMMARY" : "FULL"));
      }
      const std::string cause = fmt::format("{}", fmt::join(verdict.cause.phrases(), "; "));
      verdict.kind = Kind::kStale;
      verdict.explanation = {{"the behaviour is the same, but the golden's header is stale" +
                              (cause.empty() ? "" : ": " + cause)}};
    }
  } catch (const FileError& error) {
    const bool is_later = dynamic_cast<const UnsupportedFormat*>(&error) != nullptr;
    verdict.kind = is_later ? Kind::kLaterGolden : Kind::kDamagedGolden;
    verdict.explanation = lines_of(error.what());
  }
}

}  // namespace projsim
