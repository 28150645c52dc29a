#pragma once

#include <projsim/scenario.h>

#include <string>

#include "io/file/files.h"

namespace projsim {

/// The triangles of the default scene of a .gltf or .glb file, with its nodes' transforms applied
/// and its skinned meshes posed by their joints.
/// `read` gives the buffers that are beside it. Throws `FileError`.
Mesh read_gltf(const std::string& bytes, const Path& path, const ReadFile& read);

}  // namespace projsim
