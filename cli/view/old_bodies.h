// Finds the bodies of an old run that are worth drawing over those of the new run.
#pragma once

#include <vector>

#include "cli/view/picture.h"

namespace projsim {

/// Returns the bodies of `old` that `now` lacks, or that differ there in their shape, their motion
/// or the ticks in which they are in play. `last` is the last tick that both runs have. Call this
/// before the meshes of `now` are cropped.
std::vector<OldBody> changed_bodies(Picture old, const Picture& now, Tick last);

}  // namespace projsim
