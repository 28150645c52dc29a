// The grammar of a scenario, in the notation of grammar.h.
//
// Each has the solids s0 and s1, the actors a0 and a1, the projectiles p0 and p1, and the launchers
// l0 and l1. Its themes add the rest.
#pragma once

#include <string_view>

namespace projsim::test {

std::string_view rules_of_world();
std::string_view rules_of_projectiles();
std::string_view rules_of_launchers();
std::string_view rules_of_timeline();

}  // namespace projsim::test
