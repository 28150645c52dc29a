// What every phase of a step works on, and the phases that move projectiles.
#pragma once

#include <projsim/events.h>
#include <projsim/queries.h>
#include <projsim/simulation.h>

#include <cstdint>
#include <functional>
#include <vector>

#include "sim/base/prefetch.h"
#include "sim/base/random_stream.h"
#include "sim/base/scratch.h"
#include "sim/base/stage_timer.h"
#include "sim/flight/budget_tracker.h"
#include "sim/flight/flight_rules.h"
#include "sim/flight/step_outcomes.h"
#include "sim/world/world.h"

namespace projsim {

/// The source of an event that belongs to no projectile. Both names are empty for a command.
struct EventSource {
  std::string_view launcher{};
  std::string_view action{};
};

/// Returns how many seconds of an actor's past a shot may still need.
inline Fixed memory_of(const World& world, const Clock& clock) {
  const Scenario& scenario = world.scenario();
  return std::max(world.look_back(), scenario.is_live ? scenario.history : Fixed{}) +
         world.reaction() + to_fixed(clock.step());
}

struct StepContext;

/// Sees each explosion before it acts.
using BlastObserver = std::function<void(const StepContext&, const Outcome&, const Blast&)>;

struct StepContext {
  const Scenario& scenario;
  const Clock& clock;
  const FlightRules& rules;
  World& world;
  Actors& actors;
  Projectiles& projectiles;
  Effects& effects;
  std::vector<Event>& events;
  BudgetTracker& budget;
  StepProfile* profile;  ///< Null unless the stages are being timed.
  Tick now;
  const BlastObserver* on_blast = nullptr;
  std::vector<ShieldTest>* shield_tests = nullptr;  ///< Null unless they are being recorded.

  void emit(Fixed time, const Shot& shot, const auto& details) const {
    budget.on_event(events.size());
    const Extra& extra = scenario[shot.type].extra;
    append_made(events, [&] {
      return Event{now, time, shot.id, extra.empty() ? nullptr : &extra, details};
    });
  }

  /// Emits an event that belongs to no projectile.
  void emit(Fixed time, const EventSource& source, const Event::Details& details) const {
    budget.on_event(events.size());
    events.push_back({now, time, std::nullopt, nullptr, details, source.launcher, source.action});
  }

  /// Emits such an event at the tick's time, not partway through the step.
  void emit(const EventSource& source, const Event::Details& details) const {
    emit(to_fixed(instant()), source, details);
  }

  Seconds instant() const { return clock.seconds(now); }
  /// The step that ends now.
  Interval step() const { return {clock.seconds(now - Tick{1}), instant()}; }

  /// Returns the velocity that makes `move` in one step.
  Vec3 per_second(const Vec3& move) const {
    return each(move, [&](Fixed part) { return times(part, scenario.tick_rate); });
  }

  Fixed memory() const { return memory_of(world, clock); }

  RandomStream random(const Shot& shot, std::string_view purpose) const {
    return {scenario.seed, shot.key, purpose};
  }
};

/// Returns a cloud's radius at `age`, once its uses have taken `loss` off it.
inline Fixed cloud_radius(const Cloud& cloud, Tick age, Fixed loss, const Clock& clock) {
  const Fixed growing = to_fixed(clock.seconds(std::max(age - cloud.growth_delay, Tick{})));
  return std::min(cloud.radius + times(cloud.growth, growing) - loss, limits::kCoordinate);
}

/// Returns how a projectile sees the world as it stands at `time`, without the actor margin.
inline QueryTime query_time_at(const ProjectileType& type, Fixed rewind, const Seconds& time) {
  return {{time, time}, rewind, {}, type.rewinds_poses_only};
}

/// Returns the actor margin of a projectile in the step at whose end it is `age` old.
inline Fixed margin_at(const ProjectileType& type, Tick age, const Clock& clock) {
  const std::optional<MarginRules>& rules = type.margin_rules;
  if (rules && age <= rules->delay) {
    return {};
  }
  return rules && rules->growth
             ? std::min(times(*rules->growth, to_fixed(clock.seconds(age - rules->delay))),
                        type.actor_margin)
             : type.actor_margin;
}

/// Returns how a projectile sees the world during `when`, which is a part of `step`.
inline QueryTime query_time_of(const ProjectileType& type, Fixed rewind, Fixed margin,
                               const Interval& when, const Interval& step) {
  return {type.frozen_poses ? Interval{step.end, step.end} : when, rewind, margin,
          type.rewinds_poses_only};
}

/// Wakes the projectiles that are held by a body which has started to move in this tick, or has
/// gone.
void wake_on_changed_anchors(const StepContext& context);

/// Moves the projectiles that are stuck in others, and frees those whose host or anchor is gone.
void carry_stuck_projectiles(const StepContext& context);

/// Frees the projectiles that `body` holds, at once, because it is about to be spawned again.
void release_stuck_in(const StepContext& context, BodyId body);

}  // namespace projsim
