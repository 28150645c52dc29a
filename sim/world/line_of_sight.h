// Whether solids hide a point or an actor. The world must be prepared for the time in question.
#pragma once

#include "sim/world/world.h"

namespace projsim {

/// Whether no solid is between the two points. A line that only touches a surface is clear.
bool has_line_of_sight(const World& world, const Vec3& from, const Vec3& to,
                       const QueryTime& query_time);

/// Whether any part of `actor` can be seen from `eye`. A gap that shows less than a 64th of the
/// actor's size may be missed.
bool can_see(const World& world, const Vec3& eye, BodyId actor, const QueryTime& query_time);

}  // namespace projsim
