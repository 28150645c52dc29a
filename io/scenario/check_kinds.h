#pragma once

#include "io/scenario/build_context.h"

namespace projsim {

/// Warns of a kind of actor that looks mistyped, since shots would silently pass it.
void check_kinds(BuildContext& context);

}  // namespace projsim
