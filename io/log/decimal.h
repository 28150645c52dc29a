#pragma once

#include <projsim/numbers.h>
#include <projsim/simulation.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace projsim {

/// Appends the shortest decimal that reads back to the same bits: at most ten places.
void append_decimal(std::string& out, Fixed value);
inline constexpr std::size_t kLongestDecimal = 24;
/// The same, where there is room for that many. Returns its end.
char* write_decimal(char* place, Fixed value);
void append_integer(std::string& out, std::int64_t value);

std::string to_string(Fixed value);
/// Sixteen hexadecimal digits.
std::string to_hex(Hash hash);

/// The nearest `Fixed` to a plain decimal of up to 18 places, if it is one and is in range.
std::optional<Fixed> parse_decimal(std::string_view text);

}  // namespace projsim
