#include "sim/world/actors.h"

#include <algorithm>
#include <utility>

namespace projsim {

void Actors::remove_the_dead() {
  for (const BodyId body : dying_) {
    gone_[static_cast<std::size_t>(body)] = true;
  }
  dying_.clear();
}

std::optional<Fixed> Actors::health(BodyId body) const {
  if (const auto entry = changed_.find(body); entry != changed_.end() && entry->second.health) {
    return entry->second.health;
  }
  const std::optional<Actor>& actor = (*scenario_)[body].actor;
  return actor ? actor->health : std::nullopt;
}

void Actors::deal(BodyId body, Fixed damage) {
  const std::optional<Fixed> before = health(body);
  if (!before || damage == Fixed{}) {
    return;
  }
  // Five hits of 0.2 kill an actor with 1, though 0.2 is a little less in binary.
  const Fixed left = std::max(*before - damage, -limits::kPoints);
  Changes changes = changes_of(body);
  changes.health = abs(left) < limits::kSmallestSize ? Fixed{} : left;
  change(body, std::move(changes));
}

const Profile* Actors::profile(BodyId body) const {
  const std::vector<Profile>& profiles = (*scenario_)[body].actor->profiles;
  const auto entry = changed_.find(body);
  return profiles.empty() ? nullptr
                          : &profiles[entry != changed_.end() ? entry->second.profile : 0];
}

const Shove* Actors::shove(BodyId body) const {
  const auto entry = changed_.find(body);
  return entry == changed_.end() || entry->second.shove.slides.empty() ? nullptr
                                                                       : &entry->second.shove;
}

Actors::Changes Actors::changes_of(BodyId body) const {
  const auto entry = changed_.find(body);
  return entry != changed_.end() ? entry->second : Changes{};
}

void Actors::change(BodyId body, Changes changes) {
  if (changes.health && *changes.health <= Fixed{}) {
    dying_.push_back(body);
  }
  if (!changes.health && changes.profile == 0 && changes.shove.slides.empty()) {
    changed_.erase(body);
  } else {
    changed_[body] = std::move(changes);
  }
}

}  // namespace projsim
