// Names the Minecraft files that are not read, and says how to convert each.
#include "io/assets/schematic_formats.h"

namespace projsim {
namespace {

constexpr std::string_view kSaveFromWorld =
    "save the build with WorldEdit, Litematica or a structure block";

std::size_t byte_in(std::string_view bytes, std::size_t index) {
  return static_cast<std::uint8_t>(bytes.at(index));
}

/// Bedrock's NBT is plain and little-endian, as the length before this member's name shows.
bool is_mcstructure(std::string_view bytes) {
  using namespace std::string_view_literals;
  return bytes.starts_with('\n') && bytes.find("\x0d\0block_indices"sv) != std::string_view::npos;
}

/// Bedrock's level.dat is a version, the little-endian length of the rest, and then NBT.
bool is_bedrock_level(std::string_view bytes) {
  constexpr std::size_t kHeader = 8;
  return bytes.size() > kHeader && byte_in(bytes, 1) == 0 && bytes[kHeader] == '\n' &&
         (byte_in(bytes, 4) | byte_in(bytes, 5) << 8 | byte_in(bytes, 6) << 16 |
          byte_in(bytes, 7) << 24) == bytes.size() - kHeader;
}

/// A region file has two sectors of tables. The first gives each chunk's sector in three bytes, or
/// 0 for none, and the fifth byte of a chunk is its kind of compression, from 1 to 4.
bool is_region_file(std::string_view bytes) {
  constexpr std::size_t kSector = 4096;
  if (bytes.size() < 2 * kSector || bytes.front() != '\0') {
    return false;
  }
  for (std::size_t entry = 0; entry < kSector; entry += 4) {
    const std::size_t sector =
        byte_in(bytes, entry) << 16 | byte_in(bytes, entry + 1) << 8 | byte_in(bytes, entry + 2);
    if (sector != 0) {
      const std::uint64_t kind = std::uint64_t{sector} * kSector + 4;
      return sector >= 2 && kind < bytes.size() && bytes[static_cast<std::size_t>(kind)] >= 1 &&
             bytes[static_cast<std::size_t>(kind)] <= 4;
    }
  }
  return bytes.size() == 2 * kSector;
}

}  // namespace

void refuse_other_file(std::string_view bytes) {
  require(!is_mcstructure(bytes),
          "the file is a Bedrock Edition .mcstructure; import it into a Java Edition world with "
          "Amulet, and export it as a Sponge .schem");
  require(!bytes.starts_with("\x0a\xe5\xbb\x36"),
          "the file is an Axiom blueprint (.bp); place it in a world, and {}", kSaveFromWorld);
  require(!is_bedrock_level(bytes),
          "the file is a Bedrock Edition level.dat, which holds no blocks; convert its world to "
          "Java Edition with Chunker, and {}",
          kSaveFromWorld);
  require(!is_region_file(bytes),
          "the file is a world's region file (.mca); open the world, and {}", kSaveFromWorld);
  require(!bytes.starts_with("PK\3\4"),
          "the file is a zip archive, such as a .mcworld, a .mcpack or a data pack; unpack it, and "
          "name the build's own file");
  require(
      !bytes.starts_with("constrct"),
      "the file is an Amulet .construction; import it in Amulet, and export it as a Sponge .schem");
  require(
      !bytes.starts_with('{'),
      "the file is text, such as a structure's .snbt; save it as binary .nbt with an NBT editor");
}

void refuse_other_nbt(std::string_view name, NbtReader::Tag tag) {
  using Tag = NbtReader::Tag;
  require(name != "Blocks" || tag != Tag::kBytes,
          "the file is an MCEdit .schematic, with numeric block ids; load it in WorldEdit, and "
          "save it as .schem");
  require(name != "Data" || tag != Tag::kCompound,
          "the file is a world's level.dat, which holds no blocks; open the world, and {}",
          kSaveFromWorld);
  require(name != "blocks" || tag != Tag::kInts,
          "the file is a Structurize or MineColonies .blueprint; place it in a world, and {}",
          kSaveFromWorld);
}

}  // namespace projsim
