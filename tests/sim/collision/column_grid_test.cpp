#include "sim/collision/column_grid.h"

#include <set>

#include "tests/support/catch.h"
#include "tests/support/random.h"

namespace projsim::test {
namespace {

CoarseBounds box_at(Real3 centre, Real3 half) {
  return CoarseBounds::of({fixed(centre - half), fixed(centre + half)});
}

Real3 any_size(Random& random, double most) {
  return {random.scale(most / 30, most), random.scale(most / 30, most),
          random.scale(most / 30, most)};
}

/// Single boxes, shapes of many bits, a few that are wide, and a crowd at the origin.
std::vector<Tree::Item> town(Random& random, double spread) {
  std::vector<Tree::Item> items;
  for (std::uint32_t index = 0; index < 400; ++index) {
    const Real3 centre = random.in_cube(index < 70 ? spread / 500 : spread);
    for (int bit = index % 9 == 0 ? 20 : 1; bit > 0; --bit) {
      items.push_back({box_at(centre + random.in_cube(bit == 1 ? 0 : spread / 10),
                              any_size(random, index % 150 == 99 ? spread : spread / 20)),
                       index});
    }
  }
  return items;
}

TEST_CASE("a column grid finds every item that a probe overlaps, and few others") {
  Random random(1);
  ColumnGrid column_grid;
  for (const double spread : {2.0, 300.0, 7e5}) {
    for (const Axis up : {Axis::kY, Axis::kZ}) {
      const std::vector<Tree::Item> items = town(random, spread);
      column_grid.assign(items, up, fixed(spread / 30));
      std::size_t met = 0;
      std::size_t visited = 0;
      int refused = 0;
      int above = 0;
      int spotted = 0;
      for (int round = 0; round < 1500; ++round) {
        const Real3 from = random.in_cube(round % 10 == 0 ? spread / 20 : spread * 1.2);
        const Probe probe(fixed(from),
                          fixed(from + random.in_cube(spread * random.scale(1e-3, 0.2))),
                          fixed(round % 2 == 0 ? 0 : spread / 100));
        std::set<std::uint32_t> wanted;
        for (const auto& [bounds, index] : items) {
          if (bounds.overlaps(probe.bounds()) && probe.line_passes(bounds)) {
            wanted.insert(index);
          }
        }
        CAPTURE(spread, round);
        std::set<std::uint32_t> got;
        const auto keep = [&](std::uint32_t index) { got.insert(index); };
        if (column_grid.search_batch(
                std::array{probe.bounds()}, 1,
                [&](std::size_t /*place*/, std::uint32_t index) { keep(index); }) == 0) {
          above += got.empty() ? 1 : 0;
          column_grid.wide().search(probe, keep);
          REQUIRE(std::includes(got.begin(), got.end(), wanted.begin(), wanted.end()));
          ++spotted;
        }
        got.clear();
        if (!column_grid.search(probe, keep)) {
          ++refused;
          continue;
        }
        REQUIRE(std::includes(got.begin(), got.end(), wanted.begin(), wanted.end()));
        met += wanted.size();
        visited += got.size();
      }
      CAPTURE(met, visited, refused, above);
      CHECK(spotted > 50);
      CHECK((met > 30 && visited < 4 * met && 50 < refused && refused < 500 && above > 50));
    }
  }
}

TEST_CASE("packed bounds test each box as six comparisons would") {
  Random random(2);
  const auto any_box = [&] {
    PackedBounds::Box box;
    for (const Axis axis : kAxes) {
      const auto low = static_cast<std::int64_t>(random.below(170)) - 40;
      box.low[axis] = PackedBounds::clamp_step(low);
      box.high[axis] = PackedBounds::clamp_step(low + static_cast<std::int64_t>(random.below(90)));
    }
    return box;
  };
  for (std::size_t round = 0; round < 5000; ++round) {
    const PackedBounds::Box room = any_box();
    PackedBounds packed;
    Word wanted = 0;
    for (std::size_t place = 0; place < round % (PackedBounds::kSize + 1); ++place) {
      const PackedBounds::Box box = any_box();
      packed.put(place, box);
      const bool overlaps = std::all_of(kAxes.begin(), kAxes.end(), [&](Axis axis) {
        return box.low[axis] <= room.high[axis] && room.low[axis] <= box.high[axis];
      });
      wanted |= Word{overlaps ? 0x80U : 0U} << (8 * place);
    }
    REQUIRE(packed.overlapping(room) == wanted);
  }
}

}  // namespace
}  // namespace projsim::test
