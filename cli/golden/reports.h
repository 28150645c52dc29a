// Reports the results of `check` to CI systems: as JUnit, Markdown, annotations and HTML pages.
#pragma once

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <array>
#include <ctime>

#include "cli/golden/verdict.h"
#include "cli/markup.h"
#include "cli/view/trace_drawing.h"
#include "io/file/text.h"

namespace projsim {

/// Collects the verdicts of a check, and sums them up in one line, as JUnit or as Markdown.
class CheckResults {
 public:
  /// `report` is what `check` printed about the verdict.
  void add(const Verdict& verdict, const Lines& report) {
    const ExitCode code = verdict.exit_code();
    const std::string name = verdict.subject.name();
    ++(code == ExitCode::kOk ? passed_ : code == ExitCode::kDiffers ? failed_ : errors_);
    invalid_ += verdict.kind == Verdict::Kind::kBadScenario ? 1 : 0;
    seconds_ += verdict.seconds;

    const std::string folder = to_string(Path(name).parent_path());
    junit_cases_ += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                to_xml(printable(folder.empty() ? "projsim" : folder)),
                                to_xml(printable(name)), verdict.seconds);
    if (code == ExitCode::kOk) {
      junit_cases_ += "/>\n";
      return;
    }
    junit_cases_ +=
        fmt::format(">\n      <{0} type=\"{0}\" message=\"{1}\">{2}</{0}>\n    </testcase>\n",
                    code == ExitCode::kError ? "error" : "failure",
                    to_xml(report.empty() ? "" : report.front().text), to_xml(plain_text(report)));
    markdown_sections_.push_back(
        fmt::format("\n### {}\n\n{}", markdown_code(name), markdown_block(report)));
  }

  ExitCode exit_code() const {
    return errors_ > 0 ? ExitCode::kError : failed_ > 0 ? ExitCode::kDiffers : ExitCode::kOk;
  }

  bool all_valid() const { return invalid_ == 0; }

  /// Returns "17 passed, 2 failed", and any counts of invalid scenarios and unreadable goldens.
  std::string summary() const {
    const std::size_t unreadable = errors_ - invalid_;
    return fmt::format("{} passed, {} failed{}{}", passed_, failed_,
                       invalid_ > 0 ? fmt::format(", {} invalid", invalid_) : "",
                       unreadable > 0 ? ", " + counted(unreadable, "unreadable golden") : "");
  }

  /// Returns XML that is valid against the JUnit schemas of both Ant and Jenkins.
  std::string as_junit() const {
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
        "  <testsuite id=\"0\" package=\"projsim\" name=\"projsim\" hostname=\"localhost\" "
        "timestamp=\"{:%Y-%m-%dT%H:%M:%S}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
        "time=\"{:.3f}\">\n    <properties/>\n"
        "{}    <system-out/>\n    <system-err/>\n  </testsuite>\n</testsuites>\n",
        fmt::gmtime(std::time(nullptr)), passed_ + failed_ + errors_, failed_, errors_, seconds_,
        junit_cases_);
  }

  /// Returns a summary that fits a comment on a pull request. `coverage` may be empty.
  std::string as_markdown(const Lines& coverage) const {
    constexpr std::size_t kMaxLength = 60'000;  // GitHub takes 65,536 characters in a comment.
    std::string text = fmt::format("## projsim: {}\n", summary());
    std::size_t left_out = 0;
    for (const std::string& section : markdown_sections_) {
      const bool fits = text.size() + section.size() <= kMaxLength;
      text += fits ? section : "";
      left_out += fits ? 0 : 1;
    }
    if (left_out > 0) {
      text += fmt::format("\nThe job's output has {} more.\n", counted(left_out, "failure"));
    }
    if (!coverage.empty()) {
      const std::string block = markdown_block(coverage);
      text += "\n### Coverage\n\n" +
              (text.size() + block.size() <= kMaxLength ? block : "It is in the job's output.\n");
    }
    return text;
  }

 private:
  std::size_t passed_ = 0;
  std::size_t failed_ = 0;
  std::size_t errors_ = 0;
  std::size_t invalid_ = 0;  ///< The errors in which a scenario did not load or did not finish.
  double seconds_ = 0;
  std::string junit_cases_;
  std::vector<std::string> markdown_sections_;
};

/// Returns a GitHub Actions workflow command that marks the file, and the line if it is known.
inline std::string github_annotation(const Problem& problem, const std::string& message) {
  constexpr std::array kLevels{"error", "warning", "notice"};
  // GitHub wants the file's path to be relative to the top of the checkout.
  const std::string workspace = environment("GITHUB_WORKSPACE");
  const Path file =
      workspace.empty()
          ? Path(problem.file)
          : canonical_path(problem.file).lexically_proximate(canonical_path(workspace));
  return fmt::format("::{} file={},line={}{},title=projsim::{}\n",
                     kLevels.at(static_cast<std::size_t>(problem.severity)),
                     to_github_property(to_string(file)), std::max<std::size_t>(problem.line, 1),
                     problem.column == 0 ? "" : fmt::format(",col={}", problem.column),
                     to_github_message(trim(message)));
}

inline std::string github_annotations(const Verdict& verdict) {
  std::string text;
  for (const std::vector<Problem>* problems : {&verdict.problems, &verdict.unmet}) {
    for (const Problem& problem : *problems) {
      text += github_annotation(problem, problem.message + '\n' + problem.hint);
    }
  }
  const bool is_annotated =
      verdict.kind == Verdict::Kind::kBadScenario && !verdict.problems.empty();
  if (!verdict.explanation.empty() && !is_annotated) {
    const auto severity = verdict.kind >= Verdict::Kind::kDrifted ? Problem::Severity::kError
                                                                  : Problem::Severity::kNote;
    text += github_annotation({.file = verdict.subject.name(), .severity = severity},
                              plain_text(verdict.explanation));
  }
  return text;
}

/// Writes what `check --html` asks for: a viewer page for each failure, in a folder that mirrors
/// the goldens, and an index of them. Each member throws `FileError`.
class FailurePages {
 public:
  /// `tolerance` is that of the check, so that a game's page opens where the check failed.
  explicit FailurePages(Path folder, std::optional<Fixed> tolerance = {})
      : folder_(std::move(folder)), tolerance_(tolerance) {}

  /// Writes a failure's page, or removes the page that an earlier failure of the case left.
  void add(const Verdict& verdict, Lines report) {
    // Each page is a megabyte or more, and one change can fail every scenario.
    constexpr std::size_t kMaxPages = 50;
    const Case& subject = verdict.subject;
    const ExitCode code = verdict.exit_code();
    const Path page = ("pages" / subject.relative_golden()).replace_extension(".html");
    const bool has_run = code != ExitCode::kOk && !verdict.log.empty();
    const bool has_page = has_run && pages_++ < kMaxPages;
    if (has_page && verdict.engine) {
      write(page, page_of_game(verdict, verdict.engine->rules(tolerance_)));
    } else if (has_page) {
      const std::optional<OldRun> golden = verdict.kind < Verdict::Kind::kNoGolden
                                               ? std::optional(read_golden_run(subject.golden))
                                               : std::nullopt;
      write(page,
            viewer_page(take_picture(load_scenario(subject.scenario), subject.name(), golden)));
    } else if (looks_like_a_page(folder_ / page)) {
      std::filesystem::remove(folder_ / page);
    }
    if (has_run && !has_page) {
      report.push_back({fmt::format("only the first {} failures have a page", kMaxPages)});
    }
    if (code != ExitCode::kOk) {
      entries_.push_back({std::string(label_for(code)), subject.name(), std::move(report),
                          has_page ? to_string(page) : ""});
    }
  }

  void write_index(const std::string& file, std::string_view summary) const {
    write(file, index_page(summary, entries_));
  }

 private:
  /// Draws the log that the check kept, since a game may do something else if it runs again.
  static std::string page_of_game(const Verdict& verdict, FieldRules rules) {
    TraceSet set{.title = verdict.subject.name(), .rules = std::move(rules)};
    std::string golden;
    if (verdict.kind < Verdict::Kind::kNoGolden) {
      golden = read_file(verdict.subject.golden);
      set.traces.push_back(trace_of_log("golden", golden));
    }
    set.traces.push_back(trace_of_log("now", verdict.log));
    TraceSurvey survey = survey_traces(std::move(set));
    survey.report = verdict.report();
    return draw_trace_page(survey).text;
  }

  void write(const Path& page, const std::string& text) const {
    const Path file = folder_ / page;
    if (std::filesystem::exists(file) && !looks_like_a_page(file)) {
      throw FileError({.file = to_string(file),
                       .message = "projsim did not write this page, so it does not replace it",
                       .hint = "give --html a folder of its own"});
    }
    make_folders(file.parent_path());
    write_file(file, text);
  }

  Path folder_;
  std::optional<Fixed> tolerance_;
  std::vector<IndexEntry> entries_;
  std::size_t pages_ = 0;
};

}  // namespace projsim
