#include "cli/golden/reports.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "cli/markup.h"
#include "io/file/output.h"
#include "io/file/platform.h"
#include "io/file/text.h"

namespace projsim {
namespace {

std::size_t count_results(const std::vector<CheckResult>& results, ExitCode code) {
  return static_cast<std::size_t>(
      std::count_if(results.begin(), results.end(),
                    [&](const CheckResult& result) { return result.code == code; }));
}

std::string junit_test_case(const CheckResult& result) {
  const std::string folder = to_string(Path(result.name).parent_path());
  std::string xml = fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")",
                                to_xml(printable(folder.empty() ? "projsim" : folder)),
                                to_xml(printable(result.name)), result.seconds);
  if (result.code == ExitCode::kOk) {
    return xml + "/>\n";
  }
  return xml +
         fmt::format(">\n      <{0} type=\"{0}\" message=\"{1}\">{2}</{0}>\n    </testcase>\n",
                     result.code == ExitCode::kError ? "error" : "failure",
                     to_xml(result.report.empty() ? "" : result.report.front().text),
                     to_xml(plain_text(result.report)));
}

/// GitHub wants the file's path to be relative to the top of the checkout.
std::string annotation(std::string_view level, const Problem& place, const std::string& message) {
  const std::string workspace = environment("GITHUB_WORKSPACE");
  const Path file = workspace.empty()
                        ? Path(place.file)
                        : identity_of(place.file).lexically_proximate(identity_of(workspace));
  return fmt::format("::{} file={},line={}{},title=projsim::{}\n", level,
                     to_github_property(to_string(file)), std::max<std::size_t>(place.line, 1),
                     place.column == 0 ? "" : fmt::format(",col={}", place.column),
                     to_github_message(trim(message)));
}

}  // namespace

std::string describe_results(const std::vector<CheckResult>& results) {
  const auto invalid = static_cast<std::size_t>(std::count_if(
      results.begin(), results.end(), [](const CheckResult& result) { return result.is_invalid; }));
  const std::size_t unreadable = count_results(results, ExitCode::kError) - invalid;
  return fmt::format("{} passed, {} failed{}{}", count_results(results, ExitCode::kOk),
                     count_results(results, ExitCode::kDiffers),
                     invalid > 0 ? fmt::format(", {} invalid", invalid) : "",
                     unreadable > 0 ? ", " + counted(unreadable, "unreadable golden") : "");
}

std::string as_junit(const std::vector<CheckResult>& results) {
  std::string cases;
  double seconds = 0;
  for (const CheckResult& result : results) {
    cases += junit_test_case(result);
    seconds += result.seconds;
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite id=\"0\" package=\"projsim\" name=\"projsim\" hostname=\"localhost\" "
      "timestamp=\"{:%Y-%m-%dT%H:%M:%S}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
      "time=\"{:.3f}\">\n"
      "    <properties/>\n{}    <system-out/>\n    <system-err/>\n  </testsuite>\n</testsuites>\n",
      fmt::gmtime(std::time(nullptr)), results.size(), count_results(results, ExitCode::kDiffers),
      count_results(results, ExitCode::kError), seconds, cases);
}

std::string as_markdown(const std::vector<CheckResult>& results, const Lines& coverage) {
  constexpr std::size_t kMaxLength = 60'000;  // GitHub takes 65,536 characters in a comment.
  std::string text = fmt::format("## projsim: {}\n", describe_results(results));
  std::size_t left_out = 0;
  for (const CheckResult& result : results) {
    if (result.code != ExitCode::kOk) {
      const std::string section =
          fmt::format("\n### {}\n\n{}", markdown_code(result.name), markdown_block(result.report));
      const bool fits = text.size() + section.size() <= kMaxLength;
      text += fits ? section : "";
      left_out += fits ? 0 : 1;
    }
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

std::string as_annotations(const Case& subject, const Verdict& verdict) {
  constexpr std::array kLevels{"error", "warning", "notice"};
  std::string text;
  for (const std::vector<Problem>* problems : {&verdict.problems, &verdict.unmet}) {
    for (const Problem& problem : *problems) {
      text += annotation(kLevels.at(static_cast<std::size_t>(problem.severity)), problem,
                         problem.message + '\n' + problem.hint);
    }
  }
  const bool is_annotated =
      verdict.kind == Verdict::Kind::kBadScenario && !verdict.problems.empty();
  if (!verdict.explanation.empty() && !is_annotated) {
    text += annotation(verdict.kind >= Verdict::Kind::kDrifted ? "error" : "notice",
                       {subject.name()}, plain_text(verdict.explanation));
  }
  return text;
}

void FailurePages::add(const Case& subject, const Verdict& verdict, const CheckResult& result) {
  // Each page is a megabyte or more, and one change can fail every scenario.
  constexpr std::size_t kMaxPages = 50;
  const Path page =
      ("pages" / subject.golden.lexically_relative(subject.goldens)).replace_extension(".html");
  const bool has_run = result.code != ExitCode::kOk && !verdict.log.empty();
  const bool has_page = has_run && pages_ < kMaxPages;
  if (has_page) {
    ++pages_;
    const std::optional<OldRun> golden = verdict.kind < Verdict::Kind::kNoGolden
                                             ? std::optional(read_golden_run(subject.golden))
                                             : std::nullopt;
    write_page(page,
               viewer_page(take_picture(load_scenario(subject.scenario), subject.name(), golden)));
  } else if (looks_like_a_page(folder_ / page)) {
    std::filesystem::remove(folder_ / page);
  }
  if (result.code != ExitCode::kOk) {
    entries_.push_back({std::string(label_for(result.code)), result.name, result.report,
                        has_page ? to_string(page) : ""});
    if (has_run && !has_page) {
      entries_.back().report.push_back(
          {fmt::format("only the first {} failures have a page", kMaxPages)});
    }
  }
}

void FailurePages::write_index(const std::string& file, std::string_view summary) const {
  write_page(file, index_page(summary, entries_));
}

void FailurePages::write_page(const Path& page, const std::string& text) const {
  const Path file = folder_ / page;
  if (std::filesystem::exists(file) && !looks_like_a_page(file)) {
    throw FileError({.file = to_string(file),
                     .message = "projsim did not write this page, so it does not replace it",
                     .hint = "give --html a folder of its own"});
  }
  make_folders(file.parent_path());
  write_file(file, text);
}

}  // namespace projsim
