// Builds the paths of projectiles and bodies: from a log, from a second run, and from the scenario.
#pragma once

#include <projsim/scenario.h>

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "cli/view/picture.h"
#include "io/log/log.h"

namespace projsim {

inline constexpr std::size_t kMaxProjectilesShown = 10'000;

/// Returns an event's exact time in ticks, kept within the step that ends at the event's tick.
double exact_tick_of(const LoggedEvent& event, double tick_rate);

std::optional<Vec3d> vector_field(const LoggedEvent& event, std::string_view field);

/// Whether the event gives the position of its projectile.
bool is_waypoint(const LoggedEvent& event);

/// Estimates a path from one projectile's events alone, which is all that a golden has. The
/// estimate is exact for a parabola, and is straight where the projectile has plainly stuck, rolled
/// or steered.
Curve estimate_path(std::span<const LoggedEvent* const> events, double tick_rate);

struct TraceOptions {
  /// Maps each chosen projectile's id, as the log spells it, to its index in `Picture::paths`.
  std::unordered_map<std::string, std::size_t> chosen{};
  /// Whether to add projectiles that are in no event, such as one that flies from a saved state to
  /// the end of the run.
  bool adds_unlogged = false;
  double tolerance = 0;
};

/// Runs the picture's scenario, whose log is `log`, and fills in the picture's range of ticks, its
/// bodies and the paths of the chosen projectiles.
void trace_run(Picture& picture, const Log& log, TraceOptions options);

/// Looks up what a scenario says about a shot, and a log does not.
class ShotLookup {
 public:
  /// `scenario` must outlive the lookup.
  explicit ShotLookup(const Scenario& scenario);

  /// These return the first with that name, or null.
  const ProjectileType* type_named(std::string_view name) const;
  const Launcher* launcher_named(std::string_view name) const;

  /// Returns how many seconds the projectile with this id rewinds.
  Fixed rewind_of(std::string_view id) const;

  /// Extends a hitscan path to its range, where it has no event, unless its `last` event stopped
  /// it.
  void extend_ray(DrawnPath& path, const LoggedEvent& last) const;

 private:
  std::map<std::string_view, const ProjectileType*> types_;
  std::map<std::string_view, const Launcher*> launchers_;
  /// The fire commands that set their own rewind, by launcher and tick. A repeating one has tick
  /// -1.
  std::multimap<std::pair<std::string_view, Tick>, const Command*> rewinds_;
};

}  // namespace projsim
