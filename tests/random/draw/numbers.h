#pragma once

#include <string_view>

#include "tests/random/draw/style.h"

namespace projsim::test {

/// Draws from a range such as "0.5 3 m/s", and scales that by its unit. The units are:
///
///     m  s  m/s  m/s2  /s  /m   As in physics. A part of a velocity is `v`.
///     pt                        Health, damage, mass or force.
///     share                     From 0 to 1.
///     n                         A whole number.
///
/// A number with any of these but `n` may be extreme, unless "tame" follows its unit.
Decimal draw_number(std::string_view range, const Style& style, Random& random);

/// Three draws, one after another.
Triple draw_triple(std::string_view range, const Style& style, Random& random);

/// "x: 1 y: 2 z: 3".
std::string fields_of(const Triple& triple);

Triple sum(Triple a, const Triple& b);

}  // namespace projsim::test
