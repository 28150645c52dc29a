#pragma once

#include <string>
#include <vector>

namespace projsim {

/// What git prints for these arguments, in the working folder. Its own errors go to standard
/// error. Throws `std::runtime_error` if it fails.
std::string git(const std::vector<std::string>& arguments);

/// The same, split at each NUL, for a command that is given -z.
std::vector<std::string> git_list(const std::vector<std::string>& arguments);

}  // namespace projsim
