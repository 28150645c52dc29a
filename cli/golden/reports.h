// Reports the results of `check` to CI systems: as JUnit, Markdown, annotations and HTML pages.
#pragma once

#include <string>
#include <vector>

#include "cli/golden/verdict.h"
#include "cli/view/pages.h"

namespace projsim {

/// What the reports keep of a verdict.
struct CheckResult {
  std::string name;  ///< The scenario's path, or the golden's if it has no scenario.
  ExitCode code = ExitCode::kOk;
  Lines report;
  double seconds = 0;
  bool is_invalid = false;  ///< The scenario did not load, or did not run to its end.
};

/// Returns "17 passed, 2 failed", and any counts of invalid scenarios and unreadable goldens.
std::string describe_results(const std::vector<CheckResult>& results);

/// Returns XML that is valid against the JUnit schemas of both Ant and Jenkins.
std::string as_junit(const std::vector<CheckResult>& results);

/// Returns a summary that is short enough for a comment on a pull request. `coverage` may be empty.
std::string as_markdown(const std::vector<CheckResult>& results, const Lines& coverage);

/// Returns GitHub Actions workflow commands that mark the file, and the line if it is known.
std::string as_annotations(const Case& subject, const Verdict& verdict);

/// Writes what `check --html` asks for: a viewer page for each failure, in a folder that mirrors
/// the goldens, and an index of them. Each member throws `FileError`.
class FailurePages {
 public:
  explicit FailurePages(Path folder) : folder_(std::move(folder)) {}

  /// Writes a failure's page, or removes the page that an earlier failure of the case left.
  void add(const Case& subject, const Verdict& verdict, const CheckResult& result);
  void write_index(const std::string& file, std::string_view summary) const;

 private:
  void write_page(const Path& page, const std::string& text) const;

  Path folder_;
  std::vector<IndexEntry> entries_;
  std::size_t pages_ = 0;
};

}  // namespace projsim
