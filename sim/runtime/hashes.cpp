#include "sim/runtime/hashes.h"

#include "sim/base/prefetch.h"
#include "sim/flight/flight_hash.h"
#include "sim/runtime/codec.h"
#include "sim/runtime/fields.h"
#include "sim/runtime/state.h"

namespace projsim {

static_assert(XXH_VERSION_NUMBER >= 800, "XXH3's values are fixed only from xxHash 0.8.0");
namespace {

PROJSIM_APART Hash hash_afresh(const Projectiles& projectiles, std::size_t slot,
                               const Scenario& scenario) {
  prefetch_after(projectiles.flights, slot, 8);
  const Flight& flight = projectiles.flights[slot];
  const ExtendedState* extended = projectiles.extended_states[slot].get();
  const Hash of_extended = projectiles.hashes[slot].of_extended;
  return hash_of(flight) + (of_extended != 0 || extended == nullptr
                                ? of_extended
                                : hash_of(*extended, flight.key, scenario));
}

Hash sum_of_hashes(const Projectiles& projectiles, const Scenario& scenario) {
  const std::span<const KnownHashes> known = projectiles.hashes;
  Hash sum = 0;
  for (std::size_t slot = 0; slot < known.size(); ++slot) {
    const auto [of_flight, of_extended] = known[slot];
    sum += of_flight != 0 ? of_flight + of_extended : hash_afresh(projectiles, slot, scenario);
  }
  return sum;
}

Hash hash_and_clear(Encoder& encoder) {
  const Hash hash = hash_bytes(encoder.bytes());
  encoder.clear();
  return hash;
}

Hash hash_actor(BodyId body, const Actors& actors, const Scenario& scenario, Encoder& encoder) {
  const Actors::Changes& changes = actors.changes_of(body);
  Hash sum = 0;
  const std::string_view name = scenario[body].name;
  if (changes.health) {
    encoder.add(name, *changes.health);
    sum += hash_and_clear(encoder);
  }
  if (changes.profile != 0) {
    encoder.add(name, std::string_view("profile"), std::string_view(actors.profile(body)->name));
    sum += hash_and_clear(encoder);
  }
  // Earlier slides and legs are kept only for shots that look back, and each was hashed in its
  // time.
  if (!changes.knockback.slides.empty()) {
    const auto& [start, offset, velocity] = changes.knockback.slides.back();
    encoder.add(name, std::string_view("push"), start, offset, velocity);
    sum += hash_and_clear(encoder);
  }
  if (!changes.legs.empty()) {
    encode(changes.legs.back(), encoder.add(name, std::string_view("move")));
    sum += hash_and_clear(encoder);
  }
  if (changes.overrides != BodyOverrides{}) {
    encode(changes.overrides, scenario, encoder.add(name, std::string_view("conduct")));
    sum += hash_and_clear(encoder);
  }
  return sum;
}

}  // namespace

Hash hash_bytes(std::span<const std::byte> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

Hash hash_of(const ProjectileId& id) {
  thread_local Encoder encoder;
  encoder.clear();
  return hash_bytes(encoder.add(id).bytes());
}

Hash hash_of(const ExtendedState& extended, std::uint64_t key, const Scenario& scenario) {
  if (extended.is_blank()) {
    return 0;
  }
  thread_local Encoder encoder;
  encoder.clear();
  encode(extended, scenario, encoder.add(key));
  return hash_bytes(encoder.bytes());
}

StateHashes hash_state(State& state, const Scenario& scenario) {
  thread_local Encoder encoder;
  encoder.clear();
  StateHashes hashes{};
  auto& [of_projectiles, of_actors, of_pools, of_effects, of_launchers] = hashes;
  of_projectiles = sum_of_hashes(state.projectiles, scenario);
  for (const BodyId body : state.actors.take_fresh_changes()) {
    const Hash hash = hash_actor(body, state.actors, scenario, encoder);
    state.actor_hashes.sum += hash - std::exchange(state.actor_hashes.of_each[body], hash);
  }
  of_actors = state.actor_hashes.sum;
  for (const auto& [name, entry] : state.items.changed()) {
    if (entry.item != Item{}) {
      encode(entry.item, scenario, encoder.add(name));
      of_launchers += hash_and_clear(encoder);
    }
  }
  for (const auto& [name, pool] : state.pools.all) {
    encode(name, pool, encoder);
    of_pools += hash_and_clear(encoder);
  }
  for (const PendingEffect& effect : state.effects) {
    encode(effect, encoder);
    of_effects += hash_and_clear(encoder);
  }
  return hashes;
}

}  // namespace projsim
