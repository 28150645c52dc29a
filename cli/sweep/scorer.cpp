#include "cli/sweep/scorer.h"

#include <projsim/math/algebra.h>
#include <projsim/queries.h>
#include <projsim/schedule.h>

#include <algorithm>

#include "io/core/numbers.h"
#include "io/scenario/catalog.h"

namespace projsim {
namespace {

std::string_view launcher_of(const Event& event) {
  return event.projectile ? event.projectile->launcher : event.launcher;
}

bool is_swing(const Event& event, const Launcher& launcher) {
  return std::holds_alternative<events::ActionStart>(event.details) &&
         std::any_of(launcher.actions.begin(), launcher.actions.end(), [&](const Action& action) {
           return action.trigger && action.name == event.action;
         });
}

}  // namespace

Scorer::Scorer(const Scenario& scenario, const ScoreFilter& filter, const ScoreColumns& columns)
    : scenario_(scenario), filter_(filter), columns_(columns) {
  score_.fields.resize(columns.of_events().size());
  for (const Launcher& launcher : scenario.launchers) {
    if (!launcher.is_template && (filter.launcher.empty() || launcher.name == filter.launcher)) {
      launchers_.emplace(launcher.name, &launcher);
    }
  }
  for (const Body& body : scenario.bodies) {
    if (body.actor && !body.parts.empty() &&
        (filter.target.empty() || body.name == filter.target)) {
      actors_.emplace(body.name, &body);
      if (body.presence != Presence::kAway) {
        living_.insert(&body);
      }
    }
  }
  for (const Command& command : scenario.timeline) {
    if (std::holds_alternative<SpawnCommand>(command.action) ||
        std::holds_alternative<CreateCommand>(command.action)) {
      last_spawn_ = std::max(last_spawn_, last_run(command, scenario).value_or(Tick{}));
    }
  }
}

void Scorer::on_tick(const TickReport& report) {
  if (is_finished_) {
    return;
  }
  for (const Event& event : report.events) {
    follow_actors(event);
    if (filter_.launcher.empty() || filter_.launcher == launcher_of(event)) {
      count_event(event);
      count_columns(event);
    }
  }
  is_finished_ = killing_attack_ && report.tick >= last_spawn_ &&
                 std::none_of(launchers_.begin(), launchers_.end(),
                              [&](const auto& entry) { return has_target(*entry.second); });
}

Score Scorer::finish() {
  for (const Attack& attack : attacks_) {
    score_.attacks += attack.is_counted ? 1 : 0;
    score_.landed += attack.has_landed ? 1 : 0;
  }
  score_.finish_run();
  return std::move(score_);
}

bool Scorer::has_target(const Launcher& launcher) const {
  const Body* owner = launcher.owner ? &scenario_[*launcher.owner] : nullptr;
  const auto is_target = [&](const Body* actor) {
    return !filter_.target.empty() || owner == nullptr ||
           (actor != owner && (!actor->actor->team || actor->actor->team != owner->actor->team));
  };
  return std::any_of(living_.begin(), living_.end(), is_target);
}

void Scorer::follow_actors(const Event& event) {
  if (const auto* spawn = std::get_if<events::Spawn>(&event.details)) {
    wounded_.erase(spawn->target);
    if (const auto actor = look_up(actors_, spawn->target)) {
      living_.insert(*actor);
    }
  }
  const auto* kill = std::get_if<events::Kill>(&event.details);
  if (const auto actor = kill != nullptr ? look_up(actors_, kill->target) : std::nullopt) {
    living_.erase(*actor);
    const Attack* killer = attack_of(event);
    killing_attack_ = killer != nullptr ? killer->tick : event.tick;
    // The shots that followed the killing one have nothing left to hit, so they are not misses.
    for (auto later = attacks_.rbegin(); later != attacks_.rend() && later->tick > killing_attack_;
         ++later) {
      later->is_counted = later->is_counted && (later->has_landed || has_target(*later->launcher));
    }
  }
}

Scorer::Attack* Scorer::attack_of(const Event& event) {
  std::optional<std::size_t> index;
  if (const std::optional<ProjectileId>& id = event.projectile) {
    index = look_up(attack_by_projectile_, ProjectileId{id->launcher, id->fired, id->number});
  } else if (const auto launcher = look_up(launchers_, event.launcher)) {
    const std::optional<ShotCount> count = look_up(shot_counts_, *launcher);
    index = count ? std::optional(count->latest_attack) : std::nullopt;
  }
  if (!index) {
    return nullptr;
  }
  // A shot that was fired while its target was dead counts after all, if it hits one that is back.
  Attack& attack = attacks_[*index];
  if (const auto* hit = std::get_if<events::Hit>(&event.details);
      hit != nullptr && !attack.is_counted &&
      living_.contains(look_up(actors_, hit->target).value_or(nullptr)) &&
      has_target(*attack.launcher)) {
    attack.is_counted = true;
    attack.shot = ++shot_counts_[attack.launcher].shots;
  }
  return attack.is_counted ? &attack : nullptr;
}

void Scorer::count_event(const Event& event) {
  const Event::Details& details = event.details;
  if (const auto* hit = std::get_if<events::Hit>(&details)) {
    measure_landing(event, *hit);
    if (!hit->missed) {
      count_hit(event, hit->target, hit->damage);
    }
  } else if (const auto* impact = std::get_if<events::Impact>(&details)) {
    measure_landing(event, *impact);
  } else if (const auto* bounce = std::get_if<events::Bounce>(&details)) {
    measure_landing(event, *bounce);
  } else if (const auto* splash = std::get_if<events::Splash>(&details)) {
    count_hit(event, splash->target, splash->damage);
  } else if (const auto* kill = std::get_if<events::Kill>(&details)) {
    count_kill(event, kill->target);
  } else {
    count_attack(event, std::get_if<events::Fire>(&details));
  }
}

void Scorer::count_attack(const Event& event, const events::Fire* fire) {
  const Launcher* launcher = look_up(launchers_, launcher_of(event)).value_or(nullptr);
  if (launcher == nullptr ||
      (fire != nullptr ? event.projectile->lineage[0] != 0 : !is_swing(event, *launcher))) {
    return;
  }
  ShotCount& count = shot_counts_[launcher];
  count.attacks_in_tick = count.tick == event.tick ? count.attacks_in_tick : 0;
  count.tick = event.tick;
  const bool starts_shot = fire == nullptr || count.attacks_in_tick++ % launcher->count == 0;
  // The rest of a shotgun's pellets count, even if the first of them has killed.
  const bool is_counted = starts_shot ? !killing_attack_ || has_target(*launcher)
                                      : attacks_[count.latest_attack].is_counted;
  count.shots += starts_shot && is_counted ? 1 : 0;
  count.latest_attack = attacks_.size();
  attacks_.push_back({launcher, event.tick, count.shots, event.time,
                      fire != nullptr ? fire->position : Vec3{},
                      fire != nullptr ? fire->velocity : Vec3{}, is_counted});
  if (fire != nullptr) {
    attack_by_projectile_.emplace(*event.projectile, count.latest_attack);
  }
}

void Scorer::count_hit(const Event& event, std::string_view target, Fixed damage) {
  Attack* attack = attack_of(event);
  if (attack == nullptr) {
    return;
  }
  const std::optional<BodyId> owner = attack->launcher->owner;
  if (filter_.target.empty() ? owner && scenario_[*owner].name == target
                             : target != filter_.target) {
    return;
  }
  attack->has_landed = true;
  ++score_.hits;
  score_.damage += to_double(damage);
  wounded_.try_emplace(target, Wounded{event.time}).first->second.latest_attack =
      static_cast<std::size_t>(attack - attacks_.data());
}

void Scorer::count_kill(const Event& event, std::string_view target) {
  if (const std::optional<Wounded> wounded = look_up(wounded_, target)) {
    const Attack& attack = attacks_[wounded->latest_attack];
    std::size_t& earlier = shot_counts_[attack.launcher].shots_at_last_kill;
    // A blast that kills two actors takes one shot for each.
    score_.add_kill(to_double(wounded->first_hit), to_double(event.time),
                    attack.shot - std::min(earlier, attack.shot - 1));
    earlier = has_target(*attack.launcher) ? attack.shot : shot_counts_[attack.launcher].shots;
  }
}

void Scorer::measure_landing(const Event& event, const auto& contact) {
  Attack* attack =
      event.projectile && event.projectile->lineage[0] == 0 ? attack_of(event) : nullptr;
  if (attack == nullptr || (!filter_.target.empty() && contact.target != filter_.target) ||
      std::exchange(attack->has_met_a_body, true)) {
    return;
  }
  const Direction& up = scenario_.up;
  const Vec3 travel = contact.position - attack->position;
  const double distance = to_double(length(project_on_plane(travel, up)));
  score_.landing_distance.add(distance);
  score_.flight_time.add(to_double(event.time - attack->time));
  if (event.tick != attack->tick) {  // A hitscan shot has no speed.
    score_.impact_speed.add(to_double(length(contact.velocity)));
  }
  // The drop is how far below the line of the barrel the projectile is.
  if (const double level = to_double(length(project_on_plane(attack->velocity, up))); level > 0) {
    score_.drop.add(distance * to_double(dot(attack->velocity, up)) / level -
                    to_double(dot(travel, up)));
  }
}

void Scorer::count_columns(const Event& event) {
  for (std::size_t i = 0; i < score_.fields.size(); ++i) {
    const EventColumn& column = columns_.of_events()[i];
    if (event.name() != column.event() || (event.projectile && attack_of(event) == nullptr)) {
      continue;
    }
    const EventValue target = value_of(event, "target");
    const auto* name = std::get_if<std::string>(&target);
    if (filter_.target.empty() || name == nullptr || *name == filter_.target) {
      EventColumn::record(value_of(event, column.field()), score_.fields[i]);
    }
  }
}

}  // namespace projsim
