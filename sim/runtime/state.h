#pragma once

#include <projsim/scenario.h>

#include <cstddef>
#include <span>
#include <vector>

#include "sim/flight/effects.h"
#include "sim/flight/projectiles.h"
#include "sim/runtime/hashes.h"
#include "sim/weapons/items.h"
#include "sim/weapons/pools.h"
#include "sim/world/actors.h"

namespace projsim {

/// Everything that changes in a run.
struct State {
  explicit State(const Scenario& scenario) : actors(scenario), items(scenario) {}

  Tick next_tick;
  Projectiles projectiles;
  Actors actors;
  ActorHashes actor_hashes;
  Items items;
  Pools pools;
  Effects effects;
  SpanRecorder spans;
  Digest digest;
};

/// The bytes depend neither on the platform nor on the order of bodies, types or launchers.
std::vector<std::byte> save_state(const State& state, const Scenario& scenario, Hash fingerprint);

/// Throws `std::invalid_argument` if the bytes are damaged or do not fit `scenario`; or, given a
/// `fingerprint`, if they were saved under another one or another seed.
State restore_state(std::span<const std::byte> bytes, const Scenario& scenario,
                    std::optional<Hash> fingerprint);

}  // namespace projsim
