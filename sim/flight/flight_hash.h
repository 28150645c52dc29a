// The hashes of a projectile's state, which the fast path computes while the state is in cache.
#pragma once

#define XXH_INLINE_ALL  // At a length known in advance, a hash is a few multiplications.
#include <projsim/encoding.h>
#include <projsim/math/words.h>
#include <xxhash.h>

#include "sim/flight/projectiles.h"

namespace projsim {

template <class... Numbers>
PROJSIM_INLINE std::uint64_t hash_numbers(std::uint64_t key, Numbers... numbers) {
  std::array<std::byte, (1 + sizeof...(Numbers)) * kNumberSize> bytes{};
  std::byte* place = bytes.data();
  store_number(place, key);
  (store_number(place += kNumberSize, static_cast<std::uint64_t>(numbers.raw)), ...);
  return XXH3_64bits(bytes.data(), bytes.size());
}

/// The origin and launch velocity are left out: the `fire` event holds them, and they never change.
PROJSIM_INLINE std::uint64_t hash_of(const Flight& flight) {
  const auto& [x, y, z] = flight.position;
  const auto& [vx, vy, vz] = flight.velocity;
  return flight.travelled == Fixed{}
             ? hash_numbers(flight.key, x, y, z, vx, vy, vz)
             : hash_numbers(flight.key, x, y, z, vx, vy, vz, flight.travelled);
}

/// Returns zero for a blank state. The definition is in sim/runtime/hashes.cpp, with the encoder.
std::uint64_t hash_of(const ExtendedState& extended, std::uint64_t key, const Scenario& scenario);

}  // namespace projsim
