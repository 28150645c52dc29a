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

void Scorer::on_tick(const TickReport& report, const Simulation& simulation) {
  if (is_finished_ || report.events.empty()) {
    return;
  }
  const auto aims = simulation.aimed_bodies();
  aims_ = {aims.begin(), aims.end()};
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

std::size_t Scorer::count_shots(std::span<const std::size_t> attacks, const auto& matches) const {
  std::size_t count = 0;
  std::optional<std::size_t> last;
  for (const std::size_t index : attacks) {
    if (const Attack& attack = attacks_[index]; attack.is_counted && matches(attack)) {
      count += std::exchange(last, attack.shot) != attack.shot ? 1U : 0U;
    }
  }
  return count;
}

Score Scorer::finish() {
  for (const Attack& attack : attacks_) {
    score_.attacks += attack.is_counted ? 1 : 0;
    score_.landed += attack.has_landed ? 1 : 0;
  }
  for (const auto& [launcher, shots] : shots_) {
    score_.landed_shots += count_shots(shots.attacks, std::mem_fn(&Attack::has_landed));
    score_.has_two_sides |= filter_.target.empty() && shots_.size() > 1 && launcher->owner &&
                            victims_.contains(&scenario_[*launcher->owner]);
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
  if (const std::optional<ProjectileId>& id = event.projectile) {
    const auto index =
        look_up(attack_by_projectile_, ProjectileId{id->launcher, id->fired, id->number});
    return index ? &attacks_[*index] : nullptr;
  }
  const auto shots = shots_.find(look_up(launchers_, event.launcher).value_or(nullptr));
  return shots != shots_.end() ? &attacks_[shots->second.attacks.back()] : nullptr;
}

void Scorer::count_event(const Event& event) {
  const Event::Details& details = event.details;
  if (const auto* hit = std::get_if<events::Hit>(&details)) {
    if (!hit->missed) {
      count_hit(event, hit->target, hit->damage);
    }
    measure_landing(event, *hit);
  } else if (const auto* impact = std::get_if<events::Impact>(&details)) {
    measure_landing(event, *impact);
  } else if (const auto* bounce = std::get_if<events::Bounce>(&details)) {
    measure_landing(event, *bounce);
  } else if (const auto* splash = std::get_if<events::Splash>(&details)) {
    count_hit(event, splash->target, splash->damage);
  } else if (const auto* kill = std::get_if<events::Kill>(&details)) {
    count_kill(event, kill->target);
  } else if (const auto* end = std::get_if<events::End>(&details)) {
    const Attack* attack = attack_of(event);
    score_.has_expired_shots |=
        end->reason == EndReason::kLifetime && attack != nullptr && !attack->has_met_a_body;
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
  Shots& shots = shots_[launcher];
  // The rest of a shotgun's pellets are as the first, and so count even if that has killed.
  Attack attack =
      shots.attacks.empty() ? Attack{launcher, Tick{-1}} : attacks_[shots.attacks.back()];
  shots.attacks_in_tick = attack.tick == event.tick ? shots.attacks_in_tick : 0;
  if (fire == nullptr || shots.attacks_in_tick++ % launcher->count == 0) {
    const auto aim = fire != nullptr ? look_up(aims_, *event.projectile) : std::nullopt;
    attack = {launcher, event.tick, attack.shot + 1, event.time};
    attack.aimed_at = aim ? &scenario_[*aim] : nullptr;
    const bool is_at_another =
        !filter_.target.empty() &&
        ((aim && attack.aimed_at->name != filter_.target) ||
         (launcher->owner && scenario_[*launcher->owner].name == filter_.target));
    attack.is_counted = !is_at_another && (!killing_attack_ || has_target(*launcher));
  }
  attack.has_landed = attack.has_met_a_body = false;
  if (fire != nullptr) {
    attack.position = fire->position;
    attack.velocity = fire->velocity;
    attack_by_projectile_.emplace(*event.projectile, attacks_.size());
  }
  shots.attacks.push_back(attacks_.size());
  attacks_.push_back(attack);
}

void Scorer::count_hit(const Event& event, std::string_view target, Fixed damage) {
  Attack* attack = attack_of(event);
  const Body* victim = look_up(actors_, target).value_or(nullptr);
  if (attack == nullptr || victim == nullptr || !(attack->is_counted || living_.contains(victim))) {
    return;
  }
  const std::optional<BodyId> owner = attack->launcher->owner;
  if (filter_.target.empty() && owner && &scenario_[*owner] == victim) {
    return;
  }
  attack->is_counted = attack->has_landed = true;
  ++score_.hits;
  score_.damage += to_double(damage);
  victims_.insert(victim);
  wounded_.try_emplace(target, Wounded{event.time}).first->second.latest_attack =
      static_cast<std::size_t>(attack - attacks_.data());
}

void Scorer::count_kill(const Event& event, std::string_view target) {
  const std::optional<Wounded> wounded = look_up(wounded_, target);
  if (!wounded) {
    return;
  }
  const Attack& killer = attacks_[wounded->latest_attack];
  Shots& shots = shots_[killer.launcher];
  // The rest of the last killing shot's pellets may have been fired since its kill.
  const std::size_t last_killing_shot =
      shots.spent > 0 ? attacks_[shots.attacks[shots.spent - 1]].shot : 0;
  const std::size_t count =
      count_shots(std::span(shots.attacks).subspan(shots.spent), [&](const Attack& attack) {
        return last_killing_shot < attack.shot && attack.shot <= killer.shot;
      });
  while (shots.spent < shots.attacks.size() &&
         attacks_[shots.attacks[shots.spent]].shot <= killer.shot) {
    ++shots.spent;
  }
  // A blast that kills two actors takes one shot for each.
  score_.add_kill(to_double(wounded->first_hit), to_double(event.time),
                  std::max<std::size_t>(count, 1));
}

void Scorer::measure_landing(const Event& event, const auto& contact) {
  Attack* attack =
      event.projectile && event.projectile->lineage[0] == 0 ? attack_of(event) : nullptr;
  if (attack == nullptr || !attack->is_counted) {
    return;
  }
  // A shot that misses its target may land far beyond it, which says nothing about that range.
  const std::string& wanted = attack->aimed_at != nullptr && filter_.target.empty()
                                  ? attack->aimed_at->name
                                  : filter_.target;
  if ((!wanted.empty() && contact.target != wanted) ||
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
    if (event.name() != column.event()) {
      continue;
    }
    if (const Attack* attack = event.projectile ? attack_of(event) : nullptr;
        attack != nullptr && !attack->is_counted) {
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
