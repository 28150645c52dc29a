#include "io/assets/schematic.h"
#include "tests/io/assets/nbt_writer.h"

namespace projsim::test {
namespace {

using namespace nbt;

std::string int_list(const std::string& name, int x, int y, int z) {
  return tag(9, name, '\3' + three_ints(x, y, z));
}

std::string placed(int index, int x, int y, int z) {
  return int_list("pos", x, y, z) + integer("state", index);
}

/// A plain file of 2 by 3 by 4.
std::string structure(const std::string& members,
                      const std::vector<std::string>& blocks = {placed(0, 1, 2, 3)}) {
  return compound("", members + tag(9, "blocks", compounds(blocks)) + int_list("size", 2, 3, 4));
}

std::string structure_palette(const std::vector<std::string>& states = {state("stone")}) {
  return tag(9, "palette", compounds(states));
}

TEST_CASE("a structure has blocks only where it lists them, whether it is compressed or not") {
  const std::string slab = state("oak_slab") + compound("Properties", text("type", "top"));
  const std::string plain =
      structure(integer("DataVersion", 1519) +
                    structure_palette({state("stone"), slab, state("structure_void"),
                                       text("Name", "unused:block")}),
                {placed(0, 1, 0, 2) + compound("nbt", text("id", "a")), placed(1, 0, 1, 3),
                 placed(2, 1, 2, 2)});
  for (const std::string& file : {plain, gzip(plain)}) {
    CHECK(top_of(file, 1, 2) == "minecraft:stone at 1");
    CHECK(top_of(file, 0, 3, "use_offset: true") == "minecraft:oak_slab[type=top] at 2");
    CHECK(top_of(file, 0, 0) == "nothing");
  }
}

TEST_CASE("a structure with several palettes takes the first") {
  const std::string palettes =
      tag(9, "palettes",
          '\11' + big_endian(2, 4) + compounds({state("oak_planks")}) + compounds({state("dirt")}));
  CHECK(top_of(structure(palettes), 1, 3) == "minecraft:oak_planks at 3");
}

TEST_CASE("a palette may have the forms of Minecraft 26.3") {
  const std::string slab =
      text("id", "minecraft:oak_slab") + compound("properties", text("type", "top"));
  const std::string strings =
      tag(9, "palette", '\10' + big_endian(1, 4) + big_endian(4, 2) + "dirt");
  CHECK(top_of(structure(structure_palette({slab})), 1, 3) == "minecraft:oak_slab[type=top] at 3");
  CHECK(top_of(structure(structure_palette({text("", "minecraft:sand"), slab})), 1, 3) ==
        "minecraft:sand at 3");
  CHECK(top_of(structure(strings), 1, 3) == "minecraft:dirt at 3");
}

TEST_CASE("a block outside a structure's size is kept") {
  CHECK(top_of(structure(structure_palette(), {placed(0, 5, 6, 7)}), 5, 7) ==
        "minecraft:stone at 7");
}

TEST_CASE("a damaged, oversized or too old structure is refused, with the cause") {
  for (const auto& [file, message] : std::vector<std::pair<std::string, std::string>>{
           {structure(structure_palette() + integer("DataVersion", 1343)),
            "from before Minecraft 1.13"},
           {structure(structure_palette() + integer("version", 1)),
            "load it with a structure block"},
           {structure(structure_palette(), {placed(1, 0, 0, 0)}),
            "block 1, which is not in its palette"},
           {structure(structure_palette(), {placed(-1, 0, 0, 0)}),
            "block -1, which is not in its palette"},
           {structure(structure_palette(), {integer("state", 0)}), "a block with no pos"},
           {structure(structure_palette(), {integer("pos", 0)}), "not three ints"},
           {compound("", tag(9, "blocks", compounds({}))), "no size"},
           {compound("", int_list("size", 0, 0, 0)), "the file has no blocks"},
           {compound("", int_list("size", 1, -1, 1)), "a size below 0"},
           {compound("", int_list("size", 600, 600, 600)),
            "the file spans 600 by 600 by 600 cells"}}) {
    CHECK_THAT(errors_of_build(file), has(message));
  }
}

TEST_CASE("a plain file that is cut anywhere is refused") {
  const std::string file = structure(structure_palette());
  for (std::size_t length = 0; length < file.size(); ++length) {
    REQUIRE_THROWS_AS(read_schematic(file.substr(0, length)), std::invalid_argument);
  }
}

}  // namespace
}  // namespace projsim::test
