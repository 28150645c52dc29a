// Reads mesh files. Each function throws `FileError` for a file that is bad or past a limit.
#pragma once

#include <projsim/scenario.h>

#include "io/file/files.h"

namespace projsim {

/// Reads all the faces of an .obj, .gltf or .glb file, as one mesh in the file's axes and units.
Mesh read_mesh(const Path& path, const ReadFile& read);

/// Reads the faces of every object and group in Wavefront OBJ text, from the file `name`.
Mesh read_obj(std::string_view text, const std::string& name);

/// Reads the triangles of the default scene of a .gltf or .glb file, with node transforms applied
/// and skinned meshes posed by their joints. `read` gets the buffers that are in other files.
Mesh read_gltf(const std::string& bytes, const Path& path, const ReadFile& read);

/// Adds triangles that cover a convex or concave polygon of three or more of the mesh's vertices. A
/// convex polygon becomes a fan from its first corner. The arithmetic is exact, so every platform
/// picks the same triangles.
void add_polygon(Mesh& mesh, std::vector<std::uint32_t> corners);

}  // namespace projsim
