// Reads the .nbt files of Java Edition's structure blocks, as the Minecraft Wiki's page "Structure
// file" describes them. Members may come in any order.
#include <utility>

#include "io/assets/block_palette.h"
#include "io/assets/schematic_formats.h"

namespace projsim {
namespace {

class StructureReader {
 public:
  explicit StructureReader(std::string_view bytes) : nbt_(bytes) {}

  Voxels read() {
    nbt_.root([&](const std::string& name, Tag tag) { read_member(name, tag); });
    require(data_version_.value_or(kFirstReadableDataVersion) >= kFirstReadableDataVersion,
            "the file is a structure from before Minecraft 1.13, whose blocks had other names; "
            "load it with a structure block in a later version, and save it again");
    if (!size_) {
      refuse("the file is a structure with no size");
    }
    require(size_->x >= 0 && size_->y >= 0 && size_->z >= 0, "the file has a size below 0");
    // Some programs write too small a size, so the grid grows to hold every block.
    CellBox bounds{{}, *size_ - Cell{1, 1, 1}};
    for (const PlacedBlock& block : blocks_) {
      bounds.add({block.cell, block.cell});
    }
    require(bounds.size().x > 0 && bounds.size().y > 0 && bounds.size().z > 0,
            "the file has no blocks");
    require_small_box(bounds);
    std::vector<BlockId> cells(static_cast<std::size_t>(bounds.count()), BlockPalette::kNothing);
    for (const auto& [cell, state] : blocks_) {
      require(0 <= state && state < std::ssize(states_),
              "the file has block {}, which is not in its palette", state);
      cells[static_cast<std::size_t>(bounds.offset_of(cell))] =
          states_[static_cast<std::size_t>(state)];
    }
    return palette_.to_voxels(bounds, std::move(cells));
  }

 private:
  using Tag = NbtReader::Tag;
  using Cell = CellBox::Cell;

  struct PlacedBlock {
    Cell cell;
    std::int32_t state;
  };

  void read_member(const std::string& name, Tag tag) {
    if (name == "DataVersion") {
      data_version_ = nbt_.integer(tag);
    } else if (name == "version" && !data_version_) {
      nbt_.skip(tag);
      data_version_ = 0;  // DataVersion took this member's place in 1.11.
    } else if (name == "size") {
      size_ = read_cell(tag);
    } else if (name == "palette") {
      states_ = palette_.read_list(nbt_, tag);
    } else if (name == "palettes") {
      nbt_.list(tag, [&](Tag item) { read_choice_of_palette(item); });
    } else if (name == "blocks") {
      nbt_.list(tag, [&](Tag item) { read_block(item); });
    } else {
      nbt_.skip(tag);
    }
  }

  /// The game draws one of several palettes at random. This reader always takes the first.
  void read_choice_of_palette(Tag tag) {
    if (states_.empty()) {
      states_ = palette_.read_list(nbt_, tag);
    } else {
      nbt_.skip(tag);
    }
  }

  void read_block(Tag block_tag) {
    std::optional<Cell> cell;
    std::optional<std::int32_t> state;
    nbt_.compound(block_tag, [&](const std::string& name, Tag tag) {
      if (name == "pos") {
        cell = read_cell(tag);
      } else if (name == "state") {
        state = static_cast<std::int32_t>(nbt_.integer(tag));
      } else {
        nbt_.skip(tag);
      }
    });
    if (!cell || !state) {
      refuse("the file has a block with no {}", cell ? "state" : "pos");
    }
    blocks_.push_back({*cell, *state});
  }

  Cell read_cell(Tag tag) {
    const auto values = nbt_.triple(tag);
    if (!values) {
      refuse("the file has a size or a pos that is not three ints");
    }
    const auto [x, y, z] = *values;
    require_in_world({x, y, z});
    return {x, y, z};
  }

  NbtReader nbt_;
  BlockPalette palette_;
  std::optional<std::int64_t> data_version_;
  std::optional<Cell> size_;
  std::vector<BlockId> states_;
  std::vector<PlacedBlock> blocks_;
};

}  // namespace

Voxels read_structure(std::string_view bytes) { return StructureReader(bytes).read(); }

}  // namespace projsim
