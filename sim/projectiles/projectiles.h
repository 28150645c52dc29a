#pragma once

#include <projsim/events.h>
#include <projsim/scenario.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace projsim {

/// What each step reads or writes of a projectile: two cache lines.
struct Flight {
  Vec3 position;
  Vec3 velocity;
  /// How it was launched. True motion is worked out from these, so no rounding builds up.
  Vec3 origin;
  Vec3 launch_velocity;
  Fixed travelled;  ///< Counted only for a type with a `max_distance`.
  Tick fired;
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
  std::uint32_t command = 0;  ///< Its place in the timeline.
  std::uint32_t number = 1;
};

/// The live projectiles, in no particular order.
struct Projectiles {
  std::vector<Flight> flights;
  std::vector<Birth> births;

  std::size_t size() const { return flights.size(); }

  ProjectileId id(std::size_t slot, const Scenario& scenario) const {
    return {scenario[flights[slot].launcher].name, flights[slot].fired, births[slot].number};
  }

  /// Slots in order of id.
  std::vector<std::size_t> in_order(const Scenario& scenario) const;

  void add(const Flight& flight, Birth birth) {
    flights.push_back(flight);
    births.push_back(birth);
  }

  /// The last projectile takes its slot, so remove several from the highest slot down.
  void remove(std::size_t slot) {
    flights[slot] = flights.back();
    flights.pop_back();
    births[slot] = births.back();
    births.pop_back();
  }
};

}  // namespace projsim
