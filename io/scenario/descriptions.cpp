// Describes a scenario's definitions in words, each with all that it inherits.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <google/protobuf/text_format.h>
#include <projsim/math/algebra.h>
#include <projsim/math/rotation.h>
#include <projsim/queries.h>

#include <algorithm>

#include "io/file/text.h"
#include "io/log/values.h"
#include "io/scenario/build.h"

namespace projsim {
namespace {

/// Returns a line for each value, in the syntax of a text scenario.
std::string fields_in_words(const Message& message) {
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  printer.SetUseUtf8StringEscaping(true);
  std::string text;
  for (const Field* field : fields_set_in(message)) {
    const std::string name(field->name());
    if (name == "name" || name == "actions" || name == "action_sets") {
      continue;
    }
    std::vector<std::string> lines;
    for_each_value(message, *field, [&](const FieldValue& value) {
      std::string words;
      printer.PrintFieldValueToString(message, field, field->is_repeated() ? value.index : -1,
                                      &words);
      lines.push_back(field->message_type() != nullptr ? fmt::format("{} {{ {}}}\n", name, words)
                                                       : fmt::format("{}: {}\n", name, words));
    });
    if (field->is_map()) {
      std::sort(lines.begin(), lines.end());
    }
    for (const std::string& line : lines) {
      text += line;
    }
  }
  return text;
}

/// Says how many there are of each block, and where.
std::string blocks_in_words(const Voxels& voxels) {
  using Cell = Vector<std::int32_t>;
  struct Extent {
    std::int64_t count = 0;
    Cell low{INT32_MAX, INT32_MAX, INT32_MAX};
    Cell high{INT32_MIN, INT32_MIN, INT32_MIN};
  };
  std::map<std::string, Extent> by_name;
  std::vector<Extent*> extents;
  extents.reserve(voxels.palette.size());
  for (const Block& block : voxels.palette) {
    extents.push_back(&by_name[block.name.substr(0, block.name.find('['))]);
  }
  const Cell& size = voxels.size;
  std::int32_t index = 0;
  for (const BlockId id : *voxels.cells) {
    const Cell cell =
        voxels.first + Cell{index % size.x, index / size.x / size.z, index / size.x % size.z};
    Extent& extent = *extents[id];
    ++extent.count;
    for (const Axis axis : kAxes) {
      extent.low[axis] = std::min(extent.low[axis], cell[axis]);
      extent.high[axis] = std::max(extent.high[axis], cell[axis]);
    }
    ++index;
  }
  std::string text = fmt::format("{} by {} by {} cells\n", size.x, size.y, size.z);
  for (const auto& [name, extent] : by_name) {
    if (const auto& [count, low, high] = extent; count > 0 && !name.empty()) {
      text += fmt::format("{}: {}, within ({}, {}, {}) to ({}, {}, {})\n", name, count, low.x,
                          low.y, low.z, high.x, high.y, high.z);
    }
  }
  return text;
}

/// Rounds to four places, since a file's floats have no more that mean anything.
std::string position_in_words(const Vec3& v) {
  const auto part = [](Fixed value) { return std::round(to_double(value) * 1e4) / 1e4 + 0; };
  return fmt::format("({}, {}, {})", part(v.x), part(v.y), part(v.z));
}

/// Gives the bounding box and not the position, which is the origin for every solid of an OBJ.
std::string solid_in_words(const std::string& name, const Shape& shape, const Pose& pose) {
  const DisplayShape shown = display_shape(shape);
  const Mesh& mesh = *std::get<std::shared_ptr<const Mesh>>(shown.geometry);
  Vec3 low{Fixed{INT64_MAX}, Fixed{INT64_MAX}, Fixed{INT64_MAX}};
  Vec3 high = -low;
  for (const Vec3& v : mesh.vertices) {
    const Vec3 corner = pose.to_parent(
        {times(v.x, shown.scale.x), times(v.y, shown.scale.y), times(v.z, shown.scale.z)});
    for (const Axis axis : kAxes) {
      low[axis] = std::min(low[axis], corner[axis]);
      high[axis] = std::max(high[axis], corner[axis]);
    }
  }
  return fmt::format("{}: {} from {} to {}", to_text(name),
                     counted(mesh.triangles.size(), "triangle"), position_in_words(low),
                     position_in_words(high));
}

/// Returns a line for each solid, with the material that each of the file's has become.
std::string level_in_words(const v1::Level& written, const Level& level,
                           const BuildContext& context) {
  std::string text;
  for (const LevelSolid& solid : level.solids) {
    const Body& body = context.scenario[context.body_ids.at(solid_name(written, solid))];
    text += solid_in_words(body.name, solid.shape, {body.position, Rotation(body.rotation)});
    for (std::size_t surface = 0; surface < solid.materials.size(); ++surface) {
      const std::string& own = solid.materials[surface];
      const std::optional<MaterialId> material = material_of(body, static_cast<BlockId>(surface));
      text += fmt::format(", {}{}", own.empty() ? "" : to_text(own) + " as ",
                          material ? to_text(context.scenario[*material].name) : "no material");
    }
    text += body.presence == Presence::kOn ? "\n" : ", switched off\n";
  }
  return text;
}

std::string hitboxes_in_words(const Body& actor) {
  std::string text;
  for (const Part& part : actor.parts) {
    const auto* box = std::get_if<Box>(&part.shape);
    text += fmt::format(
        "its hitbox {} rests at {}{}\n", to_text(part.name), position_in_words(part.position),
        box != nullptr ? ", and is a box of " + position_in_words(box->half_size + box->half_size)
                       : "");
  }
  return text;
}

}  // namespace

std::vector<Description> describe_scene_file(const Path& path) {
  const std::string name = to_string(path.filename());
  const std::shared_ptr<const Level> level = LevelCache().get(path, {}, read_file);
  std::vector<Description> all{{"solids of", name, {}, {}}};
  for (const LevelSolid& solid : level->solids) {
    std::string& text = all.front().lines;
    text += solid_in_words(solid.name, solid.shape, {solid.position, Rotation(solid.rotation)});
    for (const std::string& material : solid.materials) {
      text += material.empty() ? "" : ", material " + to_text(material);
    }
    text += solid.is_hidden ? ", hidden\n" : "\n";
  }
  if (extension_of(path) == ".obj") {
    return all;
  }
  const Character character(path, {}, read_file);
  if (const std::string tree = character.tree_in_words(); !tree.empty()) {
    all.push_back({"nodes of", name, {}, tree});
  }
  std::string clips;
  for (std::size_t clip = 0; const std::string& clip_name : character.clip_names()) {
    clips +=
        fmt::format("{}: {:.4} s\n", to_text(clip_name), to_double(character.duration_of(clip++)));
  }
  if (!clips.empty()) {
    all.push_back({"clips of", name, {}, clips});
  }
  return all;
}

std::vector<Description> describe_definitions(const BuildContext& context) {
  std::vector<Description> all;
  for (const auto& [name, material] : context.catalog.materials) {
    all.push_back({"material", std::string(name), {}, fields_in_words(*material)});
  }
  const auto add = [&](const char* kind, const auto& named, const auto& inheritance) {
    for (const auto& [name, written] : named) {
      all.push_back(
          {kind, std::string(name), written->extends(), fields_in_words(inheritance[*written])});
      if (const auto actions = context.action_summaries.find(name);
          actions != context.action_summaries.end() &&
          written->GetDescriptor() == v1::Launcher::descriptor()) {
        all.back().lines += actions->second;
      }
    }
  };
  add("projectile", context.catalog.projectiles, context.projectiles);
  add("launcher", context.catalog.launchers, context.launchers);
  add("actor type", context.catalog.actor_types, context.actors);
  add("actor", context.catalog.actors, context.actors);
  for (Description& one : all) {
    if (one.kind == "actor" && context.actors[*context.catalog.actors.at(one.name)].has_model()) {
      one.lines += hitboxes_in_words(context.scenario[context.body_ids.at(one.name)]);
    }
  }
  for (const auto& [written, level] : context.catalog.levels) {
    all.push_back({"level",
                   written->has_name() ? written->name()
                                       : to_string(path_from_text(written->file()).filename()),
                   {},
                   level_in_words(*written, *level, context)});
  }
  for (const auto& [name, solid] : context.catalog.solids) {
    if (const Voxels* voxels = voxels_of(context.scenario[context.body_ids.at(name)])) {
      all.push_back({"solid", std::string(name), {}, blocks_in_words(*voxels)});
    }
  }
  return all;
}

}  // namespace projsim
