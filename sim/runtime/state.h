// The mutable state of a run, and the functions that hash, save, restore, validate and list it.
#pragma once

#include <projsim/digest.h>
#include <projsim/scenario.h>

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "sim/flight/projectiles.h"
#include "sim/runtime/span_recorder.h"
#include "sim/weapons/items.h"
#include "sim/weapons/pools.h"
#include "sim/world/actors.h"

namespace projsim {

struct State {
  explicit State(const Scenario& scenario) : actors(scenario), items(scenario) {}

  Tick next_tick;
  Projectiles projectiles;
  Actors actors;
  Items items;
  Pools pools;
  Effects effects;
  SpanRecorder spans;
  Digest digest;

  // `hash_state` caches each body's hash and their sum, and rehashes only the bodies that change.
  std::map<BodyId, Hash> actor_hashes;
  Hash actor_hash_sum = 0;
};

/// Each subsystem's hash is a wrapping sum of one hash per entity, so that storage order does not
/// matter. docs/determinism.md gives the encoding.
StateHashes hash_state(State& state, const Scenario& scenario);

/// Returns `scenario.fingerprint`, or if that is zero a hash of the scenario's outline: the names,
/// positions and main numbers of its bodies, types and launchers, and the ticks and kinds of its
/// commands.
Hash fingerprint_of(const Scenario& scenario);

/// The bytes depend neither on the platform nor on the order of bodies, types or launchers.
std::vector<std::byte> save_state(const State& state, const Scenario& scenario, Hash fingerprint);

/// Throws `std::invalid_argument` if the bytes are damaged or do not fit `scenario`. Given a
/// `fingerprint`, it also throws if the bytes were saved under another fingerprint or another seed.
State restore_state(std::span<const std::byte> bytes, const Scenario& scenario,
                    std::optional<Hash> fingerprint);

/// Returns whether a run could have reached each number in `state`. A checksum shows only that
/// saved bytes are unchanged, and not that this simulator wrote them.
bool is_valid_state(const State& state, const Scenario& scenario);

/// Implements `Simulation::entities`.
std::vector<EntityState> entities_of(const State& state, const Scenario& scenario);

}  // namespace projsim
