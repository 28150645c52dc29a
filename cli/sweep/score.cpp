#include "cli/sweep/score.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/wording.h"
#include "io/message/numbers.h"

namespace projsim {
namespace {

std::string_view launcher_of(const Event& event) {
  return event.projectile ? event.projectile->launcher : event.launcher;
}

}  // namespace

void Score::add(const Score& other) {
  if (other.kills > 0) {
    least_time_to_kill = kills > 0 ? std::min(least_time_to_kill, other.least_time_to_kill)
                                   : other.least_time_to_kill;
    most_time_to_kill = std::max(most_time_to_kill, other.most_time_to_kill);
  }
  runs += other.runs;
  attacks += other.attacks;
  landed += other.landed;
  hits += other.hits;
  damage += other.damage;
  kills += other.kills;
  total_time_to_kill += other.total_time_to_kill;
  total_kill_time += other.total_kill_time;
  digests += other.digests;
  unmet += other.unmet;
}

std::string Score::cells() const {
  const auto mean = [](auto total, std::size_t count) {
    return count == 0 ? "" : rounded(static_cast<double>(total) / static_cast<double>(count), 6);
  };
  const std::size_t any = kills > 0 ? 1 : 0;
  return fmt::format("{},{},{},{},{},{},{},{},{},{},{}", runs, mean(attacks, runs),
                     mean(hits, runs), mean(landed, attacks), mean(damage, runs), mean(kills, runs),
                     mean(total_time_to_kill, kills), mean(least_time_to_kill, any),
                     mean(most_time_to_kill, any), mean(total_kill_time, kills), unmet);
}

Scorer::Scorer(const Scenario& scenario, std::string launcher, std::string target)
    : launcher_(std::move(launcher)), target_(std::move(target)) {
  for (const Launcher& item : scenario.launchers) {
    if (item.owner) {
      owners_.emplace(item.name, scenario[*item.owner].name);
    }
    for (const Action& action : item.actions) {
      if (action.trigger) {
        swings_.emplace(item.name, action.name);
      }
    }
  }
}

void Scorer::on_tick(const TickReport& report, const Simulation& /*simulation*/) {
  for (const Event& event : report.events) {
    if (const auto* spawn = std::get_if<events::Spawn>(&event.details)) {
      first_hits_.erase(spawn->target);
      is_target_dead_ = is_target_dead_ && spawn->target != target_;
    }
    if (launcher_.empty() || launcher_ == launcher_of(event)) {
      look_at(event);
    }
    const auto* kill = std::get_if<events::Kill>(&event.details);
    is_target_dead_ = is_target_dead_ || (kill != nullptr && kill->target == target_);
  }
}

void Scorer::look_at(const Event& event) {
  const Event::Details& details = event.details;
  if (std::holds_alternative<events::Fire>(details)) {
    score_.attacks += event.projectile->lineage[0] == 0 && !is_target_dead_ ? 1U : 0U;
  } else if (std::holds_alternative<events::ActionStart>(details)) {
    if (!is_target_dead_ &&
        swings_.contains({std::string(event.launcher), std::string(event.action)})) {
      ++score_.attacks;
      landed_swings_.erase(event.launcher);
    }
  } else if (const auto* hit = std::get_if<events::Hit>(&details); hit != nullptr && !hit->missed) {
    land(event, hit->target, hit->damage);
  } else if (const auto* splash = std::get_if<events::Splash>(&details)) {
    land(event, splash->target, splash->damage);
  } else if (const auto* kill = std::get_if<events::Kill>(&details);
             kill != nullptr && first_hits_.contains(kill->target)) {
    const double seconds = to_double(event.time - first_hits_.at(kill->target));
    score_.add({.kills = 1,
                .total_time_to_kill = seconds,
                .least_time_to_kill = seconds,
                .most_time_to_kill = seconds,
                .total_kill_time = to_double(event.time)});
  }
}

void Scorer::land(const Event& event, std::string_view target, Fixed damage) {
  const auto owner = owners_.find(launcher_of(event));
  if (target_.empty() ? owner != owners_.end() && owner->second == target
                      : target != target_ || is_target_dead_) {
    return;
  }
  const bool is_first = event.projectile
                            ? landed_shots_
                                  .insert({event.projectile->launcher, event.projectile->fired,
                                           event.projectile->number})
                                  .second
                            : landed_swings_.insert(event.launcher).second;
  score_.add({.landed = is_first ? 1U : 0U, .hits = 1, .damage = to_double(damage)});
  first_hits_.try_emplace(target, event.time);
}

}  // namespace projsim
