#pragma once

#include <string>

namespace projsim {

/// A recording holds a copy of the presets that it used. In behaviour revision 1 some of a game's
/// own rules were the simulator's defaults, so those copies do not ask for them. This returns
/// `scenario`, which is in the binary form, with its presets asking for those rules.
std::string with_games_own_rules(const std::string& scenario);

}  // namespace projsim
