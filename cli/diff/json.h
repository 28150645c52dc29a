#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/diff/difference.h"

namespace projsim {

/// One object, on one line. docs/commands.md lists its members.
std::string to_json(const Difference& difference);

/// Of members that are JSON already.
std::string json_object(const std::vector<std::pair<std::string_view, std::string>>& members);
std::string json_array(const std::vector<std::string>& items);
std::string json_string(std::string_view text);

}  // namespace projsim
