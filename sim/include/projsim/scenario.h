// What a simulation is made from: plain structs, with names resolved and inheritance applied.
// Later releases add members at the end, so fill them in by name.
#pragma once

#include <projsim/launcher.h>
#include <projsim/projectile.h>
#include <projsim/timeline.h>
#include <projsim/world.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace projsim {

/// The most that a run may take. One that needs more stops, with `Status::kOverBudget`.
struct Budget {
  std::uint64_t ticks = UINT64_MAX;  ///< Idle ticks do not count, even if they are run.
  std::uint64_t projectiles = UINT64_MAX;
  std::uint64_t live_projectiles = UINT64_MAX;
  std::uint64_t events = UINT64_MAX;
  std::uint64_t events_in_a_tick = UINT64_MAX;
  /// Those that projectiles in flight go on from, and the actors within each blast or cloud.
  std::uint64_t contacts_in_a_tick = UINT64_MAX;
  /// One for each projectile that exists, in each tick; and one for each step of the trial shots
  /// that aiming flies.
  std::uint64_t steps = UINT64_MAX;
};

/// The limit that a run has passed.
struct Overspend {
  std::string_view member;  ///< The name of a member of `Budget`.
};

struct Scenario {
  Fixed tick_rate = Fixed::whole(60);
  std::uint64_t seed = 0;
  std::optional<Tick> last_tick{};  ///< Unset: run to completion.
  Direction up{.y = Unit::one()};
  std::vector<Body> bodies{};
  std::vector<ProjectileType> projectile_types{};
  std::vector<Launcher> launchers{};
  std::vector<Command> timeline{};  ///< Commands of one tick run in this order.
  std::vector<Material> materials{};
  Air air{};
  /// A game gives it commands as it runs. So it is never complete, and releases no action itself.
  bool is_live = false;
  Fixed history = Fixed::whole(1);  ///< The most seconds that a shot which is given may rewind.
  /// A saved state to start from. Unlike `restore`, this takes one of any fingerprint, if it fits.
  std::vector<std::byte> start{};
  /// Stands for its content: `restore` refuses what was saved under another. The loader sets it.
  /// With 0, its names, places and main numbers stand in.
  std::uint64_t fingerprint = 0;
  Budget budget{};
  /// The built-in presets are a part of the fingerprint, and a behaviour revision may correct them.
  /// So if it uses any, `restore` takes a state of an earlier revision whatever its fingerprint.
  bool uses_presets = false;

  const Material& operator[](MaterialId id) const {
    return materials[static_cast<std::size_t>(id)];
  }
  const Body& operator[](BodyId id) const { return bodies[static_cast<std::size_t>(id)]; }
  const ProjectileType& operator[](ProjectileTypeId id) const {
    return projectile_types[static_cast<std::size_t>(id)];
  }
  const Launcher& operator[](LauncherId id) const {
    return launchers[static_cast<std::size_t>(id)];
  }
};

}  // namespace projsim
