#include "io/assets/gltf_model.h"

#include <stdexcept>

#include "io/assets/gltf_json.h"
#include "io/file/problem.h"
#include "io/file/text.h"

namespace projsim {
namespace {

struct Neighbours {
  Path folder;
  const ReadFile& read;
  std::deque<std::size_t> lengths;
};

bool read_neighbour(std::vector<unsigned char>* out, std::string* error, const std::string& name,
                    void* context) {
  auto& [folder, read, lengths] = *static_cast<Neighbours*>(context);
  try {
    const std::string bytes = read(folder / written_path(name));
    out->assign(bytes.begin(), bytes.end());
    if (!lengths.empty()) {
      out->resize(std::min(out->size(), lengths.front()));
      lengths.pop_front();
    }
    return true;
  } catch (const FileError& failure) {
    *error = failure.problems().front().message;
    return false;
  }
}

/// The library's own would look in the working folder too, and could find another model's buffer.
template <class Callbacks = tinygltf::FsCallbacks>
Callbacks file_callbacks(Neighbours& neighbours) {
  Callbacks callbacks{};
  callbacks.FileExists = [](const std::string&, void*) { return true; };
  callbacks.ExpandFilePath = [](const std::string& name, void*) { return name; };
  callbacks.ReadWholeFile = read_neighbour;
  callbacks.WriteWholeFile = [](auto*, const auto&, const auto&, void*) { return false; };
  if constexpr (requires { callbacks.GetFileSizeInBytes; }) {  // Since tinygltf 2.8.
    callbacks.GetFileSizeInBytes = [](std::size_t* size, auto*, const auto&, void*) {
      *size = 0;
      return true;
    };
  }
  callbacks.user_data = &neighbours;
  return callbacks;
}

void refuse_extensions(const tinygltf::Model& model) {
  const auto refuse = [](const std::string& name) {
    return std::invalid_argument("it needs the extension " + name +
                                 "; export it without compression or instancing");
  };
  for (const std::string& name : model.extensionsRequired) {
    if (name.find("material") == std::string::npos && name.find("texture") == std::string::npos &&
        name.find("lights") == std::string::npos) {
      throw refuse(name);
    }
  }
  for (const std::string& name : model.extensionsUsed) {
    if (name == "EXT_mesh_gpu_instancing") {
      throw refuse(name);
    }
  }
}

}  // namespace

tinygltf::Model read_gltf_model(const std::string& file, const Path& path, const ReadFile& read) {
  const auto [bytes, lengths] = to_plain_gltf(file, to_string(path));
  Neighbours neighbours{path.parent_path(), read, lengths};
  tinygltf::TinyGLTF loader;
  loader.SetFsCallbacks(file_callbacks(neighbours));

  tinygltf::Model model;
  std::string error;
  std::string warning;
  const auto size = static_cast<unsigned>(bytes.size());
  const bool parsed =
      bytes.starts_with("glTF")
          ? loader.LoadBinaryFromMemory(&model, &error, &warning,
                                        reinterpret_cast<const unsigned char*>(bytes.data()), size)
          : loader.LoadASCIIFromString(&model, &error, &warning, bytes.data(), size, "");
  refuse_extensions(model);
  // The library drops a primitive that it cannot parse, and says so only in `error`.
  if (!parsed || !error.empty()) {
    std::string_view lines = error;
    throw std::invalid_argument("it cannot be read as glTF 2.0: " +
                                std::string(trim(take_line(lines))));
  }
  if (const tinygltf::Asset& asset = model.asset;
      !asset.version.starts_with("2.") ||
      (!asset.minVersion.empty() && asset.minVersion != "2.0")) {
    throw std::invalid_argument("it needs a version of glTF other than 2.0");
  }
  return model;
}

}  // namespace projsim
