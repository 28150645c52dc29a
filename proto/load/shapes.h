#pragma once

#include "proto/load/build_context.h"

namespace projsim {

/// `place` is that of the shape.
Shape build_shape(const v1::Shape& shape, const Place& place, BuildContext& context);

/// Reads each file once. If it cannot, it throws `FileError` the first time, and then gives null.
std::shared_ptr<const Mesh> shared_mesh(const std::string& file, BuildContext& context);

}  // namespace projsim
