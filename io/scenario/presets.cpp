#include "io/scenario/presets.h"

#include <algorithm>
#include <array>
#include <vector>

#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::array kPresets{
#include "presets.inc"
};

}  // namespace

std::span<const Preset> all_presets() { return kPresets; }

const Preset* find_preset(std::string_view name) {
  for (const Preset& preset : kPresets) {
    if (preset.name == name) {
      return &preset;
    }
  }
  return nullptr;
}

std::string suggest_preset(std::string_view name) {
  std::vector<std::string> names(kPresets.size());
  std::transform(kPresets.begin(), kPresets.end(), names.begin(),
                 [](const Preset& preset) { return preset.name; });
  const std::string hint = suggest(name, names);
  return hint.empty() ? "projsim presets lists the built-in libraries" : hint;
}

}  // namespace projsim
