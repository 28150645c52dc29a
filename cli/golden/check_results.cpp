#include "cli/golden/check_results.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>

#include "cli/markup.h"
#include "io/file/text.h"

namespace projsim {

void CheckResults::add(const Verdict& verdict, const Lines& report) {
  const ExitCode code = verdict.exit_code();
  ++count_;
  if (verdict.kind == Verdict::Kind::kLibrary && code == ExitCode::kOk) {
    return;
  }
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
}

ExitCode CheckResults::exit_code() const {
  return errors_ > 0 ? ExitCode::kError : failed_ > 0 ? ExitCode::kDiffers : ExitCode::kOk;
}

std::string CheckResults::summary() const {
  const std::size_t unreadable = errors_ - invalid_;
  return fmt::format("{} passed, {} failed{}{}", passed_, failed_,
                     invalid_ > 0 ? fmt::format(", {} invalid", invalid_) : "",
                     unreadable > 0 ? ", " + counted(unreadable, "unreadable golden") : "");
}

std::string CheckResults::as_junit() const {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite id=\"0\" package=\"projsim\" name=\"projsim\" hostname=\"localhost\" "
      "timestamp=\"{:%Y-%m-%dT%H:%M:%S}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
      "time=\"{:.3f}\">\n    <properties/>\n"
      "{}    <system-out/>\n    <system-err/>\n  </testsuite>\n</testsuites>\n",
      fmt::gmtime(std::time(nullptr)), passed_ + failed_ + errors_, failed_, errors_, seconds_,
      junit_cases_);
}

}  // namespace projsim
