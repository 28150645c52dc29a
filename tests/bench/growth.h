// Work whose cost could grow faster than its size, and work that should cost nothing.
#pragma once

namespace projsim::bench {

/// Times each job at one size and at ten times that. Returns false if a job is not done as meant.
bool growth(int runs);

/// Times a tick with 100,000 projectiles that are stuck or at rest.
void sleepers(int runs);

}  // namespace projsim::bench
