#include "cli/golden/reports.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "cli/markup.h"
#include "io/file/environment.h"
#include "io/file/text.h"

namespace projsim {
namespace {

std::size_t count_of(const std::vector<Result>& results, ExitCode code) {
  return static_cast<std::size_t>(std::count_if(
      results.begin(), results.end(),
      [&](const Result& result) { return result.code == code && !result.is_library; }));
}

std::string test_case(const Result& result) {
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

/// GitHub wants a path from the top of the checkout.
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

std::string tell_results(const std::vector<Result>& results) {
  const auto invalid = static_cast<std::size_t>(std::count_if(
      results.begin(), results.end(), [](const Result& result) { return result.is_invalid; }));
  const std::size_t unreadable = count_of(results, ExitCode::kError) - invalid;
  return fmt::format("{} passed, {} failed{}{}", count_of(results, ExitCode::kOk),
                     count_of(results, ExitCode::kDiffers),
                     invalid > 0 ? fmt::format(", {} invalid", invalid) : "",
                     unreadable > 0 ? ", " + counted(unreadable, "unreadable golden") : "");
}

std::string as_junit(const std::vector<Result>& results) {
  std::string cases;
  std::size_t count = 0;
  double seconds = 0;
  for (const Result& result : results) {
    if (!result.is_library) {
      cases += test_case(result);
      seconds += result.seconds;
      ++count;
    }
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite id=\"0\" package=\"projsim\" name=\"projsim\" hostname=\"localhost\" "
      "timestamp=\"{:%Y-%m-%dT%H:%M:%S}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
      "time=\"{:.3f}\">\n"
      "    <properties/>\n{}    <system-out/>\n    <system-err/>\n  </testsuite>\n</testsuites>\n",
      fmt::gmtime(std::time(nullptr)), count, count_of(results, ExitCode::kDiffers),
      count_of(results, ExitCode::kError), seconds, cases);
}

std::string as_markdown(const std::vector<Result>& results, const Lines& coverage) {
  constexpr std::size_t kLongest = 60'000;  // GitHub takes 65,536 characters in a comment.
  std::string text = fmt::format("## projsim: {}\n", tell_results(results));
  std::size_t left_out = 0;
  for (const Result& result : results) {
    if (result.code != ExitCode::kOk) {
      const std::string section =
          fmt::format("\n### {}\n\n{}", markdown_code(result.name), markdown_block(result.report));
      const bool fits = text.size() + section.size() <= kLongest;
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
            (text.size() + block.size() <= kLongest ? block : "It is in the job's output.\n");
  }
  return text;
}

std::string as_annotations(const Result& result, const Verdict& verdict) {
  constexpr std::array kLevels{"error", "warning", "notice"};
  std::string text;
  for (const std::vector<Problem>* problems : {&verdict.problems, &verdict.unmet}) {
    for (const Problem& problem : *problems) {
      text += annotation(kLevels.at(static_cast<std::size_t>(problem.severity)), problem,
                         problem.message + '\n' + problem.hint);
    }
  }
  const bool told = verdict.kind == Verdict::Kind::kBadScenario && !verdict.problems.empty();
  if (!verdict.story.empty() && !told) {
    text += annotation(verdict.kind >= Verdict::Kind::kDrifted ? "error" : "notice", {result.name},
                       plain_text(verdict.story));
  }
  return text;
}

}  // namespace projsim
