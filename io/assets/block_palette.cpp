#include "io/assets/block_palette.h"

#include <utility>

#include "io/file/text.h"

namespace projsim {
namespace {

constexpr std::size_t kLongestBlockName = 1024;

/// Returns a text such as "minecraft:oak_slab[type=top]". Up to Minecraft 26.2 a state is a
/// compound of "Name" and "Properties". From 26.3 they are "id" and "properties", and a state may
/// be only a string, which a list of compounds wraps in a member with no name.
std::string read_block_state(NbtReader& nbt, NbtReader::Tag tag) {
  if (tag == NbtReader::Tag::kText) {
    return nbt.string(tag);
  }
  std::string id;
  std::string properties;
  nbt.compound(tag, [&](const std::string& name, NbtReader::Tag member) {
    if (name == "Name" || name == "id" || name.empty()) {
      id = nbt.string(member);
    } else if (name == "Properties" || name == "properties") {
      nbt.compound(member, [&](const std::string& property, NbtReader::Tag value) {
        properties += (properties.empty() ? "" : ",") + property + '=' + nbt.string(value);
        require_block_name(properties);
      });
    } else {
      nbt.skip(member);
    }
  });
  require(!id.empty(), "the file's palette has a block with no name");
  return properties.empty() ? id : id + '[' + properties + ']';
}

}  // namespace

void require_block_name(const std::string& state) {
  require(!state.empty() && state.size() <= kLongestBlockName && !find_invalid_utf8(state),
          "the file's palette has a name that is not a block's name");
}

void require_few_cells(std::int64_t count) {
  require(count <= limits::kCells,
          "the file has more than the limit of {} blocks; save it in parts", limits::kCells);
}

void require_in_world(const CellBox::Cell& cell) {
  constexpr std::int32_t kWidth = 60'000'000;  // The width of a Minecraft world.
  for (const Axis axis : kAxes) {
    require(-kWidth <= cell[axis] && cell[axis] <= kWidth,
            "the file has a position or a size of {}, which is past any Minecraft world",
            cell[axis]);
  }
}

void require_small_box(const CellBox& box) {
  const auto [x, y, z] = box.size();
  require(std::max({x, y, z}) <= kFarthestCell && box.count() <= limits::kCells,
          "the file spans {} by {} by {} cells, which is past the limit of {} in all, or {} along "
          "an axis; save it in parts",
          x, y, z, limits::kCells, kFarthestCell);
}

std::vector<BlockId> BlockPalette::read_list(NbtReader& nbt, NbtReader::Tag tag) {
  std::vector<BlockId> ids;
  nbt.list(tag, [&](NbtReader::Tag item) {
    require(ids.size() <= UINT16_MAX,
            "the file's palette has more than the limit of 65,536 entries");
    ids.push_back(id_of(read_block_state(nbt, item)));
  });
  return ids;
}

BlockId BlockPalette::id_of(const std::string& state) {
  require_block_name(state);
  if (state == "minecraft:structure_void") {
    return kNothing;
  }
  const auto [entry, is_new] = ids_.try_emplace(state, static_cast<BlockId>(is_vacant_.size()));
  if (is_new) {
    require(is_vacant_.size() <= UINT16_MAX,
            "the file has more than the limit of 65,535 block states");
    const bool is_air =
        state == "minecraft:air" || state == "minecraft:cave_air" || state == "minecraft:void_air";
    is_vacant_.push_back(is_air ? 1 : 0);
  }
  return entry->second;
}

Voxels BlockPalette::to_voxels(const CellBox& box, std::vector<BlockId> cells) const {
  std::vector<std::uint8_t> is_used(is_vacant_.size());
  for (const BlockId id : cells) {
    is_used[id] = 1;
  }
  std::vector<Block> palette(is_used.size());
  for (const auto& [state, id] : ids_) {
    palette[id].name = is_used[id] != 0 ? state : "";
  }
  return {box.low, box.size(), std::move(palette),
          std::make_shared<std::vector<BlockId>>(std::move(cells))};
}

}  // namespace projsim
