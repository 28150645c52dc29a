#include "io/assets/mesh_file.h"

#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {

Mesh read_mesh(const Path& path, const ReadFile& read) {
  const std::string name = to_string(path);
  const std::string extension = extension_of(path);
  if (extension != ".obj" && extension != ".gltf" && extension != ".glb") {
    throw FileError({.file = name,
                     .message = "this kind of file cannot be read",
                     .hint = "export it as .obj, .gltf or .glb"});
  }
  const std::string bytes = decode_text(read(path));
  if (is_lfs_pointer(bytes)) {
    throw FileError({.file = name,
                     .message = "this is a Git LFS pointer, and not the mesh",
                     .hint = "fetch it with git lfs pull"});
  }
  Mesh mesh = extension == ".obj" ? read_obj(bytes, name) : read_gltf(bytes, path, read);
  if (mesh.triangles.empty()) {
    throw FileError({.file = name, .message = "it has no faces"});
  }
  return mesh;
}

}  // namespace projsim
