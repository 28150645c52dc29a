// Describes a scenario's definitions in words, each with all that it inherits.
#include <fmt/format.h>
#include <google/protobuf/text_format.h>
#include <projsim/queries.h>

#include <algorithm>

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

}  // namespace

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
  for (const auto& [name, solid] : context.catalog.solids) {
    if (const Voxels* voxels = voxels_of(context.scenario[context.body_ids.at(name)])) {
      all.push_back({"solid", std::string(name), {}, blocks_in_words(*voxels)});
    }
  }
  return all;
}

}  // namespace projsim
