// Chooses the region and the direction that a picture shows at first.
#pragma once

#include "cli/view/picture.h"

namespace projsim {

/// Returns a bound on how far the body's parts reach from its position.
double reach_of(const Body& body);

/// Returns the region of the action: the actors, and each path as far as its last contact. A miss
/// may fly far, so it counts only if every shot misses. The region is never empty or flat. It also
/// has the actors of the `old` run, unless that is null.
Bounds3d focus_of(const Picture& picture, const Picture* old);

/// Returns a level view in which the longest horizontal side of `focus` runs to the right.
ViewAxes side_view_of(const Bounds3d& focus, const Direction& up);

}  // namespace projsim
