#include "io/assets/schematic.h"

#include "io/assets/schematic_formats.h"

namespace projsim {
namespace {

using FormatReader = Voxels (*)(std::string_view bytes);

/// Returns the reader of the format that has this member in its root compound, if only one has.
FormatReader reader_marked_by(std::string_view name, NbtReader::Tag tag) {
  using Tag = NbtReader::Tag;
  if (tag == Tag::kCompound && name == "Regions") {
    return read_litematic;
  }
  if (tag == Tag::kList && (name == "blocks" || name == "size")) {
    return read_structure;
  }
  const bool is_sponge =
      name == "BlockData" ||
      (tag == Tag::kCompound && (name == "Schematic" || name == "Blocks" || name == "Palette"));
  return is_sponge ? read_sponge : nullptr;
}

}  // namespace

Voxels read_schematic(std::string_view bytes) {
  constexpr std::string_view kFormats = "Sponge .schem, .litematic or structure .nbt";
  require(!bytes.empty(), "the file is empty");
  refuse_other_file(bytes);
  require(NbtReader::may_hold_nbt(bytes), "the file holds no NBT data, so it is not a {}",
          kFormats);
  FormatReader reader = nullptr;
  NbtReader(bytes).search_root([&](const std::string& name, NbtReader::Tag tag) {
    refuse_other_nbt(name, tag);
    reader = reader_marked_by(name, tag);
    return reader != nullptr;
  });
  if (reader == nullptr) {
    // A damaged name can hide the format, so the checksum is verified first.
    NbtReader nbt(bytes);
    nbt.root([&](const std::string& /*name*/, NbtReader::Tag tag) { nbt.skip(tag); });
    refuse("the file holds NBT data, but is not a {}", kFormats);
  }
  return reader(bytes);
}

}  // namespace projsim
