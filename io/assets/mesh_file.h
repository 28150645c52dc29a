#pragma once

#include <projsim/scenario.h>

#include "io/file/files.h"

namespace projsim {

/// All the faces of an .obj, .gltf or .glb file, as one mesh in the file's own axes and units.
/// Throws `FileError`.
Mesh read_mesh(const Path& path, const ReadFile& read);

}  // namespace projsim
