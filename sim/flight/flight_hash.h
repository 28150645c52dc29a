// The hashes of a projectile's state, which the pipeline computes while the state is in cache.
#pragma once

#define XXH_INLINE_ALL  // At a length known in advance, a hash is a few multiplications.
#include <projsim/encoding.h>
#include <projsim/math/words.h>

// GCC 12 warns falsely about its own AVX-512 header, which xxHash may include: GCC bug 105593.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <xxhash.h>
#pragma GCC diagnostic pop
#else
#include <xxhash.h>
#endif

#include "sim/flight/flight.h"
#include "sim/flight/kinematics.h"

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
PROJSIM_INLINE std::uint64_t hash_of(std::uint64_t key, const Kinematics& state, Fixed travelled) {
  const auto& [x, y, z] = state.position;
  const auto& [vx, vy, vz] = state.velocity;
  return travelled == Fixed{} ? hash_numbers(key, x, y, z, vx, vy, vz)
                              : hash_numbers(key, x, y, z, vx, vy, vz, travelled);
}

inline std::uint64_t hash_of(std::uint64_t key, const Flight& flight) {
  return hash_of(key, {flight.position, flight.velocity}, flight.travelled);
}

/// Returns zero for a blank state. The definition is in sim/runtime/hashes.cpp, with the encoder.
std::uint64_t hash_of(const ExtendedState& extended, std::uint64_t key, const Scenario& scenario);

}  // namespace projsim
