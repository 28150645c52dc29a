#pragma once

#include <set>

#include "sim/flight/projectiles.h"

namespace projsim {

/// A surface's effect that waits to be released. It may outlast its projectile.
struct PendingEffect {
  Tick deadline;
  Shot shot;
  std::uint32_t entry = 0;  ///< Among the effects of the shot's type.

  friend bool operator<(const PendingEffect& a, const PendingEffect& b) {
    if (a.deadline != b.deadline) {
      return a.deadline < b.deadline;
    }
    return a.shot.id != b.shot.id ? a.shot.id < b.shot.id : a.entry < b.entry;
  }
};

using Effects = std::multiset<PendingEffect>;

}  // namespace projsim
