// This follows SpongePowered's Schematic Specification. Version 3 is inside a compound "Schematic",
// and has its palette and data in one named "Blocks". Members may come in any order.
#include <algorithm>
#include <utility>

#include "io/assets/block_palette.h"
#include "io/assets/schematic.h"
#include "io/assets/schematic_formats.h"
#include "io/file/text.h"

namespace projsim {
namespace {

class SpongeReader {
 public:
  explicit SpongeReader(std::string_view bytes) : nbt_(bytes) {}

  Voxels read() {
    nbt_.root([&](const std::string& name, Tag tag) { read_member(name, tag); });
    require(version_ != 0, "the file has no Version, so it is not a Sponge schematic");
    require(1 <= version_ && version_ <= 3,
            "the file is of version {}, so it is not a Sponge schematic of version 1 to 3",
            version_);
    require(volume() != 0 && !cells_.empty(), "the file has no blocks");
    require(volume() == std::ssize(cells_), "the file's size is {} by {} by {}, but it has {}",
            voxels_.size.x, voxels_.size.y, voxels_.size.z, counted(cells_.size(), "block"));
    require(version_ != 1 || !voxels_.palette.empty(),
            "the file is a Sponge schematic with no palette, so its blocks are one server's "
            "numeric ids; paste it on that server, and save it again with WorldEdit");
    for (std::size_t id = 0; id < is_used_.size(); ++id) {
      const bool is_named = id < voxels_.palette.size() && !voxels_.palette[id].name.empty();
      if (is_used_[id] != 0) {
        require(is_named, "the file has block {}, which is not in its palette", id);
      } else if (is_named) {
        voxels_.palette[id] = {};  // An unknown block is no error if no cell uses it.
      }
    }
    // As WorldEdit's readers have it, Offset is measured from the paste only in version 3. Before
    // that it is where the build stood in its world, which has no bearing on a paste.
    voxels_.first = version_ == 3 ? offset_ : worldedit_offset_;
    voxels_.cells = std::make_shared<std::vector<BlockId>>(std::move(cells_));
    return std::move(voxels_);
  }

 private:
  using Tag = NbtReader::Tag;

  std::int64_t volume() const {
    return std::int64_t{voxels_.size.x} * voxels_.size.y * voxels_.size.z;
  }

  void read_member(const std::string& name, Tag tag) {
    if (name == "Schematic" || name == "Blocks") {
      nbt_.compound(tag, [&](const std::string& inner, Tag type) { read_member(inner, type); });
    } else if (name == "Version") {
      version_ = nbt_.integer(tag);
    } else if (name == "Width" || name == "Height" || name == "Length") {
      const Axis axis = name == "Width" ? Axis::kX : name == "Height" ? Axis::kY : Axis::kZ;
      voxels_.size[axis] = static_cast<std::int32_t>(nbt_.integer(tag) & 0xffff);
      require_few_cells(volume());
    } else if (name == "Offset") {
      const auto [x, y, z] = nbt_.triple(tag).value_or(std::array{kDamagedOffset, 0, 0});
      offset_ = {x, y, z};
    } else if (name == "Metadata" && tag == Tag::kCompound) {
      nbt_.compound(tag, [&](const std::string& inner, Tag type) { read_metadata(inner, type); });
    } else if (name == "Palette") {
      nbt_.compound(tag, [&](const std::string& state, Tag type) {
        add_to_palette(state, nbt_.integer(type));
      });
    } else if ((name == "BlockData" || name == "Data") && cells_.empty()) {
      read_cells(nbt_.start_bytes(tag));
    } else {
      nbt_.skip(tag);
    }
  }

  void read_metadata(const std::string& name, Tag tag) {
    if (name != "WEOffsetX" && name != "WEOffsetY" && name != "WEOffsetZ") {
      nbt_.skip(tag);
      return;
    }
    const Axis axis = name.back() == 'X' ? Axis::kX : name.back() == 'Y' ? Axis::kY : Axis::kZ;
    if (tag == Tag::kInt) {
      worldedit_offset_[axis] = nbt_.int32(tag);
    } else {
      nbt_.skip(tag);
      worldedit_offset_[axis] = kDamagedOffset;
    }
  }

  void add_to_palette(const std::string& state, std::int64_t id) {
    require_block_name(state);
    require(0 <= id && id <= UINT16_MAX,
            "the file's palette has a number that is not from 0 to 65535");
    const auto index = static_cast<std::size_t>(id);
    voxels_.palette.resize(std::max(voxels_.palette.size(), index + 1));
    require(voxels_.palette[index].name.empty(), "the file's palette has two blocks numbered {}",
            id);
    voxels_.palette[index].name = state;
  }

  /// Each cell is a varint, with seven bits in each byte and the lowest bits first.
  void read_cells(std::uint64_t size) {
    // Reserving a false size is harmless, since pages that are never written take no memory.
    cells_.reserve(static_cast<std::size_t>(std::min<std::uint64_t>(size, limits::kCells)));
    std::uint32_t id = 0;
    unsigned shift = 0;
    for (std::uint64_t i = 0; i < size; ++i) {
      const std::uint8_t byte = nbt_.byte();
      id |= (byte & 0x7fU) << shift;
      shift = byte >= 0x80 ? shift + 7 : 0;
      require(shift <= 14 && id <= UINT16_MAX, "the file has a block whose number is past 65535");
      if (shift == 0) {
        require_few_cells(std::ssize(cells_) + 1);
        is_used_[id] = 1;
        cells_.push_back(static_cast<BlockId>(std::exchange(id, 0)));
      }
    }
    require(shift == 0, "the file's last block is cut short");
  }

  NbtReader nbt_;
  std::int64_t version_ = 0;
  Vector<std::int32_t> offset_{};
  Vector<std::int32_t> worldedit_offset_{};
  Voxels voxels_;
  std::vector<BlockId> cells_;
  std::vector<std::uint8_t> is_used_ = std::vector<std::uint8_t>(UINT16_MAX + 1);
};

}  // namespace

Voxels read_sponge(std::string_view bytes) { return SpongeReader(bytes).read(); }

}  // namespace projsim
