#pragma once

#include <optional>
#include <string>

namespace projsim::test {

/// The image of a binary scenario in the plane x = 0. It has none if it draws directions at random,
/// numbers its shots from left to right, or has something else with a hand of its own.
std::optional<std::string> mirrored_scenario(const std::string& bytes);

}  // namespace projsim::test
