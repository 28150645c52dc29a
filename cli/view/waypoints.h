// What a log's events say of a projectile's path.
#pragma once

#include <span>

#include "cli/view/curve.h"
#include "io/log/log.h"

namespace projsim {

/// In ticks, and within its own.
double moment_of(const LoggedEvent& event, double tick_rate);

std::optional<Spot> spot_in(const LoggedEvent& event, std::string_view field);

/// Whether the projectile is at the event's position.
bool is_waypoint(const LoggedEvent& event);

/// Adds the event to a path that has each tick too, if the projectile is at it.
void add_waypoint(Curve& curve, const LoggedEvent& event, double tick_rate);

/// From the events of one projectile alone, as a golden has them. It is exact for a parabola.
/// Where it has plainly stuck, rolled or steered, it is straight.
Curve estimate_path(std::span<const LoggedEvent* const> events, double tick_rate);

}  // namespace projsim
