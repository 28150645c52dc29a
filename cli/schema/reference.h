#pragma once

#include <string>

namespace projsim {

/// docs/reference.md: a Markdown table for each message of a scenario, in the order in which they
/// are first used.
std::string scenario_reference();

}  // namespace projsim
