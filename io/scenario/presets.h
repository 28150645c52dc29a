#pragma once

#include <span>
#include <string>
#include <string_view>

namespace projsim {

/// A library that is compiled into the program, from scenarios/builtin.
struct Preset {
  std::string_view name;  ///< "builtin:range".
  std::string_view text;
};

std::span<const Preset> all_presets();

/// Null if there is none.
const Preset* find_preset(std::string_view name);

/// A hint for a name that is none.
std::string suggest_preset(std::string_view name);

}  // namespace projsim
