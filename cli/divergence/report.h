#pragma once

#include <array>
#include <string>

#include "cli/diff/narration.h"
#include "cli/divergence/lockstep.h"
#include "cli/lines.h"

namespace projsim {

/// "projectile bow@3, velocity.y", for its first field.
std::string tell_place(const EntityDifference& entity);

/// For runs that differ. It ends with the tick, the projectile or actor, the field and its values.
Lines tell_divergence(const Comparison& comparison, const Sides& sides);

/// Whether only the state that a recording lacks keeps the field from being named.
bool lacks_state(const Comparison& comparison);

/// `where` is the machine to record on, and `command` the one that takes the new recording.
Lines tell_how_to_record(Tick tick, std::string_view where, std::string_view command);

/// For runs that do not differ: "every tick agrees, through tick 70; digest ...".
std::string tell_agreement(const Comparison& comparison);

/// Throws `FileError` if one of these recordings agrees as far as it goes, but is cut off.
void require_whole(const Comparison& comparison, const std::array<std::string, 2>& files);

}  // namespace projsim
