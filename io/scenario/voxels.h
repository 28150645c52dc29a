#pragma once

#include "io/scenario/build_context.h"

namespace projsim {

/// Null after an error.
std::shared_ptr<const Voxels> build_voxels(const v1::Shape::Voxels& written, const Place& place,
                                           BuildContext& context);

/// `bytes` then stand for `file`.
void add_schematic(const std::string& file, std::string bytes, const Place& place,
                   BuildContext& context);

/// What `written` leaves out is as in `base`.
Portal build_portal(const v1::Portal& written, Portal base);

}  // namespace projsim
