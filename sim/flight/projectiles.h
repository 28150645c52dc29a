#pragma once

#include <projsim/events.h>
#include <projsim/scenario.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/flight/extended_state.h"

namespace projsim {

/// What each step reads or writes of a projectile: two cache lines.
struct alignas(64) Flight {
  Vec3 position;
  Vec3 velocity;
  /// How it was launched. True motion is worked out from these, so no rounding builds up.
  Vec3 origin;
  Vec3 launch_velocity;
  Fixed travelled;        ///< Counted only for a type that needs it.
  Tick fired;             ///< Or spawned.
  std::uint64_t key = 0;  ///< The hash of its id.
  ProjectileTypeId type{};
  LauncherId launcher{};

  /// The one list of the members that its `Birth` does not give. Causes come before what follows
  /// from them, since a report of a divergence names the first that differs.
  static void fields(auto& flight, auto&& field) {
    field("launch_velocity", flight.launch_velocity);
    field("origin", flight.origin);
    field("velocity", flight.velocity);
    field("position", flight.position);
    field("travelled", flight.travelled);
  }
};

/// What only events and saves read.
struct Birth {
  ProjectileTypeId root{};
  std::uint32_t number = 1;
  Tick shot{};  ///< The tick in its id.
  decltype(ProjectileId::lineage) lineage{};
};

/// Who a projectile is. Nothing in it changes.
struct Shot {
  ProjectileId id;
  ProjectileTypeId root{};  ///< What the launcher fired: itself, or the first of its lineage.
  ProjectileTypeId type{};
  LauncherId launcher{};
  std::uint64_t key = 0;
};

/// `extended` may be null.
inline std::optional<BodyId> owner_of(const ExtendedState* extended, const Launcher& launcher) {
  return extended != nullptr && extended->is_deflected ? extended->owner : launcher.owner;
}

/// The tick at which its time is up. `extended` may be null.
inline Tick deadline_of(const Flight& flight, const ExtendedState* extended,
                        const ProjectileType& type) {
  return extended != nullptr && extended->deadline != Tick{} ? extended->deadline
                                                             : flight.fired + type.lifetime;
}

/// Each is zero unless it is known.
struct KnownHashes {
  std::uint64_t of_flight = 0;    ///< After an uneventful step, and then the other is known too.
  std::uint64_t of_extended = 0;  ///< For as long as its steps are so.
};

/// The live projectiles, in no particular order.
struct Projectiles {
  std::vector<Flight> flights;
  std::vector<Birth> births;
  std::vector<std::unique_ptr<ExtendedState>>
      extended_states;  ///< Null for one that is all as it starts.
  std::vector<KnownHashes> hashes;

  std::size_t size() const { return flights.size(); }

  ProjectileId id(std::size_t slot, const Scenario& scenario) const {
    const Birth& birth = births[slot];
    return {scenario[flights[slot].launcher].name, birth.shot, birth.number, birth.lineage};
  }

  Shot shot(std::size_t slot, const Scenario& scenario) const {
    const Flight& flight = flights[slot];
    return {id(slot, scenario), births[slot].root, flight.type, flight.launcher, flight.key};
  }

  /// It is given one if it has none.
  ExtendedState& extended(std::size_t slot) {
    hashes[slot] = {};
    return extended_states[slot] ? *extended_states[slot]
                                 : *(extended_states[slot] = std::make_unique<ExtendedState>());
  }

  /// Slots in order of id.
  std::vector<std::size_t> in_order(const Scenario& scenario) const;

  /// For about this many more, at once rather than by doubling again and again.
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

  /// `slots` are in any order.
  void remove_all(std::span<const std::size_t> slots);

  /// The last projectile takes its slot.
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

}  // namespace projsim
