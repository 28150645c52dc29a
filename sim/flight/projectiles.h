// The live projectiles, and the surface effects that they leave behind.
#pragma once

#include <projsim/events.h>
#include <projsim/math/words.h>
#include <projsim/scenario.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <numeric>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "sim/flight/extended_state.h"

namespace projsim {

/// The part of a projectile that each step reads or writes. It fills two cache lines.
struct alignas(64) Flight {
  Vec3 position;
  Vec3 velocity;
  /// `on_parabola` computes each step from these two launch values, so no rounding builds up.
  Vec3 origin;
  Vec3 launch_velocity;
  Fixed travelled;        ///< The path length, if `counts_distance` holds for the type.
  Tick fired;             ///< The tick at which the projectile was fired or spawned.
  std::uint64_t key = 0;  ///< The hash of the projectile's id.
  ProjectileTypeId type{};
  LauncherId launcher{};

  /// Lists the members that do not follow from the `IdParts`. Causes come before their effects,
  /// since a report of a divergence names the first member that differs.
  static constexpr void fields(auto& flight, auto&& field) {
    field("launch_velocity", flight.launch_velocity);
    field("origin", flight.origin);
    field("velocity", flight.velocity);
    field("position", flight.position);
    field("travelled", flight.travelled);
  }
};

/// The part of a projectile's identity that only events and saves read.
struct IdParts {
  ProjectileTypeId root{};
  std::uint32_t number = 1;
  Tick shot{};  ///< The tick in the projectile's id.
  decltype(ProjectileId::lineage) lineage{};
};

/// A projectile's whole identity, which never changes.
struct Shot {
  ProjectileId id;
  ProjectileTypeId root{};  ///< The type that the launcher fired, which may be an ancestor's.
  ProjectileTypeId type{};
  LauncherId launcher{};
  std::uint64_t key = 0;
};

/// Returns the projectile's present owner. `extended` may be null.
inline std::optional<BodyId> owner_of(const ExtendedState* extended, const Launcher& launcher) {
  return extended != nullptr && extended->is_deflected ? extended->owner : launcher.owner;
}

/// Whether some rule of the type needs the length of a projectile's path.
inline bool counts_distance(const ProjectileType& type) {
  const auto* flying = std::get_if<Flying>(&type.movement);
  return type.max_distance || type.strike.falloff || !type.trail.empty() ||
         std::holds_alternative<Hitscan>(type.movement) ||
         (flying != nullptr && flying->gravity_after != Fixed{});
}

inline bool sticks_in_projectiles(const ProjectileType& type) {
  const auto* stick = std::get_if<impacts::Stick>(&type.impact.kind);
  return stick != nullptr && stick->into_projectiles;
}

/// Returns the entry that spawns child `number`, counting from 1 through all the entries, or null.
inline const Spawn* spawn_of(const ProjectileType& parent, std::uint32_t number) {
  for (const Spawn& spawn : parent.spawns) {
    if (number <= spawn.count) {
      return &spawn;
    }
    number -= spawn.count;
  }
  return nullptr;
}

/// A projectile's cached hashes. Each is zero unless it is known.
struct KnownHashes {
  std::uint64_t of_flight = 0;    ///< Set by a fast-path step, after which both hashes are valid.
  std::uint64_t of_extended = 0;  ///< Kept for as long as the projectile stays on the fast path.
};

/// The live projectiles, as parallel arrays in no particular order. A slot is an index into them.
struct Projectiles {
  std::vector<Flight> flights;
  std::vector<IdParts> births;
  std::vector<std::unique_ptr<ExtendedState>> extended_states;  ///< A blank state may be null.
  std::vector<KnownHashes> hashes;

  std::size_t size() const { return flights.size(); }

  ProjectileId id(std::size_t slot, const Scenario& scenario) const {
    const IdParts& birth = births[slot];
    return {scenario[flights[slot].launcher].name, birth.shot, birth.number, birth.lineage};
  }

  Shot shot(std::size_t slot, const Scenario& scenario) const {
    const Flight& flight = flights[slot];
    return {id(slot, scenario), births[slot].root, flight.type, flight.launcher, flight.key};
  }

  /// Returns a projectile's extended state for changing, and creates it if there is none.
  ExtendedState& extended(std::size_t slot) {
    hashes[slot] = {};
    if (!extended_states[slot]) {
      extended_states[slot] = std::make_unique<ExtendedState>();
    }
    return *extended_states[slot];
  }

  /// Returns the slots in order of id.
  std::vector<std::size_t> in_order(const Scenario& scenario) const {
    std::vector<std::size_t> slots(size());
    std::iota(slots.begin(), slots.end(), std::size_t{0});
    sort_by_id(slots, scenario);
    return slots;
  }

  void sort_by_id(std::vector<std::size_t>& slots, const Scenario& scenario) const {
    std::sort(slots.begin(), slots.end(),
              [&](std::size_t a, std::size_t b) { return id(a, scenario) < id(b, scenario); });
  }

  /// Reserves room for about `count` more projectiles, to save repeated doubling.
  void make_room(std::size_t count) {
    if (count > flights.capacity()) {
      flights.reserve(size() + count);
      births.reserve(size() + count);
      extended_states.reserve(size() + count);
      hashes.reserve(size() + count);
    }
  }

  void add(const Shot& shot, const Flight& flight) {
    flights.push_back(flight);
    hashes.emplace_back();
    births.push_back({shot.root, shot.id.number, shot.id.fired, shot.id.lineage});
    extended_states.emplace_back();
  }

  void add(const Shot& shot, const Flight& flight, ExtendedState&& extended) {
    add(shot, flight);
    if (!extended.is_blank()) {
      extended_states.back() = std::make_unique<ExtendedState>(std::move(extended));
    }
  }

  /// `slots` may be in any order. The highest goes first, so that no removal moves one of the rest.
  void remove_all(std::span<const std::size_t> slots) {
    std::vector<Word> marks(slots.empty() ? 0 : size() / kWordBits + 1);
    for (const std::size_t slot : slots) {
      marks[slot / kWordBits] |= Word{1} << (slot % kWordBits);
    }
    for (std::size_t word = marks.size(); word-- > 0;) {
      for (Word left = marks[word]; left != 0; left ^= std::bit_floor(left)) {
        remove(word * kWordBits + static_cast<std::size_t>(std::bit_width(left)) - 1);
      }
    }
  }

  /// Moves the last projectile into `slot`.
  void remove(std::size_t slot) {
    flights[slot] = flights.back();
    flights.pop_back();
    hashes[slot] = hashes.back();
    hashes.pop_back();
    births[slot] = births.back();
    births.pop_back();
    extended_states[slot] = std::move(extended_states.back());
    extended_states.pop_back();
  }
};

/// A surface effect that waits for its `effect_end` event. It may outlast its projectile.
struct PendingEffect {
  Tick deadline;
  Shot shot;
  std::uint32_t entry = 0;  ///< An index into the `effects` of the shot's type.

  friend bool operator<(const PendingEffect& a, const PendingEffect& b) {
    return std::tie(a.deadline, a.shot.id, a.entry) < std::tie(b.deadline, b.shot.id, b.entry);
  }
};

using Effects = std::multiset<PendingEffect>;

}  // namespace projsim
