#pragma once

#include <string>
#include <vector>

#include "cli/system/child.h"

namespace projsim {

/// Git, with paths taken literally and no hooks. An empty `folder` is the working folder.
Invocation git_invocation(std::vector<std::string> arguments, const Path& folder = {});

/// What it prints. Throws `std::runtime_error`, with git's own errors, if it fails.
std::string output_of(const Invocation& git);

std::string git(const std::vector<std::string>& arguments, const Path& folder = {});

/// The same, without the line end.
std::string git_line(const std::vector<std::string>& arguments, const Path& folder = {});

/// The same, split into lines.
std::vector<std::string> git_lines(const std::vector<std::string>& arguments,
                                   const Path& folder = {});

/// The same, split at each NUL, for a command that is given -z.
std::vector<std::string> git_list(const std::vector<std::string>& arguments,
                                  const Path& folder = {});

/// The top of the checkout that `folder` is in, as `identity_of` gives it.
Path top_of_checkout(const Path& folder = {});

}  // namespace projsim
