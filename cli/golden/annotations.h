// Writes the workflow commands with which GitHub Actions marks a line of a pull request.
#pragma once

#include <string>

#include "cli/diff/cause.h"

namespace projsim {

/// Marks the file, and the line if it is known.
std::string github_annotation(const Problem& place, Problem::Severity severity,
                              const std::string& message);
/// Marks a problem with its own message and hint.
std::string github_annotation(const Problem& problem);
/// Marks the line of each change in a cause. Each annotation also lists the `effects`.
std::string github_annotations(const Cause& cause, Problem::Severity severity,
                               const Lines& effects);

}  // namespace projsim
