#pragma once

#include <string>

namespace projsim {

/// Of a scenario as JSON, in draft 2020-12: each field under both its spellings, with its comment
/// and its range. What one field asks of another is left to `validate`.
std::string json_schema();

}  // namespace projsim
