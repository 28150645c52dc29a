#pragma once

#include "io/scenario/build_context.h"

namespace projsim {

/// The scenario with its imports and mesh files written into it. It has been built with no error.
v1::Scenario inline_everything(const Documents& documents, const BuildContext& context);

}  // namespace projsim
