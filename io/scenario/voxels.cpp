// Builds a voxel shape from a schematic, from blocks that are written inline, or from both.
#include <fmt/format.h>

#include <cmath>

#include "io/assets/block_table.h"
#include "io/assets/cell_box.h"
#include "io/assets/schematic.h"
#include "io/file/text.h"
#include "io/scenario/build.h"

namespace projsim {
namespace {

using WrittenVoxels = v1::Shape::Voxels;
using GridCell = CellBox::Cell;

/// Adds to the scenario's count of cells. Returns false, after an error, if that is past its limit.
bool count_cells(std::uint64_t count, const Place& place, BuildContext& context) {
  const std::uint64_t before = std::exchange(context.cells, context.cells + count);
  if (before <= limit_value(Limit::kCells) && context.cells > limit_value(Limit::kCells)) {
    context.diagnostics.past_limit(Limit::kCells, place,
                                   "the number of cells in the scenario's voxels");
  }
  return context.cells <= limit_value(Limit::kCells);
}

bool is_within_coordinates(const Voxels& voxels) {
  return std::all_of(kAxes.begin(), kAxes.end(), [&](Axis axis) {
    return -kFarthestCell <= voxels.first[axis] &&
           voxels.first[axis] <= kFarthestCell - voxels.size[axis];
  });
}

/// Joins the first few problems, and counts the rest.
std::string list_of_problems(const std::set<std::string>& problems) {
  constexpr std::size_t kLongestList = 800;
  std::string list;
  std::size_t left = problems.size();
  for (auto next = problems.begin(); left > 0 && list.size() < kLongestList; ++next, --left) {
    list += (list.empty() ? "" : "; ") + *next;
  }
  return left == 0 ? list : fmt::format("{}; and {} more", list, left);
}

constexpr const char* kHowToUpgrade =
    "paste it in the version that saved it, open that world in a later one, and save the build "
    "again";

class VoxelBuilder {
 public:
  explicit VoxelBuilder(const Source& source)
      : written_(source.as<WrittenVoxels>()), place_(source.place), context_(source.context) {}

  std::shared_ptr<const Voxels> run() {
    for (int i = 0; i < written_.types_size(); ++i) {
      const WrittenVoxels::Type& type = written_.types(i);
      // A pattern that starts with * and has no namespace also matches every mod's blocks.
      patterns_.push_back(
          parse(type.blocks().starts_with('*') ? "*:" + type.blocks() : type.blocks(),
                (place_ / "types")[i] / "blocks"));
      if (type.material().empty() && type.like().empty() && type.boxes().empty() &&
          !type.has_portal()) {
        error((place_ / "types")[i], {"a type needs a material, like, boxes or a portal"});
      }
    }
    if (!written_.file().empty()) {
      add_file();
    } else if (written_.blocks().empty()) {
      error(place_, {"voxels need a file or blocks"});
    }
    if (!written_.blocks().empty()) {
      add_fills();
    }
    for (std::size_t i = 0; i < patterns_.size() && is_valid_; ++i) {
      if (!used_types_.contains(i)) {
        context_.diagnostics.warn((place_ / "types")[i], "no block here is of this type");
      }
    }
    return is_valid_ ? std::make_shared<Voxels>(std::move(voxels_)) : nullptr;
  }

 private:
  void error(const Place& place, const UnknownBlock& problem) {
    context_.diagnostics.error(place, problem.message, problem.hint);
    is_valid_ = false;
  }

  BlockState parse(const std::string& text, const Place& place) {
    const std::optional<BlockState> state = BlockState::parse(text);
    if (!state) {
      error(place, {quote(text) + " is not a block",
                    R"(write one as in "stone" or "oak_slab[type=top]")"});
    }
    return state.value_or(BlockState{"minecraft:air"});
  }

  std::vector<BlockBox> boxes_of(const WrittenVoxels::Type& type, const Place& place) {
    std::vector<BlockBox> boxes;
    for (int i = 0; i < type.boxes_size(); ++i) {
      const auto& [low, high] =
          boxes.emplace_back(BlockBox{to_vec3(type.boxes(i).from()), to_vec3(type.boxes(i).to())});
      if (high.x <= low.x || high.y <= low.y || high.z <= low.z) {
        error((place / "boxes")[i],
              {R"(a box's "to" must be greater than its "from" on each axis)"});
      }
    }
    return boxes;
  }

  std::variant<Block, UnknownBlock> resolve(const BlockState& state) {
    std::optional<std::variant<Block, UnknownBlock>> found;
    std::optional<MaterialId> material;
    std::vector<const v1::Portal*> portals;
    for (std::size_t i = 0; i < patterns_.size(); ++i) {
      const auto& [id, properties] = patterns_[i];
      if (!matches_pattern(id, state.id) ||
          !std::includes(state.properties.begin(), state.properties.end(), properties.begin(),
                         properties.end())) {
        continue;
      }
      used_types_.insert(i);
      const WrittenVoxels::Type& type = written_.types(static_cast<int>(i));
      const Place place = (place_ / "types")[i];
      material =
          type.material().empty() ? material : look_up(context_.material_ids, type.material());
      if (type.has_portal()) {
        portals.push_back(&type.portal());
      }
      if (!type.like().empty()) {
        // The block keeps its properties, so "like: oak_stairs" turns with a mod's stairs.
        BlockState model = parse(type.like(), place / "like");
        model.properties.insert(state.properties.begin(), state.properties.end());
        found = find_block(model);
      } else if (!type.boxes().empty()) {
        found = Block{.boxes = boxes_of(type, place)};
      }
    }
    std::variant<Block, UnknownBlock> result = found ? *found : find_block(state);
    if (Block* block = std::get_if<Block>(&result)) {
      block->name = state.text();
      block->material = material;
      for (const v1::Portal* portal : portals) {
        block->portal = build_portal(*portal, block->portal.value_or(Portal{}));
      }
    }
    return result;
  }

  std::string about_file(std::string_view message) const {
    return fmt::format("schematic {}: {}", printable(written_.file()), message);
  }

  void add_file() {
    const Place place = place_ / "file";
    const std::string& file = written_.file();
    try {
      if (!context_.schematics.contains(file)) {
        add_schematic(file, context_.options.read(path_from_text(file)), place, context_);
      }
    } catch (const FileError& failure) {
      const Problem& problem = failure.problems().front();
      error(place, {about_file(problem.message), problem.hint});
      return;
    }
    const std::optional<Voxels>& read = context_.schematics.at(file).voxels;
    is_valid_ = is_valid_ && read;
    voxels_ = read.value_or(Voxels{});
    if (!written_.use_offset()) {
      voxels_.first = {};
    } else if (!is_within_coordinates(voxels_)) {
      error(place_ / "use_offset",
            {about_file(
                 fmt::format("the file's offset is damaged, or puts blocks more than {} cells away",
                             kFarthestCell)),
             "leave out use_offset, and give the solid a position"});
      voxels_.first = {};
    }
    resolve_file_palette(place);
  }

  void resolve_file_palette(const Place& place) {
    std::set<std::string> unknown;
    std::string old_state;
    for (Block& block : voxels_.palette) {
      if (block.name.empty()) {
        continue;
      }
      const BlockState state = parse(block.name, place);
      if (is_from_before_1_13(state)) {
        old_state = state.text();
      }
      auto found = resolve(state);
      if (const auto* problem = std::get_if<UnknownBlock>(&found)) {
        unknown.insert(problem->message);
      } else {
        block = std::get<Block>(std::move(found));
      }
    }
    const std::string too_old =
        fmt::format("the file has blocks from before Minecraft 1.13, such as {}", quote(old_state));
    if (!unknown.empty() && !old_state.empty()) {
      error(place, {about_file(too_old + "; " + list_of_problems(unknown)), kHowToUpgrade});
    } else if (!unknown.empty()) {
      error(place,
            {about_file(list_of_problems(unknown)),
             R"(say what each unknown block is, as in types { blocks: "mod:*" like: "stone" })"});
    } else if (!old_state.empty()) {
      context_.diagnostics.warn(place, about_file(too_old + ", so some may have the wrong shape"),
                                kHowToUpgrade);
    }
  }

  CellBox region_of(const WrittenVoxels::Fill& fill, const Place& place) {
    const auto cell_at = [&](const v1::Vec3& v) {
      if (v.x() != std::floor(v.x()) || v.y() != std::floor(v.y()) || v.z() != std::floor(v.z())) {
        error(place, {"a cell must be three whole numbers"});
      }
      const GridCell cell{static_cast<std::int32_t>(v.x()), static_cast<std::int32_t>(v.y()),
                          static_cast<std::int32_t>(v.z())};
      return CellBox{cell, cell};
    };
    CellBox region = cell_at(fill.at());
    region.add(cell_at(fill.has_to() ? fill.to() : fill.at()));
    return region;
  }

  BlockId add_to_palette(const std::string& text, const Place& place) {
    const auto [entry, is_new] =
        ids_.try_emplace(text, static_cast<BlockId>(voxels_.palette.size()));
    if (!is_new) {
      return entry->second;
    }
    const BlockState state = parse(text, place);
    const std::variant<Block, UnknownBlock> found = resolve(state);
    const Block* block = std::get_if<Block>(&found);
    if (const auto problem =
            block != nullptr ? find_stray_property(state) : std::get<UnknownBlock>(found)) {
      error(place, *problem);
    } else if (voxels_.palette.size() > UINT16_MAX) {
      error(place, {"there are more than 65536 kinds of block"});
    } else {
      voxels_.palette.push_back(*block);
    }
    return entry->second;
  }

  void add_fills() {
    const auto empty_block = static_cast<BlockId>(voxels_.palette.size());
    voxels_.palette.emplace_back();
    const CellBox file_region{voxels_.first, voxels_.first + voxels_.size - GridCell{1, 1, 1}};
    std::vector<std::pair<CellBox, BlockId>> fills;
    std::optional<CellBox> bounds = voxels_.cells ? std::optional(file_region) : std::nullopt;
    for (int i = 0; i < written_.blocks_size(); ++i) {
      const Place place = (place_ / "blocks")[i];
      const CellBox region = region_of(written_.blocks(i), place);
      fills.emplace_back(region, add_to_palette(written_.blocks(i).block(), place / "block"));
      bounds = bounds.value_or(region);
      bounds->add(region);
    }
    if (bounds->count() > limits::kCells) {
      error(place_,
            {fmt::format("the blocks span {} by {} by {} cells, which is past the limit of {}",
                         bounds->size().x, bounds->size().y, bounds->size().z, limits::kCells),
             "put blocks that are far apart in separate solids, and use a box or a plane for level "
             "ground"});
    }
    std::int64_t filled = 0;
    for (std::size_t i = 0; is_valid_ && i < fills.size(); ++i) {
      filled += fills[i].first.count();
    }
    is_valid_ =
        is_valid_ && count_cells(static_cast<std::uint64_t>(std::max(filled, bounds->count())),
                                 place_, context_);
    if (!is_valid_) {
      return;
    }
    std::vector<BlockId> cells(static_cast<std::size_t>(bounds->count()), empty_block);
    file_region.for_each_row([&](const GridCell& row) {
      std::copy_n(voxels_.cells->begin() + file_region.offset_of(row), file_region.size().x,
                  cells.begin() + bounds->offset_of(row));
    });
    for (const auto& fill : fills) {
      fill.first.for_each_row([&](const GridCell& row) {
        std::fill_n(cells.begin() + bounds->offset_of(row), fill.first.size().x, fill.second);
      });
    }
    voxels_.first = bounds->low;
    voxels_.size = bounds->size();
    voxels_.cells = std::make_shared<std::vector<BlockId>>(std::move(cells));
  }

  const WrittenVoxels& written_;
  const Place& place_;
  BuildContext& context_;
  std::vector<BlockState> patterns_;
  std::set<std::size_t> used_types_;
  std::map<std::string, BlockId> ids_;
  Voxels voxels_;
  bool is_valid_ = true;
};

}  // namespace

std::shared_ptr<const Voxels> build_voxels(const Source& source) {
  return VoxelBuilder(source).run();
}

Portal build_portal(const v1::Portal& written, Portal base) {
  return {written.has_entry() ? static_cast<Portal::Entry>(written.entry()) : base.entry,
          written.has_exit() ? std::optional(to_vec3(written.exit())) : base.exit,
          written.has_sends_owner() ? written.sends_owner() : base.sends_owner};
}

void add_schematic(const std::string& file, std::string bytes, const Place& place,
                   BuildContext& context) {
  BuildContext::SchematicFile& entry = context.schematics[file] = {std::move(bytes)};
  try {
    if (count_cells(0, place, context)) {  // Adding 0 asks whether the limit is already passed.
      entry.voxels = read_schematic(entry.bytes);
      count_cells(entry.voxels->cells->size(), place, context);
    }
  } catch (const std::invalid_argument& error) {
    context.diagnostics.error(place, fmt::format("schematic {}: {}", printable(file), error.what()),
                              is_lfs_pointer(entry.bytes)
                                  ? "the file is a Git LFS pointer; fetch it with git lfs pull"
                                  : "");
  }
}

}  // namespace projsim
