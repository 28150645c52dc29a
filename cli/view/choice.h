// Which shots a picture shows, and how each stands to the golden.
#pragma once

#include <cstddef>
#include <vector>

#include "io/log/log.h"

namespace projsim {

inline constexpr std::size_t kMostShown = 10'000;
inline constexpr std::size_t kMostEventsShown = 100'000;

/// The events of one projectile, or those of one subject that have none.
struct ShownShot {
  std::vector<const LoggedEvent*> now;
  std::vector<const LoggedEvent*> old;  ///< Empty unless it differs.
  bool differs = false;
};

struct Choice {
  std::vector<ShownShot> shots;
  std::size_t projectiles = 0;  ///< In either log.
  std::size_t projectiles_shown = 0;
  std::size_t events_shown = 0;  ///< Of `now`.
};

/// If there are too many, it takes the one that has `first`, then those that differ, and then
/// others by the hash of their ids. `old` and `first` may be null.
Choice choose_shots(const Log& now, const Log* old, const LoggedEvent* first);

}  // namespace projsim
