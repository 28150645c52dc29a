#pragma once

#include <tiny_gltf.h>

#include <string>

#include "proto/io/files.h"

namespace projsim {

/// Parses a .gltf or .glb file whose buffers are in `folder`. Images are not decoded, and may be
/// missing. Throws `std::invalid_argument`, also for an extension that would change the geometry.
tinygltf::Model read_gltf_model(const std::string& bytes, const Path& folder, const ReadFile& read);

}  // namespace projsim
