#include <fmt/format.h>

#include "sim/collision/shape_box.h"
#include "sim/collision/shape_voxels.h"
#include "tests/support/catch.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

namespace projsim::test {
namespace {

std::string fill(const std::string& block, Real3 from, std::optional<Real3> to = {}) {
  return fmt::format("blocks {{ block: '{}' at {} {} }}", block, xyz(from),
                     to ? "to " + xyz(*to) : "");
}

std::string build(const std::string& blocks, const std::string& more = {}) {
  return "materials { name: 'wood' hardness: 2 } materials { name: 'rock' hardness: 10 } world { "
         "solids { name: 'build' shape { voxels { " +
         blocks + " } } " + more + " } }";
}

Played shoot(const std::string& blocks, Real3 from, Real3 direction,
             const std::string& shot = "movement { hitscan {} }") {
  return Played(build(blocks) +
                one_shot(shot, "position " + xyz(from) + "direction " + xyz(direction)));
}

TEST_CASE("walking the grid finds the same first touch as trying every box") {
  Random random(7);
  Voxels voxels{
      {-4, -3, -5},
      {9, 7, 8},
      {{},
       {.boxes = {{{}, vec(1, 1, 1)}}},
       {.boxes = {{vec(0, 0, 0), vec(1, 0.5, 1)}, {vec(0.25, 0.5, 0.5), vec(0.75, 1, 0.625)}}}}};
  std::vector<BlockId> cells(std::size_t{9} * 7 * 8);
  std::vector<std::pair<Box, Vec3>> boxes;
  for (int i = 0; i < 40; ++i) {
    const auto place = static_cast<int>(random.below(cells.size()));
    BlockId& cell = cells[static_cast<std::size_t>(place)];
    if (cell == 0) {
      cell = static_cast<BlockId>(1 + i % 2);
      const Vec3 corner =
          each(Vector<int>{place % 9 - 4, place / 72 - 3, place / 9 % 8 - 5}, Fixed::whole);
      for (const auto& [low, high] : voxels.palette[cell].boxes) {
        boxes.emplace_back(Box{(high - low) * kHalf}, corner + (low + high) * kHalf);
      }
    }
  }
  voxels.cells = std::make_shared<std::vector<BlockId>>(cells);
  const auto shared = std::make_shared<const Voxels>(voxels);
  MeshLibrary meshes;
  const VoxelShape grid(shared, meshes);
  int touches = 0;
  for (int i = 0; i < 1500; ++i) {
    const Real3 from = random.in_cube(7);
    const Sweep sweep{fixed(from),
                      fixed(from + unit(random.in_cube(3) - from) * random.scale(0.1, 500)),
                      i % 2 == 0 ? Fixed{} : fixed(random.scale(0.01, 2))};
    std::optional<ShapeHit> expected;
    for (const auto& [box, centre] : boxes) {
      keep_earliest(expected, sweep_against(box, sweep.relative_to(centre)));
    }
    const std::optional<ShapeHit> found = grid.cast(sweep);
    CAPTURE(i);
    REQUIRE(found.has_value() == expected.has_value());
    REQUIRE((!found || std::abs((found->time - expected->time).raw) <= sweep.instant().raw));
    touches += found ? 1 : 0;
  }
  CHECK(touches > 400);
}

TEST_CASE("a block has the boxes of its state, and the impact names it") {
  const auto height = [](const std::string& block, double x = 0.5) {
    const Played run =
        shoot(fill(block, {0, 0, 0}) + fill("stone", {0, -1, 0}), {x, 5, 0.5}, {0, -1, 0});
    return vector_in(run.one("impact"), "position").y;
  };
  CHECK(height("minecraft:stone") == near(1));
  CHECK(height("oak_slab") == near(0.5));
  CHECK(height("oak_slab[type=top, waterlogged=true]") == near(1));
  CHECK(height("oak_stairs[facing=east]", 0.75) == near(1));
  CHECK(height("oak_stairs[facing=east]", 0.25) == near(0.5));
  CHECK(height("red_carpet") == near(1.0 / 16));
  CHECK(height("snow[layers=3]") == near(0.25));
  CHECK(height("oak_fence") == near(1.5));
  CHECK(height("oak_fence", 0.1) == near(0));
  CHECK(height("cobblestone_wall[east=true]", 0.95) == near(1.5));
  CHECK(height("poppy") == near(0));
  CHECK(height("grass") == near(0));
  CHECK(shoot(fill("oak_slab[waterlogged=true,type=top]", {0, 0, 3}), {0.5, 0.7, 0}, {0, 0, 1})
            .one("impact")
            .field("block") == R"("minecraft:oak_slab[type=top,waterlogged=true]")");
}

TEST_CASE("a ray meets a block only through its own cell, and a sphere anywhere") {
  const std::string fence = fill("oak_fence", {0, 0, 3});
  CHECK(shoot(fence, {0.5, 0.9, 0}, {0, 0, 1}).all("impact").size() == 1);
  CHECK(shoot(fence, {0.5, 1.2, 0}, {0, 0, 1}).all("impact").empty());
  CHECK(shoot(fence, {0.5, 1.2, 0}, {0, 0, 1}, "speed: 9 radius: 0.01").all("impact").size() == 1);
  // The carpet's cell comes first, though the post sticks up through it.
  CHECK(vector_in(
            shoot(fence + fill("red_carpet", {0, 1, 3}), {0.5, 9, 3.5}, {0, -1, 0}).one("impact"),
            "position")
            .y == near(1 + 1.0 / 16));
}

TEST_CASE("scaffolding exists only for what starts its step above it") {
  const std::string scaffold = fill("scaffolding", {0, 0, 0});
  CHECK(vector_in(shoot(scaffold, {0.5, 3, 0.5}, {0, -1, 0}, "speed: 9").one("impact"), "position")
            .y == near(1));
  CHECK(shoot(scaffold, {0.5, -3, 0.5}, {0, 1, 0}, "speed: 9").all("impact").empty());
  CHECK(shoot(scaffold, {0.5, 0.95, -3}, {0, 0, 1}, "speed: 9").all("impact").empty());
}

TEST_CASE("no seam between blocks leaks, and a shot into one gets the wall's normal") {
  const std::string wall = fill("stone", {-3, -3, 4}, Real3{3, 3, 4});
  for (const Real3 aim : {Real3{0, 0, 4}, {1, 0, 4}, {1, 1, 4}, {-2, 0.5, 4}}) {
    const Played run = shoot(wall, {}, aim);
    CHECK(vector_in(run.one("impact"), "position") == Near{aim, 1e-6});
    CHECK(vector_in(run.one("impact"), "normal") == Near{{0, 0, -1}});
  }
  CHECK(real(shoot(wall, {1, 0.5, 4.5}, {0, 0, 1}, "speed: 1").one("impact").time) == 0);
}

TEST_CASE("a ball bounces and slides over blocks, and a roller rolls, as over one box") {
  const std::string floor = fill("stone", {-2, -1, -2}, Real3{2, -1, 60});
  for (const char* shot :
       {"impact { bounce {} } movement { flying { gravity { y: -10 } } }",
        "radius: 0.2 impact { bounce { restitution: 0.1 friction: 0 } } movement { flying { "
        "gravity { y: -10 } } }",
        "radius: 0.2 movement { rolling {} }",
        "movement { homing { target_source: NEAREST_IN_RADIUS search_radius: 1 turn_rate: 1 } }"}) {
    const std::string text =
        one_shot(std::string("speed: 5 ") + shot, "position { y: 1 } direction { y: -1 z: 4 }");
    CAPTURE(shot);
    CHECK(vector_in(Played(build(floor) + text).one("end"), "position") ==
          Near{vector_in(
                   Played("world { solids " + box("b", {5, 1, 63}, {0.5, -0.5, 29.5}) + "}" + text)
                       .one("end"),
                   "position"),
               1e-4});
  }
}

TEST_CASE("a ray that skims blocks stops at a wall, even in the wall's joint or along a kerb") {
  const std::string yard = fill("stone", {-2, -1, 0}, Real3{2, -1, 9}) +
                           fill("stone", {-2, 0, 7}, Real3{2, 1, 7}) +
                           fill("stone", {2, 0, 0}, Real3{2, 0, 6});
  for (const double x : {0.0, 0.5, 2.0}) {
    const Played run = shoot(yard, {x, 0, 0.5}, {0, 0, 1});
    CHECK(vector_in(run.one("impact"), "position") == Near{{x, 0, 7}, 1e-6});
    CHECK(vector_in(run.one("impact"), "normal") == Near{{0, 0, -1}});
  }
}

TEST_CASE("nothing that bounces leaves a room of blocks, however that is turned") {
  Random random(9);
  for (int i = 0; i < 12; ++i) {
    const Real3 turn = i % 2 == 0 ? Real3{} : random.in_cube(180);
    const std::string text =
        build(fill("stone", {-3, -3, -3}, Real3{2, 2, 2}) +
                  fill("air", {-2, -2, -2}, Real3{1, 1, 1}) + fill("oak_stairs", {1, -2, 1}),
              "rotation " + xyz(turn)) +
        one_shot(fmt::format("lifetime: 4 speed: {} radius: {} impact {{ bounce {{}} }} movement "
                             "{{ flying {{ gravity {{ y: -10 }} }} }}",
                             random.scale(1, 500), i % 4 < 2 ? 0 : 0.2),
                 "direction " + xyz(i < 4 ? Real3{1, 1, 1} : random.direction()));
    CAPTURE(text);
    const Played run(text);
    const Real3 end = turned_back(vector_in(run.one("end"), "position"), turn);
    CHECK(std::max({std::abs(end.x), std::abs(end.y), std::abs(end.z)}) <= 2.000001);
    CHECK(run.all("impact").empty());
  }
}

TEST_CASE("each block costs its own hardness, and one that has none stops the shot") {
  const std::string types =
      "types { blocks: '*_planks' material: 'wood' } types { blocks: 'stone' material: 'rock' }";
  const std::string walls = fill("oak_planks", {0, 0, 2}, Real3{0, 0, 3}) +
                            fill("stone", {0, 0, 6}) + fill("birch_planks", {0, 0, 9}) +
                            fill("bedrock", {0, 0, 10}) + types;
  for (const char* shot :
       {"movement { hitscan {} }", "speed: 7", "speed: 900 radius: 0.1", "speed: 7 radius: 0.1"}) {
    CAPTURE(shot);
    const Played run =
        shoot(walls, {0.5, 0.5, 0}, {0, 0, 1}, std::string("penetration { power: 100 } ") + shot);
    REQUIRE(run.all("penetrate").size() == 3);
    CHECK(number_in(run.all("penetrate")[0], "power") == near(96, 1e-5));
    CHECK(number_in(run.all("penetrate")[2], "power") == near(84, 1e-5));
    CHECK(run.one("impact").field("block") == "minecraft:bedrock");
    CHECK(vector_in(run.one("impact"), "position").z == near(10, 1e-5));
  }
  const Played deep = shoot(fill("oak_planks", {0, 0, 1}, Real3{0, 0, 40}) + types, {0.5, 0.5, 0},
                            {0, 0, 1}, "penetration { power: 100 } movement { hitscan {} }");
  CHECK(number_in(deep.all("penetrate").back(), "power") == near(20, 1e-5));
  CHECK(shoot(walls, {0.5, 0.5, 5}, {0, 0, 1},
              "speed: 9 effects { effect: 'dust' } effects { material: 'rock' effect: 'chips' }")
            .one("effect")
            .field("name") == "chips");
}

TEST_CASE("blocks give cover, and can move") {
  const std::string wall = fill("stone", {-3, -3, 4}, Real3{3, 3, 4});
  CHECK(
      vector_in(
          Played(build(wall, "motion { velocity { z: -1 } }") + one_shot("speed: 1")).one("impact"),
          "position")
          .z == near(2, 1e-6));
  std::string text = build(wall) + one_shot("lifetime: 0.1 explosion { radius: 9 damage: 1 }");
  text.insert(text.find("solids"),
              "actors " + ball("hidden", 1, {0, 0, 7}) + "actors " + ball("open", 1, {0, 0, -7}));
  CHECK(Played(text).one("splash").field("target") == "open");
}

}  // namespace
}  // namespace projsim::test
