#pragma once

#include <projsim/simulation.h>

namespace projsim {

/// Its own; or, if it has none, a hash of its outline: the names, places and main numbers of its
/// bodies, types and launchers in any order, and the ticks and kinds of its commands.
Hash fingerprint_of(const Scenario& scenario);

}  // namespace projsim
