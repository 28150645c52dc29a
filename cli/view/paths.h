// Builds the paths of projectiles and bodies: from a log, from a second run, and from the scenario.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "cli/view/picture.h"

namespace projsim {

inline constexpr std::size_t kMaxProjectilesShown = 10'000;

/// Returns an event's exact time in ticks, kept within the step that ends at the event's tick.
double exact_tick_of(const LoggedEvent& event, double tick_rate);

std::optional<Vec3d> vector_field(const LoggedEvent& event, std::string_view field);

/// Returns the position of the event's projectile, if the event gives that.
std::optional<Vec3d> waypoint_of(const LoggedEvent& event);

/// Estimates a path from one projectile's events alone, which is all that a golden has. The
/// estimate is exact for a parabola, and is straight where the projectile has plainly stuck, rolled
/// or steered.
Curve estimate_path(std::span<const LoggedEvent* const> events, double tick_rate);

/// Extends a hitscan path to its range, where it has no event, unless its `last` event stopped it.
void extend_ray(Curve& curve, const ProjectileType& type, const LoggedEvent& last);

struct TraceOptions {
  /// Maps each chosen projectile's id, as the log spells it, to its index in `Picture::paths`.
  std::unordered_map<std::string, std::size_t> chosen{};
  /// Whether to add projectiles that are in no event, such as one that flies from a saved state to
  /// the end of the run.
  bool adds_unlogged = false;
  double tolerance = 0;
};

/// Runs the picture's scenario, whose log is `log`, and fills in the picture's range of ticks, its
/// bodies and the paths of the chosen projectiles. The curves still need a last `thin`.
void trace_run(Picture& picture, const Log& log, TraceOptions options);

}  // namespace projsim
