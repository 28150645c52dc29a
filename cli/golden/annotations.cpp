#include "cli/golden/annotations.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/markup.h"
#include "io/file/files.h"
#include "io/file/platform.h"
#include "io/file/text.h"

namespace projsim {

std::string github_annotation(const Problem& place, Problem::Severity severity,
                              const std::string& message) {
  constexpr std::array kLevels{"error", "warning", "notice"};
  // GitHub wants the file's path to be relative to the top of the checkout.
  const std::string workspace = environment("GITHUB_WORKSPACE");
  const Path file = workspace.empty()
                        ? Path(place.file)
                        : canonical_path(place.file).lexically_proximate(canonical_path(workspace));
  return fmt::format("::{} file={},line={}{},title=projsim::{}\n",
                     kLevels.at(static_cast<std::size_t>(severity)),
                     to_github_property(to_string(file)), std::max<std::size_t>(place.line, 1),
                     place.column == 0 ? "" : fmt::format(",col={}", place.column),
                     to_github_message(trim(message)));
}

std::string github_annotation(const Problem& problem) {
  return github_annotation(problem, problem.severity, problem.message + '\n' + problem.hint);
}

std::string github_annotations(const Cause& cause, Problem::Severity severity,
                               const Lines& effects) {
  constexpr std::size_t kMostMarked = 10;  // GitHub shows ten of each severity for a step.
  const std::string caveat =
      cause.phrases().size() > 1 ? ", one of several edits that may be the cause\n" : "\n";
  std::string text;
  for (std::size_t i = 0; i < std::min(cause.changes.size(), kMostMarked); ++i) {
    const FieldChange& change = cause.changes[i];
    text +=
        github_annotation(change.place, severity, change.words() + caveat + plain_text(effects));
  }
  return text;
}

}  // namespace projsim
