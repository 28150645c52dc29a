#pragma once

#include "io/scenario/build_context.h"

namespace projsim {

/// `place` is that of the shape.
Shape build_shape(const v1::Shape& shape, const Place& place, BuildContext& context);

/// Before any shape that names one of them is built.
void build_assets(const v1::Scenario& written, BuildContext& context);

}  // namespace projsim
