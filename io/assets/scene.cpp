#include "io/assets/scene.h"

#include <algorithm>
#include <array>

#include "io/assets/gltf/scene.h"
#include "io/assets/obj.h"
#include "io/assets/require.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

struct OtherFormat {
  std::string_view extensions;  ///< Each has a space after it.
  std::string_view name;
  std::string_view hint;
};

constexpr std::string_view kThroughBlender =
    "import it into Blender, and choose File > Export > glTF 2.0";
constexpr std::string_view kThroughAssimp =
    "convert it with \"assimp export FILE out.glb\", or export it as .glb from its editor";

constexpr std::array<OtherFormat, 15> kOtherFormats{{
    {".fbx ", "an Autodesk FBX file",
     "import it into Blender and choose File > Export > glTF 2.0, or run \"assimp export FILE "
     "out.glb\""},
    {".dae ", "a COLLADA file", kThroughAssimp},
    {".stl .ply .3ds .3mf .x3d .off .lwo .x .md2 .md3 .md5mesh .smd .iqm ",
     "a mesh in another format", kThroughAssimp},
    {".usd .usda .usdc .usdz ", "a Universal Scene Description file", kThroughBlender},
    {".abc ", "an Alembic file", kThroughBlender},
    {".blend ", "a Blender project", "open it, and choose File > Export > glTF 2.0"},
    {".max .ma .mb .c4d .skp .hip ", "a modelling program's own project",
     "open it, and export it as .glb or .obj"},
    {".unity .prefab .asset .unitypackage ", "one of Unity's own files",
     "export the scene as .glb with the glTFast package"},
    {".umap .uasset ", "one of Unreal's own files",
     "open the level, choose File > Export All, and save it as .glb"},
    {".tscn .scn .escn .tres ", "one of Godot's own files",
     "open it, and choose Scene > Export As > glTF 2.0 Scene"},
    {".map .vmf .bsp .vox ", "a level editor's own file", "open it, and export it as .obj or .glb"},
    {".schem .litematic .nbt .schematic .mcstructure ", "a Minecraft build",
     "give it to a solid, as shape { voxels { file: ... } }"},
    {".png .raw .r16 ", "an image or a height map",
     "give it to a solid, as shape { height_field { file: ... } }"},
    {".mtl .bin ", "a file that goes with a mesh", "name the .obj or the .gltf that is beside it"},
    {".zip .7z .rar .gz ", "an archive", "unpack it, and name the .obj, .gltf or .glb inside"},
}};

bool is_obj(const Path& path) { return extension_of(path) == ".obj"; }

/// A VRM avatar is a .glb by another name.
bool is_scene(const Path& path) {
  const std::string extension = extension_of(path);
  return is_obj(path) || extension == ".gltf" || extension == ".glb" || extension == ".vrm";
}

const OtherFormat* other_format_of(const Path& path) {
  const std::string listed = extension_of(path) + ' ';
  for (const auto& format : kOtherFormats) {
    if (path.has_extension() && format.extensions.find(listed) != std::string_view::npos) {
      return &format;
    }
  }
  return nullptr;
}

/// Refuses a file that has a scene's name, but is something else.
std::string decoded_scene(std::string bytes, const Path& path) {
  bytes = decode_text(std::move(bytes));
  if (is_lfs_pointer(bytes)) {
    throw FileError({.file = to_string(path),
                     .message = "this is a Git LFS pointer, and not the mesh",
                     .hint = "fetch it with git lfs pull"});
  }
  if (bytes.starts_with("Kaydara FBX Binary") || bytes.starts_with("; FBX")) {
    throw FileError({.file = to_string(path),
                     .message = fmt::format("despite its name, this is {}", kOtherFormats[0].name),
                     .hint = std::string(kOtherFormats[0].hint)});
  }
  return bytes;
}

}  // namespace

void SceneMesh::paint(const std::string& material) {
  if (mesh.surfaces.size() == mesh.triangles.size()) {
    return;
  }
  const auto surface = std::find(materials.begin(), materials.end(), material) - materials.begin();
  require(surface <= UINT16_MAX, "the file has more than 65536 materials");
  if (surface == std::ssize(materials)) {
    materials.push_back(material);
  }
  mesh.surfaces.resize(mesh.triangles.size(), static_cast<std::uint16_t>(surface));
}

bool is_geometry_file(const Path& path) {
  return is_scene(path) || other_format_of(path) != nullptr;
}

void require_scene_format(const Path& path) {
  if (is_scene(path)) {
    return;
  }
  if (const OtherFormat* other = other_format_of(path)) {
    throw FileError(
        {.file = to_string(path),
         .message = fmt::format("this is {}, and not an .obj, .gltf or .glb", other->name),
         .hint = std::string(other->hint)});
  }
  throw FileError({.file = to_string(path),
                   .message = "this kind of file cannot be read",
                   .hint = "export it as .obj, .gltf or .glb"});
}

std::unique_ptr<Scene> read_scene(std::string bytes, const Path& path, const ReadFile& read) {
  bytes = decoded_scene(std::move(bytes), path);
  if (is_obj(path)) {
    return read_obj(bytes, to_string(path));
  }
  return std::make_unique<gltf::Scene>(std::move(bytes), path, read);
}

std::string compact_scene(std::string bytes, const Path& path, const ReadFile& read) {
  bytes = decoded_scene(std::move(bytes), path);
  return is_obj(path) ? compact_obj(bytes) : gltf::Scene(std::move(bytes), path, read).compact();
}

}  // namespace projsim
