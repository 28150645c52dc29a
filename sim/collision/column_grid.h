// A grid of vertical columns, which finds the items near a short sweep faster than a tree does.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/base/prefetch.h"
#include "sim/base/set_bits.h"
#include "sim/collision/tree.h"

namespace projsim {

/// Eight boxes on a grid of 128 steps a side. Each box has one byte in each word, so six
/// subtractions test all eight without a branch.
class PackedBounds {
 public:
  static constexpr std::size_t kSize = 8;
  static constexpr std::int64_t kLastStep = 126;  ///< Step 127 marks an empty slot.

  struct Box {
    Vector<Word> low;
    Vector<Word> high;
  };

  /// Clamps a coordinate to the grid. Clamping keeps order, so boxes that overlapped still do.
  static Word clamp_step(std::int64_t step) {
    return static_cast<Word>(std::clamp<std::int64_t>(step, 0, kLastStep));
  }

  /// Fills an empty slot. The XOR replaces the empty marker in `lows_`.
  void put(std::size_t slot, const Box& box) {
    for (const Axis axis : kAxes) {
      lows_[axis] ^= (box.low[axis] ^ (kLastStep + 1)) << (8 * slot);
      highs_[axis] |= box.high[axis] << (8 * slot);
    }
  }

  /// Returns a word with the top bit set in the byte of each box that overlaps `box`. A subtraction
  /// borrows that bit when the boxes are apart.
  PROJSIM_INLINE Word overlapping(const Box& box) const {
    const auto along = [&](Axis axis) {
      return ((box.high[axis] * kOnes | kTops) - lows_[axis]) &
             (highs_[axis] - box.low[axis] * kOnes);
    };
    return along(Axis::kX) & along(Axis::kY) & along(Axis::kZ) & kTops;
  }

 private:
  static constexpr Word kOnes = 0x0101'0101'0101'0101;
  static constexpr Word kTops = kOnes << 7;

  Vector<Word> lows_{~kTops, ~kTops, ~kTops};
  Vector<Word> highs_{kTops, kTops, kTops};
};

/// The highest item over each column of a `ColumnGrid`. A box that starts on a tile, and ends on
/// that or the next along each level axis, overlaps no item if it is above that tile's top.
struct HeightMap {
  std::span<const std::int32_t> tops;  ///< In cells, row by row, with one spare entry at the end.
  Fixed low_u;                         ///< The map's corner on X, and on the other level axis.
  Fixed low_v;
  int tile_bits = 0;  ///< A tile is 2^`tile_bits` raw steps across.
  std::int32_t width = 0;
  std::int32_t depth = 0;
};

/// A broad phase for short sweeps. Most worlds are wide and low, so one cache line usually holds
/// all the items near a projectile's step. The grid only finds candidates for the exact tests.
///
/// The ground is divided into square tiles. A column starts at each tile and covers two by two
/// tiles, so a sweep that is no wider than a tile lies within one column.
class ColumnGrid {
 public:
  /// Rebuilds the grid in its old memory, with tiles at least `min_width` across. Consecutive items
  /// may share an index, if they are pieces of one shape. With only a few items the grid stays
  /// empty, and `search` returns false for every probe.
  void assign(std::vector<Tree::Item> items, Axis up, Fixed min_width);

  /// Calls `visit(place, index)` for each item that the box at `place` may overlap, for each box
  /// with a bit in `chosen`. It leaves out the wide items. Returns the bits of the boxes whose
  /// search is incomplete. The first pass prefetches for the second.
  Word search_batch(std::span<const CoarseBounds> boxes, Word chosen, const auto& visit) const {
    if (grid_.size() == 0) {
      return chosen;
    }
    struct Lookup {
      std::int32_t u, v;
      std::uint32_t place;
    };
    constexpr std::size_t kMostColumns = std::size_t{kWidestSearch / 2} * (kWidestSearch / 2);
    // NOLINTNEXTLINE(*-member-init): only the first `count` are read.
    std::array<Lookup, kWordBits * kMostColumns + 1> lookups;
    std::size_t count = 0;
    Word incomplete = 0;
    for (const std::size_t place : SetBits(chosen)) {
      const CoarseBounds box = y_up(boxes[place]);
      const TileRange range = tiles_under(box);
      if (!accepts(range)) {
        incomplete |= Word{1} << place;
        continue;
      }
      for_each_column(range, [&](std::int32_t u, std::int32_t v) {
        lookups[count] = {u, v, static_cast<std::uint32_t>(place)};
        count += static_cast<std::size_t>(tops_[column_index(u, v)] >= box.low.y);
      });
    }
    for (const Lookup& lookup : std::span(lookups).first(count)) {
      prefetch(columns_[column_index(lookup.u, lookup.v)]);
      prefetch(indices_[column_index(lookup.u, lookup.v)]);
    }
    for (const Lookup& lookup : std::span(lookups).first(count)) {
      const bool is_complete =
          search_column(lookup.u, lookup.v, y_up(boxes[lookup.place]),
                        [&](std::uint32_t index) { visit(lookup.place, index); });
      incomplete |= Word{!is_complete} << lookup.place;
    }
    return incomplete;
  }

  PROJSIM_INLINE void prefetch_near(const Vec3& point) const {
    const Cell cell = to_cell(point);
    for_each_column(tiles_under(y_up({cell, cell})),
                    [&](std::int32_t u, std::int32_t v) PROJSIM_INLINE_LAMBDA {
                      prefetch(columns_[column_index(u, v)]);
                      prefetch(indices_[column_index(u, v)]);
                    });
  }

  /// The map leaves out the wide items. It has no tops if the grid is empty.
  HeightMap height_map() const {
    const auto corner = [&](std::int32_t tile) {
      return Fixed{tile * (std::int64_t{1} << (shift_ + kCellBits))};
    };
    return {std::span(tops_).first(grid_.size() > 0 ? tops_.size() : 0),
            corner(grid_.low_u),
            corner(grid_.low_v),
            shift_ + kCellBits,
            grid_.high_u - grid_.low_u + 1,
            grid_.high_v - grid_.low_v + 1};
  }

  /// The items that would be in many columns, such as a floor.
  const Tree& wide() const { return wide_; }

  /// Calls `visit(index)` for each item that `probe` may hit, in any order and perhaps repeatedly.
  /// Returns false if the search is incomplete, because the probe is too long or a column is
  /// crowded.
  PROJSIM_INLINE bool search(const Probe& probe, const auto& visit) const {
    const CoarseBounds box = y_up(probe.bounds());
    const TileRange range = tiles_under(box);
    if (!accepts(range)) {
      return false;
    }
    bool is_crowded = false;
    for_each_column(range, [&](std::int32_t u, std::int32_t v) {
      is_crowded = !search_column(u, v, box, visit) || is_crowded;
    });
    wide_.search(probe, visit);
    return !is_crowded;
  }

 private:
  static constexpr std::int32_t kWidestSearch = 6;  ///< In tiles. The tree does wider searches.
  static constexpr std::size_t kMaxItems = 8 * PackedBounds::kSize;
  static constexpr int kStepBits = 6;  ///< A tile is 2^6 steps of `PackedBounds` across.

  struct alignas(64) Column {
    PackedBounds packed;
    std::int32_t base = 0;       ///< The height of step 0, in cells.
    std::int32_t shift = 0;      ///< Converts a height from cells to steps.
    std::uint32_t overflow = 0;  ///< The index of an overflow column with more items, or 0.
    bool is_crowded = false;
  };

  struct alignas(32) Indices {
    std::array<std::uint32_t, PackedBounds::kSize> of{};
  };

  /// A rectangle of tiles, which includes both ends. It is empty if it lies off the grid.
  struct TileRange {
    std::int32_t low_u, high_u, low_v, high_v;

    std::int64_t size() const {
      return std::int64_t{std::max(high_u - low_u + 1, 0)} * std::max(high_v - low_v + 1, 0);
    }
  };

  static constexpr TileRange kNoTiles{0, -1, 0, -1};

  /// Swaps the axes so that Y is up, as the private functions assume. X is then U, and Z is V.
  PROJSIM_INLINE CoarseBounds y_up(const CoarseBounds& bounds) const {
    const auto& [low, high] = bounds;
    return is_z_up_ ? CoarseBounds{{low.x, low.z, low.y}, {high.x, high.z, high.y}} : bounds;
  }

  bool accepts(const TileRange& range) const {
    return range.high_u - range.low_u < max_tiles_ && range.high_v - range.low_v < max_tiles_;
  }

  PROJSIM_INLINE TileRange tiles_under(const CoarseBounds& bounds) const {
    return {std::max(bounds.low.x >> shift_, grid_.low_u),
            std::min(bounds.high.x >> shift_, grid_.high_u),
            std::max(bounds.low.z >> shift_, grid_.low_v),
            std::min(bounds.high.z >> shift_, grid_.high_v)};
  }

  std::size_t column_index(std::int32_t u, std::int32_t v) const {
    const std::int32_t at =
        (v - grid_.low_v) * (grid_.high_u - grid_.low_u + 1) + (u - grid_.low_u);
    return static_cast<std::size_t>(at);
  }

  PROJSIM_INLINE static void for_each_column(const TileRange& range, const auto& visit,
                                             std::int32_t stride = 2) {
    for (std::int32_t v = range.low_v; v <= range.high_v; v += stride) {
      for (std::int32_t u = range.low_u; u <= range.high_u; u += stride) {
        visit(u, v);
      }
    }
  }

  PROJSIM_INLINE PackedBounds::Box to_steps(const Column& column, std::int32_t u, std::int32_t v,
                                            const CoarseBounds& bounds) const {
    const auto steps = [&](const Cell& cell) {
      const int fine = shift_ - kStepBits;
      return Vector<Word>{
          PackedBounds::clamp_step((cell.x >> fine) - (std::int64_t{u} << kStepBits)),
          PackedBounds::clamp_step((std::int64_t{cell.y} - column.base) >> column.shift),
          PackedBounds::clamp_step((cell.z >> fine) - (std::int64_t{v} << kStepBits))};
    };
    return {steps(bounds.low), steps(bounds.high)};
  }

  /// Returns false, and visits nothing, if the column has too many items.
  PROJSIM_INLINE bool search_column(std::int32_t u, std::int32_t v, const CoarseBounds& box,
                                    const auto& visit) const {
    const std::size_t first = column_index(u, v);
    const PackedBounds::Box packed = to_steps(columns_[first], u, v, box);
    std::size_t at = first;
    do {
      for (const std::size_t bit : SetBits(columns_[at].packed.overlapping(packed))) {
        visit(indices_[at].of[bit / 8]);
      }
      at = columns_[at].overflow;
    } while (at != 0);
    return !columns_[first].is_crowded;
  }

  void fill_columns(std::span<const Tree::Item> items);
  void fill_column(std::int32_t u, std::int32_t v, std::span<const Tree::Item> items);

  bool is_z_up_ = false;
  int shift_ = 0;  ///< Converts from cells to tiles.
  TileRange grid_ = kNoTiles;
  std::int32_t max_tiles_ = INT32_MIN;  ///< A search may be at most this many tiles wide.
  std::vector<std::int32_t> tops_;      ///< The highest cell of any item in each column.
  std::vector<Column> columns_;         ///< One for each tile, and then the overflow columns.
  std::vector<Indices> indices_;        ///< The indices of each column's items.
  Tree wide_;
};

}  // namespace projsim
