// Phrases that the reports share.
#pragma once

#include <projsim/numbers.h>

#include <cstddef>
#include <string>
#include <vector>

namespace projsim {

/// For reading, and not for reading back: at most `places` decimal places, which is from 1.
std::string rounded(double value, int places);
std::string rounded(Fixed value, int places);

/// "tick 212 (3.533 s)".
std::string moment(Tick tick, Fixed time);

/// The first `most`, and then "and 5 more" for any others.
std::vector<std::string> abridged(std::vector<std::string> items, std::size_t most);

/// "a, b, and 5 more", with at most `most` named.
std::string list_of(std::vector<std::string> names, std::size_t most);

}  // namespace projsim
