#include "sim/world/actors.h"

#include <algorithm>
#include <utility>

namespace projsim {
namespace {

/// Returns `time` plus one raw step, in case a rewound time was rounded to just before its tick.
Fixed just_after(const Seconds& time) { return to_fixed(time) + Fixed{1}; }

}  // namespace

Actors::Actors(const Scenario& scenario) : scenario_(&scenario) {
  gone_.reserve(scenario.bodies.size());
  for (const Body& body : scenario.bodies) {
    gone_.push_back(body.presence != Presence::kOn);
    off_.push_back(body.presence == Presence::kOff);
  }
}

void Actors::remove_the_dead() {
  for (const BodyId body : dying_) {
    // The removal is dated a few raw steps late, past `just_after` and any rounding, so that a shot
    // that rewinds to this tick still sees the actor.
    set_gone(body, !is_in_play(body), Fixed{3});
  }
  dying_.clear();
}

bool Actors::existed_at(BodyId body, const Seconds& time) const {
  const std::vector<Fixed>& times = changes_of(body).presence_changes;
  const auto since = times.end() - std::upper_bound(times.begin(), times.end(), just_after(time));
  // Each later change flipped the presence, so an even number of them cancels out.
  return exists(body) == (since % 2 == 0);
}

bool Actors::presence_changed_since(BodyId body, const Seconds& time) const {
  const std::vector<Fixed>& times = changes_of(body).presence_changes;
  return !times.empty() && times.back() >= to_fixed(time);
}

const EarlierSpawn* Actors::past_life(BodyId body, const Seconds& time) const {
  for (const EarlierSpawn& life : changes_of(body).earlier_spawns) {
    if (just_after(time) < life.end) {
      return &life;
    }
  }
  return nullptr;
}

void Actors::spawn(BodyId body, Track track) {
  change(body, [&](Changes& changes) {
    std::erase_if(changes.earlier_spawns,
                  [&](const EarlierSpawn& life) { return life.end < oldest_; });
    changes.earlier_spawns.push_back(
        {*now_, std::move(changes.knockback), std::move(changes.track_overrides)});
    Changes old = std::exchange(changes, {});
    changes.overrides.presence = Presence::kOn;
    changes.overrides.spawned = *now_;
    changes.track_overrides.push_back({{}, std::move(track)});
    changes.presence_changes = std::move(old.presence_changes);
    changes.earlier_spawns = std::move(old.earlier_spawns);
  });
}

Presence Actors::presence(BodyId body) const {
  return changes_of(body).overrides.presence.value_or((*scenario_)[body].presence);
}

std::optional<Fixed> Actors::health(BodyId body) const {
  const std::optional<Fixed>& changed = changes_of(body).health;
  const std::optional<Actor>& actor = (*scenario_)[body].actor;
  return changed || !actor ? changed : actor->health;
}

void Actors::deal(BodyId body, Fixed damage) {
  const std::optional<Fixed> before = health(body);
  if (!before || damage == Fixed{}) {
    return;
  }
  // Health near zero becomes zero, so five hits of 0.2 (a little less in binary) take all of 1.
  const Fixed left = std::max(*before - damage, -limits::kPoints);
  change(body, [&](Changes& changes) {
    changes.health = abs(left) < limits::kSmallestSize ? Fixed{} : left;
  });
}

const Profile* Actors::profile(BodyId body) const {
  const std::vector<Profile>& profiles = (*scenario_)[body].actor->profiles;
  return profiles.empty() ? nullptr : &profiles[changes_of(body).profile];
}

const Knockback* Actors::knockback(BodyId body) const {
  const Knockback& knockback = changes_of(body).knockback;
  return knockback.slides.empty() ? nullptr : &knockback;
}

AimTarget Actors::aim_target(BodyId body) const {
  const std::optional<Actor>& actor = (*scenario_)[body].actor;
  AimTarget aim = changes_of(body).overrides.aim_target.value_or(
      actor ? AimTarget{actor->aim_target, actor->aim_point} : AimTarget{});
  aim.target = aim.target && exists(*aim.target) ? aim.target : std::nullopt;
  return aim;
}

const Actors::Changes& Actors::changes_of(BodyId body) const {
  static const Changes kNone;
  const auto entry = changed_.find(body);
  return entry != changed_.end() ? entry->second : kNone;
}

void Actors::update_indexes(BodyId body) {
  const bool is_standing = is_alive(body) || exists(body);
  set_gone(body, presence(body) != Presence::kOn || !is_standing, {});
  off_[static_cast<std::size_t>(body)] = presence(body) == Presence::kOff;
  if (dirty_.empty() || dirty_.back() != body) {
    dirty_.push_back(body);
  }
  if (!is_alive(body)) {
    dying_.push_back(body);
  }
  if (!changes_of(body).track_overrides.empty()) {
    redirected_.insert(body);
  }
  if (knockback(body) != nullptr) {
    pushed_.insert(body);
  }
}

void Actors::set_gone(BodyId body, bool is_gone, Fixed delay) {
  if (now_ && is_gone == exists(body)) {
    std::vector<Fixed>& times = changed_[body].presence_changes;
    std::erase_if(times, [&](Fixed time) { return time < oldest_; });
    times.push_back(*now_ + delay);
  }
  gone_[static_cast<std::size_t>(body)] = is_gone;
}

}  // namespace projsim
