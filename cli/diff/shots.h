#pragma once

#include <functional>
#include <span>

#include "io/log/log.h"

namespace projsim {

/// The events of one projectile, in order; or those of one subject that have none.
using Shot = std::span<const LoggedEvent* const>;

/// Its projectile, or else its launcher, or else its target.
std::string_view subject_of(const LoggedEvent& event);

/// Calls `visit(before, after)` for each shot of either log, in a stable order. One side is empty
/// for a shot that the other log lacks.
///
/// Adding a shot renumbers the later ones of its launcher and tick. So among those, shots that are
/// fired alike are paired first, and the rest in order.
void pair_shots(const Log& before, const Log& after, const std::function<void(Shot, Shot)>& visit);

}  // namespace projsim
