// The phases of a tick, in the order in which they run.
#pragma once

#include <projsim/events.h>

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "sim/math/clock.h"
#include "sim/projectiles/stride.h"
#include "sim/state/state.h"
#include "sim/world/world.h"

namespace projsim {

/// What every phase works on.
struct Context {
  const Scenario& scenario;
  const Clock& clock;
  World& world;
  State& state;
  std::vector<Event>& events;
  Tick now;

  void emit(Fixed time, const ProjectileId& id, const ProjectileType& type,
            const Event::Details& details) const {
    events.push_back({now, time, id, type.extra.empty() ? nullptr : &type.extra, details});
  }
};

/// What ended a projectile's flight in this tick.
struct Ending {
  std::size_t slot = 0;
  Fixed time;
  Kinematics at;
  std::variant<Contact, EndReason> cause;
};

/// Moves each projectile through the step that ends now. It changes nothing but the projectile
/// itself, so all of them meet the world as it was at the step's start, and any thread may
/// take any of them. The endings are in order of slot.
void fly_projectiles(const Context& context, const ParallelFor& parallel_for,
                     std::vector<Ending>& endings);

/// Applies what ended in the step in order of time, launcher name and age; then the lifetimes
/// that are over. Removes those projectiles.
void apply_endings(const Context& context, std::span<const Ending> endings);

/// Runs the commands at these places in the timeline.
void run_commands(const Context& context, std::span<const std::uint32_t> due);

}  // namespace projsim
