// The preset libraries in scenarios/builtin, which are compiled into the program.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace projsim {

struct Preset {
  std::string_view name;  ///< Such as "builtin:range".
  std::string_view text;
};

std::span<const Preset> all_presets();

/// Returns null if no preset has that name.
const Preset* find_preset(std::string_view name);

/// Returns a hint for a name that no preset has.
std::string suggest_preset(std::string_view name);

}  // namespace projsim
