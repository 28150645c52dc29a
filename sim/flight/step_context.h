// What every phase of a step works on, and the phases that move projectiles.
#pragma once

#include <projsim/events.h>
#include <projsim/queries.h>
#include <projsim/simulation.h>

#include <cstdint>
#include <span>
#include <vector>

#include "sim/base/append.h"
#include "sim/base/random_stream.h"
#include "sim/flight/budget_tracker.h"
#include "sim/flight/effects.h"
#include "sim/flight/fast_paths.h"
#include "sim/flight/outcome.h"
#include "sim/flight/projectiles.h"
#include "sim/world/world.h"

namespace projsim {

/// Who an event of no projectile comes from. A command is nobody.
struct Author {
  std::string_view launcher{};
  std::string_view action{};
};

/// What every phase works on.
struct StepContext {
  const Scenario& scenario;
  const Clock& clock;
  const FastPaths& fast_paths;
  World& world;
  Actors& actors;
  Projectiles& projectiles;
  Effects& effects;
  std::vector<Event>& events;
  BudgetTracker& budget;
  Tick now;

  void emit(Fixed time, const Shot& shot, const auto& details) const {
    budget.on_event(events.size());
    const Extra& extra = scenario[shot.type].extra;
    append_made(events, [&] {
      return Event{now, time, shot.id, extra.empty() ? nullptr : &extra, details};
    });
  }

  /// Of no projectile.
  void emit(Fixed time, const Author& author, const Event::Details& details) const {
    budget.on_event(events.size());
    events.push_back({now, time, std::nullopt, nullptr, details, author.launcher, author.action});
  }

  /// At the tick's own instant.
  void emit(const Author& author, const Event::Details& details) const {
    emit(to_fixed(instant()), author, details);
  }

  Seconds instant() const { return clock.seconds(now); }
  /// The one that ends now.
  Interval step() const { return {clock.seconds(now - Tick{1}), instant()}; }

  /// How many seconds of an actor's past a shot may still need.
  Fixed memory() const {
    return std::max(world.look_back(), scenario.is_live ? scenario.history : Fixed{}) +
           to_fixed(clock.step());
  }

  bool may_hit(ProjectileTypeId type, LauncherId launcher, BodyId body) const {
    const std::optional<BodyId> owner = scenario[launcher].owner;
    return (fast_paths[type].hits_any_solid && fast_paths.is_solid(body) && owner != body) ||
           projsim::may_hit(scenario[type].filter, owner, body, scenario);
  }

  RandomStream random(const Shot& shot, std::string_view purpose) const {
    return {scenario.seed, shot.key, purpose};
  }
};

/// Moves each projectile through the step that ends now. It changes nothing but the projectile
/// itself, so all of them meet the world as it was at the step's start, and any thread may take any
/// of them. Each one's outcomes are together and in order.
void fly_projectiles(const StepContext& context, const ParallelFor& parallel_for,
                     std::vector<Outcome>& outcomes);

/// Moves what is stuck in other projectiles with them, and frees what has lost its hold.
void carry_stuck_projectiles(const StepContext& context);

/// At once, for a body that is about to come back as new.
void release_stuck_in(const StepContext& context, BodyId body);

}  // namespace projsim
