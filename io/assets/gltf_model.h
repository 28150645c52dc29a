#pragma once

#include <tiny_gltf.h>

#include <string>

#include "io/file/files.h"

namespace projsim {

/// Parses the bytes of the .gltf or .glb file at `path`. Images are not read, and may be
/// missing. Throws `std::invalid_argument`, also for an extension that would change the geometry.
tinygltf::Model read_gltf_model(const std::string& file, const Path& path, const ReadFile& read);

}  // namespace projsim
