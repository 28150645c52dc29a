#pragma once

#include "proto/load/build_context.h"

namespace projsim {

/// `place` is that of the shape.
Shape build_shape(const v1::Shape& shape, const Place& place, BuildContext& context);

}  // namespace projsim
