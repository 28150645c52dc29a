#include "io/assets/schematic.h"

#include "io/message/document.h"
#include "io/message/format.h"
#include "tests/io/assets/nbt_writer.h"
#include "tests/support/catch.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

using namespace nbt;

std::string size(int x, int y, int z) {
  return tag(2, "Width", big_endian(x, 2)) + tag(2, "Height", big_endian(y, 2)) +
         tag(2, "Length", big_endian(z, 2));
}

std::string palette(const std::string& block = "minecraft:oak_slab[type=top,waterlogged=false]") {
  return compound("Palette",
                  integer("minecraft:air", 0) + integer(block, 300) + integer("unused:block", 5));
}

/// Of 2 by 3 by 4, with block 300 at (1, 2, 3), which is the last cell, and at (0, 1, 2).
const std::string kCells = std::string(12, '\0') + "\xac\x02" + std::string(10, '\0') + "\xac\x02";

std::string version_2(const std::string& members) {
  return gzip(compound("Schematic", integer("Version", 2) + members));
}
std::string sound() { return version_2(palette() + size(2, 3, 4) + bytes("BlockData", kCells)); }

const std::string kUse = "world { solids { name: 'b' shape { voxels { file: 'b.schem' %s } } } }" +
                         one_shot("movement { hitscan {} }", "position { x: 0.5 y: 1.75 z: -1 }");
std::string use(const std::string& more = {}) {
  return std::string(kUse).replace(kUse.find("%s"), 2, more);
}

TEST_CASE("versions 2 and 3 give the same blocks, whatever else they hold and in any order") {
  const std::string extras =
      tag(11, "Offset", big_endian(3, 4) + std::string(12, '\7')) +
      compound("Metadata", tag(4, "Date", "12345678") + tag(8, "Name", big_endian(2, 2) + "ab")) +
      tag(9, "Entities",
          '\12' + big_endian(1, 4) + tag(9, "Pos", '\6' + big_endian(1, 4) + "12345678") + '\0') +
      compound("Biomes", compound("Palette", integer("minecraft:plains", 0)) + bytes("Data", "x"));
  const std::string third = gzip(
      compound("", compound("Schematic", compound("Blocks", bytes("Data", kCells) + palette()) +
                                             extras + size(2, 3, 4) + integer("Version", 3))));
  for (const std::string& file : {sound(), third}) {
    CHECK(vector_in(Played(use(), {{"b.schem", file}}).one("impact"), "position") ==
          Near{{0.5, 1.75, 2}});
  }
}

TEST_CASE("a file may be several gzip members, and have padding after them") {
  const std::string data = compound(
      "Schematic", integer("Version", 2) + palette() + size(2, 3, 4) + bytes("BlockData", kCells));
  const std::string file = gzip(data.substr(0, 40)) + gzip("") + gzip(data.substr(40)) + '\0';
  CHECK(Played(use(), {{"b.schem", file}}).digest() ==
        Played(use(), {{"b.schem", sound()}}).digest());
}

/// A file of this version with the cells of `sound`, whose highest slab is in cell (1, 2, 3).
std::string sponge_file(int version, const std::string& more) {
  const std::string head = more + integer("Version", version) + size(2, 3, 4);
  return gzip(version == 3
                  ? compound("", compound("Schematic",
                                          head + compound("Blocks", palette("stone") +
                                                                        bytes("Data", kCells))))
                  : compound("Schematic", head + palette("stone") + bytes("BlockData", kCells)));
}

TEST_CASE("a paste follows WEOffset in versions 1 and 2, and Offset in version 3") {
  const std::string offset = tag(11, "Offset", three_ints(100, 60, -200));
  const std::string metadata = compound(
      "Metadata", integer("WEOffsetX", -4) + integer("WEOffsetY", -1) + integer("WEOffsetZ", 7));
  for (const int version : {1, 2, 3}) {
    CHECK(top_of(sponge_file(version, offset + metadata), 1, 3) == "minecraft:stone at 3");
    CHECK(top_of(sponge_file(version, ""), 1, 3, "use_offset: true") == "minecraft:stone at 3");
  }
  for (const int version : {1, 2}) {
    CHECK(top_of(sponge_file(version, offset + metadata), 1 - 4, 3 + 7, "use_offset: true") ==
          "minecraft:stone at 2");
    CHECK(top_of(sponge_file(version, offset), 1, 3, "use_offset: true") == "minecraft:stone at 3");
  }
  CHECK(top_of(sponge_file(3, offset + metadata), 1 + 100, 3 - 200, "use_offset: true") ==
        "minecraft:stone at 63");
}

TEST_CASE("an offset moves the file's blocks, and leaves inline blocks where they are written") {
  const std::string file = sponge_file(3, tag(11, "Offset", three_ints(-10, 5, 20)));
  const std::string more = "use_offset: true blocks { block: 'dirt' at { x: 1 z: 3 } }";
  CHECK(top_of(file, -9, 23, more) == "minecraft:stone at 8");
  CHECK(top_of(file, 1, 3, more) == "minecraft:dirt at 1");
}

TEST_CASE("a damaged or distant offset is an error only where it is used") {
  for (const std::string& file : {sponge_file(3, tag(11, "Offset", three_ints(999'999, 0, 0))),
                                  sponge_file(3, tag(11, "Offset", three_ints(0, INT32_MAX, 0))),
                                  sponge_file(3, tag(11, "Offset", big_endian(0, 4))),
                                  sponge_file(2, compound("Metadata", text("WEOffsetZ", "3")))}) {
    CHECK(top_of(file, 1, 3) == "minecraft:stone at 3");
    CHECK_THAT(errors_of_build(file, "use_offset: true blocks { block: 'dirt' }"),
               has("the file's offset is damaged, or puts blocks more than 1000000 cells away"));
  }
  CHECK(errors_of_build(sponge_file(3, tag(11, "Offset", three_ints(999'998, 0, -1'000'000))),
                        "use_offset: true")
            .empty());
}

TEST_CASE("a file need not be compressed") {
  const std::string plain = compound(
      "Schematic", integer("Version", 2) + palette() + size(2, 3, 4) + bytes("BlockData", kCells));
  CHECK(Played(use(), {{"b.schem", plain}}).digest() ==
        Played(use(), {{"b.schem", sound()}}).digest());
}

TEST_CASE("names from 1.13 to 26.1 are known, and an older block gives the way to upgrade") {
  const auto file_of = [](const std::string& members) {
    return gzip(compound(
        "Schematic", integer("Version", 1) + members + size(2, 3, 4) + bytes("BlockData", kCells)));
  };
  CHECK(top_of(file_of(palette("minecraft:sign[rotation=4]")), 1, 3) == "nothing");
  CHECK(top_of(file_of(palette("minecraft:wall_sign[facing=east]")), 1, 3) == "nothing");
  CHECK(top_of(file_of(palette("potted_golden_dandelion")), 1, 3) ==
        "minecraft:potted_golden_dandelion at 2.375");
  CHECK(top_of(file_of(palette("minecraft:grass_path")), 1, 3) == "minecraft:grass_path at 2.9375");
  CHECK_THAT(errors_of_build(file_of(palette("minecraft:stonebrick"))),
             has("from before Minecraft 1.13") && has("open that world in a later one"));
  CHECK_THAT(errors_of_build(file_of(palette("mod:wool[color=red]"))),
             has("unknown block") && !has("1.13"));
  CHECK_THAT(errors_of_build(file_of("")), has("numeric ids"));
  const LoadedScenario loaded =
      load(build_scene(), {{"build", file_of(palette("minecraft:grass[snowy=false]"))}});
  REQUIRE(loaded.warnings.size() == 1);
  CHECK_THAT(loaded.warnings.front().message, has("some may have the wrong shape"));
}

TEST_CASE("another format is named, with how to convert it") {
  using namespace std::string_literals;
  // The one chunk is in sector 2, and has the compression numbered 2.
  std::string region(std::size_t{3} * 4096, '\0');
  region.replace(40, 4, "\0\0\2\1"s).replace(8192, 5, "\0\0\0\1\2"s);
  for (const auto& [file, name, advice] : std::vector<std::array<std::string, 3>>{
           {"\n\0\0\n\x09\0structure\x09\x0d\0block_indices\0\0\0\0\0\0\0"s, ".mcstructure",
            "Amulet"},
           {gzip(compound("Schematic", bytes("Data", "\x80") + bytes("Blocks", "a"))), "MCEdit",
            "WorldEdit"},
           {gzip(compound("", compound("Data", integer("version", 19133)))), "world's level.dat",
            "open the world"},
           {"\x08\0\0\0\4\0\0\0\n\0\0\0"s, "Bedrock Edition level.dat", "Chunker"},
           {region, ".mca", "open the world"},
           {gzip(compound(
                "", tag(9, "palette", compounds({})) + tag(11, "blocks", three_ints(0, 0, 0)))),
            ".blueprint", "place it"},
           {"\x0a\xe5\xbb\x36", "Axiom", "place it"},
           {"constrct", ".construction", "export it"},
           {"PK\3\4", "zip archive", "unpack it"},
           {"{DataVersion: 3465}", ".snbt", "NBT editor"}}) {
    CHECK_THAT(errors_of_build(file), has(name) && has(advice));
  }
}

TEST_CASE("inline blocks go over a file's, and may lie outside it") {
  const auto met_at = [](const std::string& blocks) {
    return vector_in(Played(use(blocks), {{"b.schem", sound()}}).one("impact"), "position").z;
  };
  CHECK(met_at("blocks { block: 'stone' at { x: -5 y: -5 z: -5 } }") == near(2));
  CHECK(met_at("blocks { block: 'stone' at { y: 1 z: 9 } to { y: 1 z: 2 } } blocks { block: 'air' "
               "at { y: 1 } to { y: 1 z: 6 } }") == near(7));
}

TEST_CASE("an unknown block is a named error, unless the scenario says what it is") {
  const Files files{{"b.schem", version_2(palette("mod:ledge[type=top]") + size(2, 3, 4) +
                                          bytes("BlockData", kCells))}};
  CHECK_THAT(errors_of(use(), files),
             has(R"(schematic b.schem: unknown block "mod:ledge")") && !has("unused"));
  CHECK(Played(use("types { blocks: 'mod:*' like: 'oak_slab' }"), files).all("impact").size() == 1);
  CHECK(
      Played(use("types { blocks: '*ledge[type=top]' like: 'air' }"), files).all("impact").empty());
  CHECK(
      vector_in(
          Played(
              use("types { blocks: 'mod:ledge' boxes { from { z: 0.25 } to { x: 1 y: 1 z: 1 } } }"),
              files)
              .one("impact"),
          "position")
          .z == near(2.25));
  for (const auto& [blocks, message] : std::vector<std::pair<std::string, std::string>>{
           {"block: 'stoen'", R"(did you mean "stone")"},
           {"block: 'oak_slab[type=upper]'", R"(has no type "upper")"},
           {"block: 'oak_slab[typ=top]'", R"(has no property "typ")"},
           {"block: 'oak_slab[top'", "is not a block"},
           {"block: 'stone' at { x: 0.5 }", "three whole numbers"},
           {"block: 'stone' to { x: 900000 y: 900000 z: 900000 }", "past the limit"}}) {
    CHECK_THAT(errors_of(use("blocks { " + blocks + " }"), {{"b.schem", sound()}}), has(message));
  }
}

TEST_CASE("a damaged or oversized file is refused, with the cause") {
  std::string deep;
  for (int i = 0; i < 100'000; ++i) {
    deep += tag(10, "", "");
  }
  const std::string cells = bytes("BlockData", kCells);
  for (const auto& [file, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "the file is empty"},
           {"version https://git-lfs.github.com/spec/v1", "git lfs pull"},
           {gzip("hello"), "no NBT data"},
           {version_2(tag(13, "X", "")), "unknown type"},
           {gzip(compound("", "")), "is not a Sponge .schem, .litematic or structure .nbt"},
           {gzip(compound("", palette())), "the file has no Version"},
           {gzip(compound("", integer("Version", 4) + palette())), "version 4"},
           {version_2(palette() + size(2, 3, 5) + cells),
            "the file's size is 2 by 3 by 5, but it has 24 blocks"},
           {version_2(palette() + size(65535, 65535, 65535) + cells), "more than the limit"},
           {version_2(size(2, 3, 4) + cells), "block 0, which is not in its palette"},
           {version_2(palette() + size(1, 1, 1) + bytes("BlockData", "\xff\xff\xff\x7f")),
            "past 65535"},
           {version_2(palette() + size(1, 1, 1) + bytes("BlockData", "\x80")),
            "last block is cut short"},
           {version_2(tag(7, "BlockData", big_endian(500'000'000, 4))), "cut short"},
           {version_2(tag(12, "Bomb", big_endian(2'000'000'000, 4))), "limit of 640 MiB"},
           {version_2(tag(9, "Bomb", '\0' + big_endian(2'000'000'000, 4))),
            "limit of 20,000,000 tags"},
           {version_2(tag(7, "X", big_endian(0xffff'ffff, 4))), "below 0"},
           {version_2(palette() + tag(8, "Width", big_endian(0, 2))), "wrong type"},
           {version_2(deep), "deeper than the limit"}}) {
    CHECK_THAT(errors_of(use(), {{"b.schem", file}}),
               has("test.txtpb:1:") && has("b.schem") && has(message));
  }
}

TEST_CASE("a file that is cut anywhere, or has any bit flipped, is refused or reads the same") {
  const std::string file = sound();
  const std::vector<BlockId> cells = *read_schematic(file).cells;
  for (std::size_t place = 0; place < file.size(); ++place) {
    REQUIRE_THROWS_AS(read_schematic(file.substr(0, place)), std::invalid_argument);
    std::string damaged = file;
    damaged[place] = static_cast<char>(damaged[place] ^ 1 << (place % 8));
    bool is_wrong = false;
    try {
      is_wrong = *read_schematic(damaged).cells != cells;
    } catch (const std::invalid_argument&) {
      continue;
    }
    REQUIRE_FALSE(is_wrong);
  }
}

TEST_CASE("a schematic is carried inside a recording's scenario, in any format") {
  const LoadedScenario loaded = load_scenario(
      "a.txtpb",
      {.read = reading({{"a.txtpb", use()}, {"b.schem", sound()}}), .with_inlined = true});
  v1::Scenario carried;
  parse(loaded.inlined, Format::kBinary, carried);
  for (const Format format : {Format::kBinary, Format::kText, Format::kJson}) {
    const LoadedScenario again = load_inlined(serialize(carried, format), "recording");
    CHECK(log_text(again.scenario) == log_text(loaded.scenario));
    CHECK(again.fingerprints == loaded.fingerprints);
  }
}

}  // namespace
}  // namespace projsim::test
