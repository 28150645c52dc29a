// Reports what a comparison in lockstep found.
#pragma once

#include <string>

#include "cli/lockstep/lockstep.h"

namespace projsim {

/// Says whether two runs had the same inputs and behaviour revision, and which fields differ.
Lines describe_inputs(const Playback& a, const Playback& b, const Sides& sides);

/// Names an entity and its first differing field, as in "projectile bow@3, velocity.y".
std::string describe_place(const EntityDifference& entity);

/// Describes runs that differ. The last lines give the tick, the entity, the field and its values.
Lines describe_divergence(const RunComparison& comparison, const Sides& sides);

/// Describes runs that do not differ, as in "every tick agrees through tick 70".
std::string describe_agreement(const RunComparison& comparison);

/// Returns whether the field that differs could be named if the recordings held that tick's state.
bool lacks_state(const RunComparison& comparison);

/// `where` is the machine to record on, and `command` is the one to give the new recording to.
Lines describe_how_to_record(Tick tick, std::string_view where, std::string_view command);

/// Throws `FileError` if one of the recordings agrees as far as it goes, but is cut off.
void require_not_cut_off(const RunComparison& comparison, const Sides& files);

}  // namespace projsim
