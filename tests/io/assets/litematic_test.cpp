#include "io/assets/schematic.h"
#include "tests/io/assets/nbt_writer.h"

namespace projsim::test {
namespace {

using namespace nbt;

std::string xyz_compound(const std::string& name, int x, int y, int z) {
  return compound(name, integer("x", x) + integer("y", y) + integer("z", z));
}

/// Packs the indices one bit at a time, from the lowest bit of the first long.
std::string block_states(const std::vector<unsigned>& indices, std::size_t bits) {
  std::vector<std::uint64_t> words((indices.size() * bits + 63) / 64);
  for (std::size_t bit = 0; bit < indices.size() * bits; ++bit) {
    words[bit / 64] |= std::uint64_t{indices[bit / bits] >> bit % bits & 1U} << bit % 64;
  }
  std::string payload = big_endian(std::ssize(words), 4);
  for (const std::uint64_t word : words) {
    payload += big_endian(static_cast<std::int64_t>(word), 8);
  }
  return tag(12, "BlockStates", payload);
}

std::string region_palette(const std::vector<std::string>& states) {
  return tag(9, "BlockStatePalette", compounds(states));
}

/// A region that runs along X from (x, 0, 0), with air as index 0 and `id` as index 1.
std::string row_region(const std::string& id, int x, const std::vector<unsigned>& indices) {
  return compound(id, block_states(indices, 2) + region_palette({state("air"), state(id)}) +
                          xyz_compound("Position", x, 0, 0) +
                          xyz_compound("Size", static_cast<int>(indices.size()), 1, 1));
}

std::string litematic(const std::string& regions,
                      const std::string& versions = integer("Version", 6) +
                                                    integer("MinecraftDataVersion", 3465)) {
  return gzip(compound(
      "", compound("Metadata", text("Name", "a")) + compound("Regions", regions) + versions));
}

TEST_CASE("a litematic's indices have as few bits as its palette allows, and straddle longs") {
  for (const auto& [count, bits] : std::vector<std::pair<unsigned, std::size_t>>{
           {1, 2}, {4, 2}, {5, 3}, {16, 4}, {17, 5}, {65, 7}, {4097, 13}}) {
    std::vector<std::string> states;
    states.reserve(count);
    for (unsigned i = 0; i < count; ++i) {
      states.push_back(text("Name", fmt::format("mod:b{}", i)));
    }
    std::vector<unsigned> indices(std::size_t{3} * 5 * 7);
    for (unsigned cell = 0; cell < indices.size(); ++cell) {
      indices[cell] = count - 1 - cell * 37 % count;
    }
    const Voxels voxels = read_schematic(
        litematic(compound("a", xyz_compound("Position", 0, 0, 0) + xyz_compound("Size", 3, 5, 7) +
                                    region_palette(states) + block_states(indices, bits))));
    REQUIRE(voxels.cells->size() == indices.size());
    for (std::size_t cell = 0; cell < indices.size(); ++cell) {
      REQUIRE(voxels.palette[(*voxels.cells)[cell]].name == fmt::format("mod:b{}", indices[cell]));
    }
  }
}

TEST_CASE("a region with a size below 0 ends at its position, and is not mirrored") {
  // Of 2 by 3 by 4, with the slab at (1, 0, 0), and stone at (0, 1, 2), which is cell 1 × 8 + 2
  // × 2.
  std::vector<unsigned> indices(24);
  indices[1] = 1;
  indices[12] = 2;
  const std::string slab = compound("Properties", text("type", "bottom")) + state("oak_slab");
  const std::string file = litematic(compound(
      "a", block_states(indices, 2) +
               region_palette({state("air"), slab, state("stone"), text("Name", "unused:block")}) +
               xyz_compound("Position", 10, 20, -30) + xyz_compound("Size", -2, -3, 4)));
  CHECK(top_of(file, 1, 0) == "minecraft:oak_slab[type=bottom] at 0.5");
  CHECK(top_of(file, 0, 2) == "minecraft:stone at 2");
  CHECK(top_of(file, 10, -30, "use_offset: true") == "minecraft:oak_slab[type=bottom] at 18.5");
  CHECK(top_of(file, 9, -28, "use_offset: true") == "minecraft:stone at 20");
}

TEST_CASE("regions keep their places, and where they overlap the first block stays") {
  const std::string file =
      litematic(row_region("stone", 0, {1, 1, 0, 1}) + row_region("dirt", 1, {1, 1, 0}) +
                row_region("structure_void", -3, {1, 1}) + row_region("sand", -3, {1}) +
                row_region("clay", 50, {}));
  const auto top = [&](int x) { return top_of(file, x, 0, "use_offset: true"); };
  CHECK(top(-3) == "minecraft:sand at 1");
  CHECK(top(-1) == "nothing");
  CHECK(top(1) == "minecraft:stone at 1");
  CHECK(top(2) == "minecraft:dirt at 1");
  CHECK(top(3) == "minecraft:stone at 1");
  CHECK(top_of(file, 0, 0) == "minecraft:sand at 1");
}

TEST_CASE("a damaged, oversized or too old litematic is refused, with the cause") {
  const std::string stone = row_region("stone", 0, {1});
  const auto sized = [](int x, int y, int z) {
    return litematic(compound("a", xyz_compound("Position", 0, 0, 0) +
                                       xyz_compound("Size", x, y, z) + block_states({0}, 2)));
  };
  for (const auto& [file, message] : std::vector<std::pair<std::string, std::string>>{
           {litematic(""), "the file has no blocks"},
           {litematic(stone, integer("Version", 4)), "from before Minecraft 1.13"},
           {litematic(stone, integer("MinecraftDataVersion", 1343)), "load it in Litematica"},
           {litematic(row_region("stone", 0, {2})),
            R"("stone" has block 2, which is not in its palette)"},
           {litematic(compound("a", xyz_compound("Size", 1, 1, 1))),
            R"(region "a" has no Position)"},
           {sized(33, 1, 1), "has 1 long of BlockStates, but its size and its palette need 2"},
           {sized(1000, -1000, 1000), "the file spans 1000 by 1000 by 1000 cells"},
           {sized(INT32_MIN, 1, 1), "past any Minecraft world"},
           {litematic(stone + row_region("dirt", 2'000'000, {1})),
            "the file spans 2000001 by 1 by 1 cells"},
           {litematic(compound("a", tag(12, "BlockStates", big_endian(40'000'000, 4)))),
            "save it in parts"},
           {litematic(compound("a", region_palette({""}))), "a block with no name"},
           {litematic(stone).substr(0, 60), "cut short"}}) {
    CHECK_THAT(errors_of_build(file), has(message));
  }
}

}  // namespace
}  // namespace projsim::test
