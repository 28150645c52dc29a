// Scenarios are written by a grammar. Its text is copied out, except for:
//
//     $name           The rule of that name.
//     (a|b|c)         One of these.
//     [text]          A feature: most often there if the style uses it, and otherwise never.
//     [+theme text]   There if the style has that theme; with a minus, if it has not.
//     <1 5 m/s>       A number, as numbers.h says.
//     \c              That character.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "tests/random/draw/style.h"

namespace projsim::test {

using Rules = std::map<std::string, std::string, std::less<>>;

/// Each starts a line, as `name = text`, and goes on through any lines that are indented.
Rules parse_rules(std::string_view text);

/// Rules are looked for in `own`, and then in `common`. Throws `std::logic_error` if one is faulty.
std::string expand(std::string_view text, const Rules& own, const Rules& common, const Style& style,
                   Random& random);

}  // namespace projsim::test
