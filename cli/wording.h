// Phrases that the reports share.
#pragma once

#include <projsim/numbers.h>

#include <string>

namespace projsim {

/// For reading, and not for reading back: at most `places` decimal places.
std::string rounded(Fixed value, int places);

/// "tick 212 (3.533 s)".
std::string moment(Tick tick, Fixed time);

}  // namespace projsim
