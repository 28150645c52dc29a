#pragma once

#include <projsim/scenario.h>

namespace projsim {

/// Throws `std::invalid_argument` at the first thing in `scenario` that would break an index, a bit
/// budget or the order of events. This guards a game that fills in the structs itself; the loader
/// of scenario files finds the same faults first, and says where they are.
void require_valid(const Scenario& scenario);

/// The same for a command that a game gives to a valid scenario.
void require_valid(const Command::Action& given, const Scenario& scenario);

/// The last tick at which a command may run.
Tick latest_tick(Fixed tick_rate);

/// How many projectiles one of each type leads to. Nothing for one that spawns too deep or too
/// many, as one that comes to spawn itself does.
std::vector<std::optional<std::uint32_t>> count_descendants(const Scenario& scenario);

}  // namespace projsim
