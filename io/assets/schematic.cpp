// This follows SpongePowered's Schematic Specification. Version 3 is inside a compound "Schematic",
// and has its palette and data in one named "Blocks". Members may come in any order.
#include "io/assets/schematic.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "io/assets/nbt.h"
#include "io/file/text.h"

namespace projsim {
namespace {

class SchematicReader {
 public:
  explicit SchematicReader(std::string_view bytes) : nbt_(bytes) {}

  Voxels run() {
    nbt_.root([&](const std::string& name, Tag tag) { read_member(name, tag); });
    if (version_ < 1 || version_ > 3) {
      fail(version_ == 0
               ? "it has no Version, so it is no Sponge schematic"
               : fmt::format("it is of version {}, so it is no Sponge schematic of version 1 to 3",
                             version_));
    }
    if (count() == 0 || cells_.empty()) {
      fail("it has no blocks");
    }
    if (count() != std::ssize(cells_)) {
      fail(fmt::format("its size is {} by {} by {}, but it has {}", voxels_.size.x, voxels_.size.y,
                       voxels_.size.z, counted(cells_.size(), "block")));
    }
    for (std::size_t id = 0; id < is_used_.size(); ++id) {
      if (is_used_[id] == 0 && id < voxels_.palette.size()) {
        voxels_.palette[id] = {};  // An unknown block is no error if no cell uses it.
      } else if (is_used_[id] != 0 &&
                 (id >= voxels_.palette.size() || voxels_.palette[id].name.empty())) {
        fail(fmt::format("it has block {}, which is not in its palette", id));
      }
    }
    voxels_.cells = std::make_shared<std::vector<BlockId>>(std::move(cells_));
    return std::move(voxels_);
  }

 private:
  using Tag = NbtReader::Tag;

  [[noreturn]] static void fail(const std::string& message) {
    throw std::invalid_argument(message);
  }
  [[noreturn]] static void fail_by_size() {
    fail(fmt::format("it has more than the limit of {} blocks; save it in parts", limits::kCells));
  }

  std::int64_t count() const {
    return std::int64_t{voxels_.size.x} * voxels_.size.y * voxels_.size.z;
  }

  void read_member(const std::string& name, Tag tag) {
    if (name == "Blocks" && tag == Tag::kBytes) {
      fail("it is an MCEdit .schematic; load it in WorldEdit, and save it as .schem");
    } else if (name == "Schematic" || name == "Blocks") {
      nbt_.compound(tag, [&](const std::string& inner, Tag type) { read_member(inner, type); });
    } else if (name == "Version") {
      version_ = nbt_.integer(tag);
    } else if (name == "Width" || name == "Height" || name == "Length") {
      voxels_.size[name == "Width"    ? Axis::kX
                   : name == "Height" ? Axis::kY
                                      : Axis::kZ] =
          static_cast<std::int32_t>(nbt_.integer(tag) & 0xffff);
      if (count() > limits::kCells) {
        fail_by_size();
      }
    } else if (name == "Palette") {
      nbt_.compound(tag, [&](const std::string& state, Tag type) {
        add_to_palette(state, nbt_.integer(type));
      });
    } else if ((name == "BlockData" || name == "Data") && cells_.empty()) {
      read_cells(tag);
    } else {
      nbt_.skip(tag);
    }
  }

  void add_to_palette(const std::string& state, std::int64_t id) {
    constexpr std::size_t kLongestName = 1024;
    if (id < 0 || id > UINT16_MAX || state.empty() || state.size() > kLongestName ||
        find_invalid_utf8(state)) {
      fail("its palette has a name that is no block's, or a number that is not from 0 to 65535");
    }
    const auto index = static_cast<std::size_t>(id);
    voxels_.palette.resize(std::max(voxels_.palette.size(), index + 1));
    if (!voxels_.palette[index].name.empty()) {
      fail(fmt::format("its palette has two blocks numbered {}", id));
    }
    voxels_.palette[index].name = state;
  }

  /// Each cell is a varint, with seven bits in each byte and the lowest bits first.
  void read_cells(Tag tag) {
    std::uint32_t value = 0;
    unsigned shift = 0;
    const auto take = [&](std::string_view piece) {
      for (const char c : piece) {
        value |= (static_cast<std::uint32_t>(c) & 0x7fU) << shift;
        shift = (static_cast<std::uint32_t>(c) & 0x80U) != 0 ? shift + 7 : 0;
        if (shift > 14 || value > UINT16_MAX) {
          fail("it has a block whose number is past 65535");
        }
        if (shift == 0) {
          add_cell(static_cast<BlockId>(std::exchange(value, 0)));
        }
      }
    };
    // Reserving a false length is harmless, since pages that are never written take no memory.
    nbt_.bytes(
        tag,
        [&](std::uint64_t size) {
          cells_.reserve(static_cast<std::size_t>(std::min<std::uint64_t>(size, limits::kCells)));
        },
        take);
    if (shift != 0) {
      fail("its last block is cut short");
    }
  }

  void add_cell(BlockId id) {
    if (std::ssize(cells_) == limits::kCells) {
      fail_by_size();
    }
    cells_.push_back(id);
    is_used_[id] = 1;
  }

  NbtReader nbt_;
  std::int64_t version_ = 0;
  Voxels voxels_;
  std::vector<BlockId> cells_;
  std::vector<std::uint8_t> is_used_ = std::vector<std::uint8_t>(UINT16_MAX + 1);
};

}  // namespace

Voxels read_schematic(std::string_view bytes) { return SchematicReader(bytes).run(); }

}  // namespace projsim
