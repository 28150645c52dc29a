// `projsim check`: runs scenarios against their goldens and expectations, and writes CI reports.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/console.h"
#include "cli/golden/check_results.h"
#include "cli/golden/failure_pages.h"
#include "cli/golden/markdown_report.h"
#include "cli/golden/watch.h"
#include "cli/markup.h"
#include "cli/option_values.h"
#include "cli/review/branch_report.h"
#include "cli/review/failure_groups.h"
#include "cli/review/renames.h"
#include "io/file/platform.h"
#include "io/file/text.h"
#include "io/message/format.h"

namespace projsim {
namespace {

using Kind = Verdict::Kind;

class Check : public Subcommand {
 public:
  About about() const override {
    return {"check", "Run scenarios, and check each against its golden log and its expectations",
            "projsim check\n"
            "projsim check scenarios/weapons --filter bow --watch\n"
            "projsim check --base main --strict --markdown summary.md\n"
            "projsim check --shard 2/8 --junit results.xml --actual-dir actual"};
  }

  void declare(Options& options) override {
    suite_.declare(options);
    options.optional(
        {"--tolerance",
         "Pass if no outcome changes and no number changes by more than D (default: exact match)",
         "D"},
        tolerance_);
    options.flag({"--coverage",
                  "List the definitions, actions and processors that no scenario uses in its run"},
                 coverage_);
    options.optional(
        {"--base", "Also report what the current git branch changed since it forked from REV",
         "REV"},
        base_);
    options.flag(
        {"--strict", "With --base, fail if a definition changed but no golden shows the change"},
        strict_);
    options.flag({"--fail-fast", "Stop at the first scenario that fails"}, fail_fast_);
    options.flag({"--watch", "Check again whenever a file changes, until Ctrl-C"}, watch_);
    options.optional({"--shard",
                      "Split the scenarios into N parts, and run part K, counting from 1 (default: "
                      "the CI job's shard, or all)",
                      "K/N"},
                     shard_);
    options.optional({"--junit", "Write a JUnit XML report to FILE", "FILE"}, junit_);
    options.optional({"--markdown", "Write a Markdown summary for a pull request to FILE", "FILE"},
                     markdown_);
    options.optional(
        {"--html", "Write an HTML index of the failures, and a viewer page for each, into DIR",
         "DIR"},
        html_dir_);
    options.optional({"--actual-dir", "Write the log of each failing run into DIR", "DIR"},
                     actual_dir_);
    options.flag({"--github", "Print annotations for GitHub Actions"}, github_);
    printer_.declare(options);
  }

  ExitCode run() override {
    if (strict_ && base_.empty()) {
      throw std::runtime_error("--strict needs --base, to know which definitions changed");
    }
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
      options.read = watcher.reader();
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

    annotated_.clear();
    std::optional<BranchReport> branch =
        base_.empty() || shard.index > 0 ? std::nullopt : std::optional(review(suite));
    Coverage coverage;
    FailurePages pages(html_dir_, options.tolerance);
    CheckResults results;
    const std::vector<Verdict> verdicts =
        judge_cases(cases, options, jobs, results, coverage, pages);
    if (results.exit_code() == ExitCode::kOk && shard.index == 0) {
      require_a_scenario(suite);
    }
    const std::size_t not_run = cases.size() - results.count();
    const bool is_whole =
        not_run == 0 && shard.count == 1 && suite_.filters.empty() && results.all_valid();
    const Lines unexercised = coverage_ ? coverage.report(is_whole) : Lines();
    printer_.print(unexercised);
    if (branch) {
      for (const Verdict& verdict : verdicts) {
        if (verdict.kind == Kind::kDrifted || verdict.kind == Kind::kDiffers) {
          branch->add_failed_run(verdict.subject.golden);
        }
      }
      print_review(*branch);
    }

    const std::size_t unreached = strict_ && branch ? branch->unreached_count() : 0;
    const std::size_t unnoticed = strict_ && branch ? branch->unnoticed_count() : 0;
    const ExitCode code = std::max(results.exit_code(),
                                   unreached + unnoticed > 0 ? ExitCode::kDiffers : ExitCode::kOk);
    const std::string summary =
        results.summary() + (unreached > 0 ? ", " + counted(unreached, "unreached change") : "") +
        (unnoticed > 0 ? ", " + counted(unnoticed, "unnoticed change") : "");
    printer_.print(
        {{summary + (not_run > 0 ? fmt::format(", {} not run", not_run) : "") +
              (shard.count > 1 ? fmt::format(" (shard {} of {})", shard.index + 1, shard.count)
                               : ""),
          code == ExitCode::kOk ? Tone::kGood : Tone::kBad}});
    save(junit_, results.as_junit());
    if (!markdown_.empty()) {
      save(markdown_, as_markdown(summary, verdicts, unexercised, branch));
    }
    if (!html_dir_.empty()) {
      pages.write_index(
          shard.count > 1 ? fmt::format("index-{}.html", shard.index + 1) : "index.html", summary);
    }
    return code;
  }

  /// Prints the failures and the notices, and returns them without their logs. They are printed as
  /// they come, up to the first that may share its cause with a later one. The rest wait for the
  /// end.
  std::vector<Verdict> judge_cases(const std::vector<Case>& cases, const JudgeOptions& options,
                                   std::size_t jobs, CheckResults& results, Coverage& coverage,
                                   FailurePages& pages) {
    std::vector<Verdict> verdicts;
    std::size_t printed = 0;
    Renames renames(suite_);
    std::set<Path> left_behind;  // Each of these goldens is reported with its renamed scenario.
    judge_all(cases, options, jobs, [&](Verdict verdict) {
      renames.explain(verdict, options);
      if (!verdict.old_golden.empty()) {
        left_behind.insert(absolute_of(verdict.old_golden));
      } else if (verdict.kind == Kind::kOrphan &&
                 left_behind.contains(absolute_of(verdict.subject.golden))) {
        results.skip();
        return true;
      }
      const bool has_passed = verdict.exit_code() == ExitCode::kOk;
      if (!actual_dir_.empty()) {
        write_actual_log(verdict.subject, has_passed ? "" : verdict.log);
      }
      if (!html_dir_.empty()) {
        pages.write_page(verdict);
      }
      coverage.add(verdict.coverage);
      if (has_passed && verdict.explanation.empty() && verdict.problems.empty()) {
        results.add(verdict, {});
        return true;
      }
      if (printed == verdicts.size() && !may_share_cause(verdict)) {
        print_group({{&verdict}});
        ++printed;
      }
      verdict.coverage = {};
      std::string().swap(verdict.log);
      verdicts.push_back(std::move(verdict));
      return !fail_fast_ || has_passed;
    });
    find_changed_values(verdicts);
    for (const FailureGroup& group : group_by_cause(std::span(verdicts).subspan(printed))) {
      print_group(group);
    }
    for (const Verdict& verdict : verdicts) {
      const Lines lines = report_with_advice({{&verdict}});
      results.add(verdict, lines);
      if (verdict.exit_code() != ExitCode::kOk) {
        pages.add_to_index(verdict, lines);
      }
    }
    return verdicts;
  }

  /// Reviews what the branch did at the paths that are checked.
  BranchReport review(const std::vector<Case>& suite) const {
    std::vector<Path> goldens;
    for (const std::string& given : suite_.paths_or_default()) {
      const Roots roots = suite_.roots_of(given);
      goldens.push_back(std::filesystem::is_directory(given) ? roots.mirror_of(given)
                                                             : roots.golden_of(given));
    }
    std::set<Path> seen;
    std::vector<Roots> suites;
    for (const Case& subject : suite) {
      if (seen.insert(subject.roots.scenarios).second) {
        suites.push_back(subject.roots);
        // A folder such as "." may have suites below it, each with goldens of its own.
        if (std::none_of(goldens.begin(), goldens.end(),
                         [&](const Path& path) { return is_in(subject.golden, path); })) {
          goldens.push_back(subject.roots.goldens);
        }
      }
    }
    FieldRules rules({}, tolerance_.empty() ? std::vector<std::string>() : std::vector{tolerance_});
    return BranchReport(review_branch(Branch(base_, goldens), suites, goldens, rules));
  }

  void print_review(const BranchReport& branch) const {
    printer_.print({{"since " + printable(base_) + ':', Tone::kNotice}});
    Lines lines = branch.as_text();
    std::erase_if(lines, [](const Line& line) { return line.text.empty(); });
    printer_.print(indented(lines));
    if (github_) {
      print(
          branch.as_annotations(strict_ ? Problem::Severity::kError : Problem::Severity::kWarning));
    }
  }

  void print_group(const FailureGroup& group) {
    const ExitCode code = group.first().exit_code();
    if (const Lines lines = report_with_advice(group); !lines.empty()) {
      printer_.print_entry(label_for(code), group.subject(),
                           code == ExitCode::kOk ? Tone::kNotice : Tone::kBad, lines);
    }
    if (github_) {
      print_new_annotations(group.annotations());
    }
  }

  /// A problem in a shared file comes with each scenario that imports it, and is printed once.
  void print_new_annotations(std::string_view annotations) {
    while (!annotations.empty()) {
      if (const std::string line(take_line(annotations)); annotated_.insert(line).second) {
        print(line + '\n');
      }
    }
  }

  Lines report_with_advice(const FailureGroup& group) const {
    const Kind kind = group.first().kind;
    const Case& subject = group.first().subject;
    Lines lines = group.report();
    if (kind == Kind::kDrifted || kind == Kind::kDiffers) {
      lines.push_back(
          {fmt::format("to look: projsim view {} --golden {} -o failure.html",
                       as_argument(subject.name()), as_argument(to_string(subject.golden)))});
    }
    const bool meets_expectations =
        std::all_of(group.members.begin(), group.members.end(),
                    [](const Verdict* member) { return member->unmet.empty(); });
    if (const Path& old_golden = group.first().old_golden; !old_golden.empty()) {
      const Path folder = subject.golden.parent_path();
      lines.push_back({fmt::format(
          "to move the golden: {}mv {} {}",
          std::filesystem::exists(folder) ? ""
                                          : "mkdir -p " + as_argument(to_string(folder)) + " && ",
          as_argument(to_string(old_golden)), as_argument(to_string(subject.golden)))});
    } else if (kind == Kind::kOrphan) {
      lines.push_back({looks_like_a_golden(subject.golden)
                           ? "to remove the golden: projsim accept --prune" + suite_.arguments()
                           : "the golden is not a projsim log, so move or remove it yourself"});
    } else if (kind >= Kind::kStale && kind < Kind::kLaterGolden && kind != Kind::kOutside &&
               meets_expectations) {
      lines.push_back({group.members.size() == 1
                           ? "to accept: projsim accept " + suite_.arguments_for(subject)
                           : "to accept every change: projsim accept" + selection()});
    }
    return lines;
  }

  /// Returns shell arguments that select all that is checked, each preceded by a space.
  std::string selection() const {
    std::string text = suite_.arguments();
    for (const std::string& filter : suite_.filters) {
      text += " --filter=" + shell_word(filter);
    }
    return text;
  }

  /// Returns a summary that fits a comment on a pull request. The review has half of the room.
  std::string as_markdown(const std::string& summary, const std::vector<Verdict>& verdicts,
                          const Lines& unexercised,
                          const std::optional<BranchReport>& branch) const {
    const std::string of_branch = branch ? '\n' + branch->as_markdown(kLongestComment / 2) : "";
    MarkdownReport report("projsim: " + summary, kLongestComment - of_branch.size());
    for (const FailureGroup& group : group_by_cause(verdicts)) {
      if (group.first().exit_code() != ExitCode::kOk) {
        report.add_section(
            group.members.size() == 1 ? markdown_code(group.subject()) : group.subject(),
            report_with_advice(group));
      }
    }
    report.add_section("Coverage", unexercised);
    return report.text() + of_branch;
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
      throw FileError(
          {.file = junit_, .message = "--junit and --markdown would both write this file"});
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
            "--actual-dir is in the folder of the goldens, which check never writes to\n"
            "  choose another folder");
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
  std::string base_;
  std::string shard_;
  std::string junit_;
  std::string markdown_;
  std::string actual_dir_;
  std::string html_dir_;
  bool strict_ = false;
  bool coverage_ = false;
  bool fail_fast_ = false;
  bool watch_ = false;
  bool github_ = false;
  ReportPrinter printer_;
  std::set<std::string> annotated_;
};

}  // namespace

std::unique_ptr<Subcommand> make_check() { return std::make_unique<Check>(); }

}  // namespace projsim
