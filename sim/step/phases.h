// The phases of a tick, in the order in which they run.
#pragma once

#include <projsim/events.h>

#include <cstdint>
#include <span>
#include <vector>

#include "sim/launchers/muzzle.h"
#include "sim/launchers/numbering.h"
#include "sim/math/dice.h"
#include "sim/projectiles/filter.h"
#include "sim/state/state.h"
#include "sim/step/append.h"
#include "sim/step/outcome.h"
#include "sim/step/shortcuts.h"
#include "sim/step/spending.h"
#include "sim/world/world.h"

namespace projsim {

/// A shot that was aimed, for `Simulation::arcs`.
struct AimedFire {
  ProjectileId id;
  Muzzle muzzle;
  FireCommand fire;
};

/// Who an event of no projectile comes from. A command is nobody.
struct Author {
  std::string_view launcher{};
  std::string_view action{};
};

/// What every phase works on.
struct Context {
  const Scenario& scenario;
  const Clock& clock;
  const Shortcuts& shortcuts;
  World& world;
  State& state;
  std::vector<Event>& events;
  std::vector<AimedFire>& aimed;
  Numbering& numbering;
  Spending& spending;
  Tick now;

  void emit(Fixed time, const Shot& shot, const auto& details) const {
    spending.on_event(events.size());
    const Extra& extra = scenario[shot.type].extra;
    append_made(events, [&] {
      return Event{now, time, shot.id, extra.empty() ? nullptr : &extra, details};
    });
  }

  /// Of no projectile.
  void emit(Fixed time, const Author& author, const Event::Details& details) const {
    spending.on_event(events.size());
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
    return (shortcuts[type].hits_any_solid && shortcuts.is_solid(body) && owner != body) ||
           projsim::may_hit(scenario[type].filter, owner, body, scenario);
  }

  Dice dice(const Shot& shot, std::string_view purpose) const {
    return {scenario.seed, shot.key, purpose};
  }
};

/// Takes each actor that a push has set going through the step that ends now.
void move_pushed_actors(const Context& context);

/// Moves each projectile through the step that ends now. It changes nothing but the projectile
/// itself, so all of them meet the world as it was at the step's start, and any thread may take any
/// of them. Each one's outcomes are together and in order.
void fly_projectiles(const Context& context, const ParallelFor& parallel_for,
                     std::vector<Outcome>& outcomes);

/// Applies them in order of time, launcher name and age; then the lifetimes that are over. Removes
/// the projectiles that have ended.
void apply_outcomes(const Context& context, std::span<const Outcome> outcomes);

/// Moves what is stuck in other projectiles with them, and frees what has lost its hold.
void carry_stuck_projectiles(const Context& context);

/// At once, for a body that is about to come back as new.
void release_stuck_in(const Context& context, BodyId body);

void release_effects(const Context& context);

// What the phases share.

/// A projectile as it leaves its launcher or its parent.
struct Launch {
  Shot shot;
  Seconds time;
  Vec3 position;
  Frame frame;  ///< It faces the way that the shot is aimed.
  Vec3 velocity;
  Fixed rewind{};
  bool unreachable = false;
  std::optional<Fixed> charge{};
  Fixed weakness{};
  std::optional<Aim> aim{};  ///< At a point or a body.
};

/// One pull of the trigger.
struct Volley {
  FireCommand fire;
  std::string_view action{};
  std::optional<Fixed> charge{};
  Fixed weakness{};
};

/// Why a launcher can do nothing at all. Empty if it can.
std::string_view why_unusable(const Scenario& scenario, const State& state, LauncherId launcher);

/// False if nothing was fired. An event then says why.
bool fire_volley(const Context& context, Volley volley);

/// A hitscan shot is resolved whole.
void launch(const Context& context, const Launch& launch);

void apply_meeting(const Context& context, const Outcome& outcome, const Meeting& meeting);
void explode(const Context& context, const Outcome& outcome, const Ending& ending);
void apply_dose(const Context& context, const Outcome& outcome, BodyId actor);

/// These two act at the tick's own instant, and may remove a projectile.
void strike_nearest(const Context& context, const StrikeCommand& command);
void intercept(const Context& context, const Outcome& outcome, const Interception& interception);

/// Raises the type's callbacks of one kind. `values` has all but the name.
void call_back(const Context& context, const Shot& shot, Fixed time, Callback::When when,
               events::Callback values, const Body* target = nullptr);

}  // namespace projsim
