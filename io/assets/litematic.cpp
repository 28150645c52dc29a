// Reads Litematica's files. The format has no specification, so the rules are those that the mod's
// LitematicaSchematic and LitematicaBitArray follow. Members may come in any order.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "io/assets/block_palette.h"
#include "io/assets/schematic_formats.h"
#include "io/file/text.h"

namespace projsim {
namespace {

struct LitematicRegion {
  std::string name;
  CellBox box{};
  std::vector<BlockId> palette{};
  /// Each cell's index in `palette`, lowest bits first. An index may straddle two words.
  std::vector<std::uint64_t> words{};

  /// An index has as few bits as the palette allows, and at least two.
  std::uint64_t bits() const {
    return static_cast<std::uint64_t>(std::bit_width(std::max<std::size_t>(palette.size(), 4) - 1));
  }

  BlockId block_at(std::uint64_t cell) const {
    const std::uint64_t width = bits();
    const auto word = static_cast<std::size_t>(cell * width / 64);
    const std::uint64_t shift = cell * width % 64;
    const std::uint64_t high = shift + width > 64 ? words[word + 1] << (64 - shift) : 0;
    const auto index =
        static_cast<std::size_t>((words[word] >> shift | high) & ((std::uint64_t{1} << width) - 1));
    if (index >= palette.size()) {
      refuse("the file's region {} has block {}, which is not in its palette", quote(name), index);
    }
    return palette[index];
  }
};

class LitematicReader {
 public:
  explicit LitematicReader(std::string_view bytes) : nbt_(bytes) {}

  Voxels read() {
    nbt_.root([&](const std::string& name, Tag tag) { read_member(name, tag); });
    constexpr std::int64_t kVersionOf113 = 5;
    require(data_version_ > 0 ? data_version_ >= kFirstReadableDataVersion
                              : version_.value_or(kVersionOf113) >= kVersionOf113,
            "the file is a .litematic from before Minecraft 1.13, whose blocks had other names; "
            "load it in Litematica for a later version, and save it again");
    require(!regions_.empty(), "the file has no blocks");
    CellBox bounds = regions_.front().box;
    for (const LitematicRegion& region : regions_) {
      bounds.add(region.box);
    }
    require_small_box(bounds);
    std::vector<BlockId> cells(static_cast<std::size_t>(bounds.count()), BlockPalette::kNothing);
    for (const LitematicRegion& region : regions_) {
      paste(region, bounds, cells);
    }
    return palette_.to_voxels(bounds, std::move(cells));
  }

 private:
  using Tag = NbtReader::Tag;
  using Cell = CellBox::Cell;

  void read_member(const std::string& name, Tag tag) {
    if (name == "Version") {
      version_ = nbt_.integer(tag);
    } else if (name == "MinecraftDataVersion") {
      data_version_ = nbt_.integer(tag);
    } else if (name == "Regions") {
      nbt_.compound(tag, [&](const std::string& region, Tag type) { read_region(region, type); });
    } else {
      nbt_.skip(tag);
    }
  }

  void read_region(const std::string& region_name, Tag region_tag) {
    LitematicRegion region{region_name};
    std::optional<Cell> position;
    std::optional<Cell> size;
    nbt_.compound(region_tag, [&](const std::string& name, Tag tag) {
      if (name == "Position" || name == "Size") {
        (name == "Size" ? size : position) = read_cell(tag);
      } else if (name == "BlockStatePalette") {
        region.palette = palette_.read_list(nbt_, tag);
      } else if (name == "BlockStates") {
        region.words = read_words(tag);
      } else {
        nbt_.skip(tag);
      }
    });
    if (!position || !size) {
      refuse("the file's region {} has no {}", quote(region.name), position ? "Size" : "Position");
    }
    if (size->x == 0 || size->y == 0 || size->z == 0) {
      return;
    }
    // Position is one corner, and a size below 0 runs back from it. The cells still run upward.
    for (const Axis axis : kAxes) {
      region.box.low[axis] = (*position)[axis] + std::min((*size)[axis] + 1, 0);
      region.box.high[axis] = region.box.low[axis] + std::abs((*size)[axis]) - 1;
    }
    require_small_box(region.box);
    cell_count_ += region.box.count();
    require_few_cells(cell_count_);
    const std::uint64_t needed =
        (static_cast<std::uint64_t>(region.box.count()) * region.bits() + 63) / 64;
    require(region.words.size() == needed,
            "the file's region {} has {} of BlockStates, but its size and its palette need {}",
            quote(region.name), counted(region.words.size(), "long"), needed);
    regions_.push_back(std::move(region));
  }

  /// Gives nothing unless the compound has each of x, y and z.
  std::optional<Cell> read_cell(Tag cell_tag) {
    std::array<std::optional<std::int32_t>, 3> parts;
    nbt_.compound(cell_tag, [&](const std::string& name, Tag tag) {
      if (name == "x" || name == "y" || name == "z") {
        parts.at(static_cast<std::size_t>(name.front() - 'x')) = nbt_.int32(tag);
      } else {
        nbt_.skip(tag);
      }
    });
    const auto& [x, y, z] = parts;
    if (!x || !y || !z) {
      return std::nullopt;
    }
    require_in_world({*x, *y, *z});
    return Cell{*x, *y, *z};
  }

  std::vector<std::uint64_t> read_words(Tag tag) {
    constexpr std::int64_t kFewestCellsInWord = 4;
    const auto count = static_cast<std::size_t>(nbt_.start_words(tag));
    require_few_cells(static_cast<std::int64_t>(count) * kFewestCellsInWord);
    std::vector<std::uint64_t> words;
    // Reserving a false size is harmless, since pages that are never written take no memory.
    words.reserve(count);
    while (words.size() < count) {
      words.push_back(nbt_.word());
    }
    return words;
  }

  /// By default Litematica pastes only into air, so the first block in a cell stays there.
  void paste(const LitematicRegion& region, const CellBox& bounds,
             std::vector<BlockId>& cells) const {
    const std::int32_t width = region.box.size().x;
    std::uint64_t next = 0;
    region.box.for_each_row([&](const Cell& row) {
      const auto start = cells.begin() + bounds.offset_of(row);
      std::for_each(start, start + width, [&](BlockId& cell) {
        const BlockId block = region.block_at(next++);
        cell = palette_.is_vacant(cell) ? block : cell;
      });
    });
  }

  NbtReader nbt_;
  BlockPalette palette_;
  std::optional<std::int64_t> version_;
  std::int64_t data_version_ = 0;
  std::vector<LitematicRegion> regions_;
  std::int64_t cell_count_ = 0;
};

}  // namespace

Voxels read_litematic(std::string_view bytes) { return LitematicReader(bytes).read(); }

}  // namespace projsim
