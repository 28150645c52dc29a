#include "sim/state/hashes.h"

#define XXH_INLINE_ALL  // At a length known in advance, a hash is a few multiplications.
#include <xxhash.h>

#include "sim/state/encoding.h"

namespace projsim {
namespace {

template <class... Numbers>
Hash hash_numbers(std::uint64_t key, Numbers... numbers) {
  std::array<std::byte, (1 + sizeof...(Numbers)) * kNumberSize> bytes{};
  std::byte* place = bytes.data();
  store_number(place, key);
  (store_number(place += kNumberSize, static_cast<std::uint64_t>(numbers.raw)), ...);
  return XXH3_64bits(bytes.data(), bytes.size());
}

/// The origin and launch velocity are left out: the `fire` event holds them, and they never change.
Hash hash_of(const Flight& flight) {
  const auto& [x, y, z] = flight.position;
  const auto& [vx, vy, vz] = flight.velocity;
  return flight.travelled == Fixed{}
             ? hash_numbers(flight.key, x, y, z, vx, vy, vz)
             : hash_numbers(flight.key, x, y, z, vx, vy, vz, flight.travelled);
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

StateHashes hash_state(const Projectiles& projectiles, const Actors& actors,
                       const Scenario& scenario) {
  Hash of_projectiles = 0;
  for (const Flight& flight : projectiles.flights) {
    of_projectiles += hash_of(flight);
  }
  Hash of_actors = 0;
  Encoder encoder;
  for (const auto& [body, health] : actors.changed()) {
    encoder.clear();
    of_actors += hash_bytes(encoder.add(std::string_view(scenario[body].name), health).bytes());
  }
  return {of_projectiles, of_actors};
}

}  // namespace projsim
