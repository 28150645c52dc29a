#pragma once

#include <projsim/v1/scenario.pb.h>

#include <functional>
#include <string>
#include <string_view>

namespace projsim {

/// An import that starts with this is compiled into the program.
inline constexpr std::string_view kBuiltinPrefix = "builtin:";

void for_each_shape(v1::Scenario& scenario, const std::function<void(v1::Shape&)>& change);

/// Calls `change` on each path to another file: imports, and the files of shapes and assets.
void for_each_path(v1::Scenario& scenario, const std::function<void(std::string&)>& change);

}  // namespace projsim
