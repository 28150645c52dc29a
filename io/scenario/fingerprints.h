#pragma once

#include "io/log/header.h"
#include "io/scenario/build_context.h"

namespace projsim {

/// Of the settings, the world, the timeline, and each definition that the run uses or inherits
/// from. They do not depend on the file's format, on where things are defined, or on the order of
/// definitions. The scenario has been built with no error.
Fingerprints take_fingerprints(const v1::Scenario& written, BuildContext& context);

/// All of them in one.
Hash combined(const Fingerprints& prints);

}  // namespace projsim
