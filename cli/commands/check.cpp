// `projsim check`: runs scenarios against their goldens and expectations, and writes CI reports.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/console.h"
#include "cli/golden/reports.h"
#include "cli/golden/watch.h"
#include "cli/option_values.h"
#include "io/file/platform.h"
#include "io/file/text.h"
#include "io/message/format.h"

namespace projsim {
namespace {

using Kind = Verdict::Kind;

class Check : public Subcommand {
 public:
  About about() const override {
    return {"check", "Run scenarios against their goldens and expectations",
            "projsim check\n"
            "projsim check scenarios/weapons --filter bow --watch\n"
            "projsim check --shard 2/8 --junit results.xml --actual-dir actual"};
  }

  void declare(Options& options) override {
    suite_.declare(options);
    options.optional(
        {"--tolerance", "Pass if no outcome changes, and no number by more than this", "D"},
        tolerance_);
    options.flag(
        {"--coverage", "List the definitions, actions and processors that no run exercises"},
        coverage_);
    options.flag({"--fail-fast", "Stop at the first failure"}, fail_fast_);
    options.flag({"--watch", "Check again whenever a file changes, until Ctrl-C"}, watch_);
    options.optional({"--shard", "Run only part K of N, counting from 1", "K/N"}, shard_);
    options.optional({"--junit", "Write a JUnit XML report", "FILE"}, junit_);
    options.optional({"--markdown", "Write a summary for a pull request", "FILE"}, markdown_);
    options.optional({"--html", "Write an index of failures, and a viewer for each", "DIR"},
                     html_dir_);
    options.optional({"--actual-dir", "Write each failure's log into this folder", "DIR"},
                     actual_dir_);
    options.flag({"--github", "Print annotations for GitHub Actions"}, github_);
    printer_.declare(options);
  }

  ExitCode run() override {
    read_bazel_environment();
    JudgeOptions options{.tolerance = tolerance_option(tolerance_), .with_coverage = coverage_};
    const Shard shard = choose_shard(shard_);
    const std::size_t jobs = jobs_option(suite_.jobs);
    while (watch_) {
      FileWatcher watcher;
      for (const std::string& given : suite_.paths_or_default()) {
        watcher.add(given);
        watcher.add(suite_.roots_of(given).goldens);
      }
      options.read = [&](const Path& file) {
        watcher.add(file);
        return read_file(file);
      };
      try {
        check_once(options, shard, jobs);
      } catch (const std::runtime_error& error) {
        print_error(error.what());
      }
      printer_.print({{"watching for changes", Tone::kNotice}});
      watcher.wait_for_change();
    }
    if (!(junit_ + markdown_ + html_dir_ + actual_dir_).empty()) {
      defer_output_errors();
    }
    return check_once(options, shard, jobs);
  }

 private:
  /// Takes defaults from the environment of a Bazel test. Options on the command line win.
  void read_bazel_environment() {
    junit_ = junit_.empty() ? environment("XML_OUTPUT_FILE") : junit_;
    actual_dir_ = actual_dir_.empty() ? environment("TEST_UNDECLARED_OUTPUTS_DIR") : actual_dir_;
    fail_fast_ = fail_fast_ || environment("TESTBRIDGE_TEST_RUNNER_FAIL_FAST") == "1";
    if (const std::string only = environment("TESTBRIDGE_TEST_ONLY");
        suite_.filters.empty() && !only.empty()) {
      suite_.filters = {only};
    }
  }

  ExitCode check_once(const JudgeOptions& options, Shard shard, std::size_t jobs) {
    const std::vector<Case> suite = find_suite(suite_);
    refuse_harmful_outputs(suite);
    // Scenarios go to the shards round-robin. Misnamed files and stray goldens go to the first.
    std::vector<Case> cases;
    for (std::size_t i = 0; i < suite.size(); ++i) {
      if (shard.index == (suite[i].kind == Case::Kind::kScenario ? i % shard.count : 0)) {
        cases.push_back(suite[i]);
      }
    }

    Coverage coverage;
    CheckResults results;
    FailurePages pages(html_dir_, options.tolerance);
    std::size_t not_run = cases.size();
    judge_all(cases, options, jobs, [&](const Verdict& verdict) {
      const Lines lines = report(verdict);
      if (verdict.kind != Kind::kLibrary || !verdict.unmet.empty()) {
        results.add(verdict, lines);
      }
      --not_run;
      coverage.add(verdict.coverage);
      if (!html_dir_.empty()) {
        pages.add(verdict, lines);
      }
      return !fail_fast_ || results.exit_code() == ExitCode::kOk;
    });
    const ExitCode code = results.exit_code();
    if (code == ExitCode::kOk && shard.index == 0) {
      require_a_scenario(suite);
    }
    const bool is_whole =
        not_run == 0 && shard.count == 1 && suite_.filters.empty() && results.all_valid();
    const Lines unexercised = coverage_ ? coverage.report(is_whole) : Lines();
    printer_.print(unexercised);

    const std::string summary = results.summary();
    printer_.print(
        {{summary + (not_run > 0 ? fmt::format(", {} not run", not_run) : "") +
              (shard.count > 1 ? fmt::format(" (shard {} of {})", shard.index + 1, shard.count)
                               : ""),
          code == ExitCode::kOk ? Tone::kGood : Tone::kBad}});
    save(junit_, results.as_junit());
    save(markdown_, results.as_markdown(unexercised));
    if (!html_dir_.empty()) {
      pages.write_index(
          shard.count > 1 ? fmt::format("index-{}.html", shard.index + 1) : "index.html", summary);
    }
    return code;
  }

  /// Prints a verdict, with advice on what to do about it, and returns the lines below its heading.
  /// It also prints the annotations for --github, and writes the log for --actual-dir.
  Lines report(const Verdict& verdict) const {
    const Case& subject = verdict.subject;
    const ExitCode code = verdict.exit_code();
    Lines lines = verdict.report();
    if (verdict.kind == Kind::kDrifted || verdict.kind == Kind::kDiffers) {
      lines.push_back(
          {fmt::format("to look: projsim view {} --golden {} -o failure.html",
                       as_argument(subject.name()), as_argument(to_string(subject.golden)))});
    }
    if (verdict.kind == Kind::kOrphan) {
      lines.push_back({looks_like_a_golden(subject.golden)
                           ? "to remove the golden: projsim accept --prune" + suite_.arguments()
                           : "it is not a projsim log, so move or remove it yourself"});
    } else if (verdict.kind >= Kind::kStale && verdict.kind < Kind::kLaterGolden &&
               verdict.kind != Kind::kOutside && verdict.unmet.empty()) {
      lines.push_back({"to accept: projsim accept " + suite_.arguments_for(subject)});
    }
    if (!lines.empty()) {
      const Tone tone = code == ExitCode::kOk ? Tone::kNotice : Tone::kBad;
      printer_.print_entry(label_for(code), subject.name(), tone, lines);
    }
    if (github_) {
      print(github_annotations(verdict));
    }
    if (!actual_dir_.empty()) {
      write_actual_log(subject, code == ExitCode::kOk ? "" : verdict.log);
    }
    return lines;
  }

  /// Writes a failure's log to --actual-dir. Given no log, it removes that of an earlier failure.
  void write_actual_log(const Case& subject, const std::string& log) const {
    const Path file = actual_dir_ / subject.relative_golden();
    if (!log.empty()) {
      save(file, log);
    } else if (std::filesystem::exists(file) && looks_like_a_golden(file)) {
      std::filesystem::remove(file);
    }
  }

  void refuse_harmful_outputs(const std::vector<Case>& suite) const {
    if (!junit_.empty() && !markdown_.empty() && !is_standard_stream(junit_) &&
        canonical_path(junit_) == canonical_path(markdown_)) {
      throw FileError({.file = junit_, .message = "--junit and --markdown would both write this"});
    }
    for (const Path report : {junit_, markdown_}) {
      if (format_named_by(report) ||
          (extension_of(report) == ".log" && std::filesystem::exists(report) &&
           looks_like_a_golden(report))) {
        throw FileError(
            {.file = to_string(report),
             .message = "this is the name of a scenario or a golden, so no report is written there",
             .hint = "give the report a name of its own"});
      }
    }
    std::set<Path> checked;
    for (const Case& subject : suite) {
      if (!actual_dir_.empty() && checked.insert(subject.roots.goldens).second &&
          is_in(canonical_path(actual_dir_), canonical_path(subject.roots.goldens))) {
        throw std::runtime_error(
            "--actual-dir is in the folder of the goldens, which check never writes");
      }
    }
  }

  /// Writes a file that an option names. If the option was not given, `file` is empty.
  static void save(const Path& file, std::string_view text) {
    if (!file.empty()) {
      make_folders(file.parent_path());
      write_file(file, text);
    }
  }

  SuiteOptions suite_;
  std::string tolerance_;
  std::string shard_;
  std::string junit_;
  std::string markdown_;
  std::string actual_dir_;
  std::string html_dir_;
  bool coverage_ = false;
  bool fail_fast_ = false;
  bool watch_ = false;
  bool github_ = false;
  ReportPrinter printer_;
};

}  // namespace

std::unique_ptr<Subcommand> make_check() { return std::make_unique<Check>(); }

}  // namespace projsim
