#include "sim/world/actors.h"

#include <algorithm>

namespace projsim {

std::optional<Fixed> Actors::health(BodyId body) const {
  if (const auto entry = changed_.find(body); entry != changed_.end()) {
    return entry->second;
  }
  const std::optional<Actor>& actor = (*scenario_)[body].actor;
  return actor ? actor->health : std::nullopt;
}

void Actors::set_health(BodyId body, Fixed health) {
  changed_[body] = health;
  killed_[static_cast<std::size_t>(body)] = health <= Fixed{};
}

void Actors::deal(BodyId body, Fixed damage) {
  const std::optional<Fixed> before = health(body);
  if (!before || damage == Fixed{}) {
    return;
  }
  // Five hits of 0.2 kill an actor with 1, though 0.2 is a little less in binary.
  const Fixed left = std::max(*before - damage, -limits::kPoints);
  set_health(body, abs(left) < limits::kSmallestSize ? Fixed{} : left);
}

}  // namespace projsim
