// Runs git, with paths taken literally and hooks turned off. An empty `folder` is the working
// folder. If git fails, these functions throw `std::runtime_error` with its errors.
#pragma once

#include <string>
#include <vector>

#include "cli/system/process.h"

namespace projsim {

Invocation git_invocation(std::vector<std::string> arguments, const Path& folder = {});
std::string run_git(const Invocation& git);

/// These return all of git's output, its first line, and all of its lines.
std::string git(const std::vector<std::string>& arguments, const Path& folder = {});
std::string git_line(const std::vector<std::string>& arguments, const Path& folder = {});
std::vector<std::string> git_lines(const std::vector<std::string>& arguments,
                                   const Path& folder = {});
/// Returns the NUL-terminated items that a git command prints when it is given -z.
std::vector<std::string> git_list(const std::vector<std::string>& arguments,
                                  const Path& folder = {});

/// Returns the canonical path of the top folder of the checkout that `folder` is in.
Path checkout_root(const Path& folder = {});

}  // namespace projsim
