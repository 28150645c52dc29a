#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/base/prefetch.h"
#include "sim/base/set_bits.h"
#include "sim/collision/packed_bounds.h"
#include "sim/collision/tree.h"

namespace projsim {

/// Items in upright columns. Most worlds are wide and low, and a step is short, so this finds what
/// is near one in a single read. Like a tree, it only chooses what to test.
///
/// The ground is a grid of plots. A column starts at each, and covers two by two of them, so a
/// probe that is no wider than a plot is all in one column.
class ColumnGrid {
 public:
  /// With only a few items it answers nothing. Those that follow each other may have one index, for
  /// the bits of one shape. A plot is at least `least_width` across. Like a tree, it keeps its
  /// memory.
  void assign(std::vector<Tree::Item> items, Axis up, Fixed least_width);

  /// A column, and some room as that sees it.
  struct Spot {
    std::int32_t u, v;
    CoarseBounds room;
  };

  /// Nothing unless all that is near `given` is in one column, as it is for most steps.
  PROJSIM_INLINE std::optional<Spot> spot_of(const CoarseBounds& given) const {
    const CoarseBounds room = upright(given);
    const std::int32_t u = room.low.x >> shift_;
    const std::int32_t v = room.low.z >> shift_;
    const bool fits = grid_.low_u <= u && u <= grid_.high_u && grid_.low_v <= v &&
                      v <= grid_.high_v && room.high.x >> shift_ <= u + 1 &&
                      room.high.z >> shift_ <= v + 1 && !wide_.may_meet(given);
    return fits ? std::optional(Spot{u, v, room}) : std::nullopt;
  }

  /// True only if the room is above everything near it. Otherwise it prefetches for a search.
  PROJSIM_INLINE bool is_below(const Spot& spot) const {
    const std::size_t place = place_of(spot.u, spot.v);
    if (tops_[place] < spot.room.low.y) {
      return true;
    }
    prefetch(columns_[place]);
    prefetch(indices_[place]);
    return false;
  }

  bool is_below(const CoarseBounds& given) const {
    const CoarseBounds room = upright(given);
    const Patch patch = patch_of(room);
    bool is_clear = answers(patch);
    if (is_clear) {
      for_each_column(patch, [&](std::int32_t u, std::int32_t v) {
        is_clear = is_below(Spot{u, v, room}) && is_clear;
      });
    }
    return is_clear && !wide_.may_meet(given);
  }

  /// False for a crowd, of which it visits none.
  PROJSIM_INLINE bool search(const Spot& spot, const auto& visit) const {
    const std::size_t first = place_of(spot.u, spot.v);
    const PackedBounds::Box box = within(columns_[first], spot.u, spot.v, spot.room);
    std::size_t place = first;
    do {
      for (const std::size_t bit : SetBits(columns_[place].packed.overlapping(box))) {
        visit(indices_[place].of[bit / 8]);
      }
      place = columns_[place].more;
    } while (place != 0);
    return !columns_[first].is_crowded;
  }

  /// As a tree's, in any order, and it may visit an item again. False if it has given up, for a
  /// probe that is too long or is in a crowd.
  PROJSIM_INLINE bool search(const Probe& probe, const auto& visit) const {
    const CoarseBounds room = upright(probe.bounds());
    const Patch patch = patch_of(room);
    if (!answers(patch)) {
      return false;
    }
    bool is_crowded = false;
    for_each_column(patch, [&](std::int32_t u, std::int32_t v) {
      is_crowded = !search(Spot{u, v, room}, visit) || is_crowded;
    });
    wide_.search(probe, visit);
    return !is_crowded;
  }

 private:
  static constexpr std::size_t kMostItems = 8 * PackedBounds::kSize;
  static constexpr int kStepBits = 6;  ///< A plot is this many of a shelf's steps across.

  struct alignas(64) Column {
    PackedBounds packed;
    std::int32_t base = 0;
    std::int32_t shift = 0;  ///< From cells to the shelf's steps, upward.
    std::uint32_t more = 0;  ///< The place of another with more of its items, or 0.
    bool is_crowded = false;
  };

  struct alignas(32) Indices {
    std::array<std::uint32_t, PackedBounds::kSize> of{};
  };

  /// Plots, with both ends included. It is empty off the grid.
  struct Patch {
    std::int32_t low_u, high_u, low_v, high_v;

    std::int64_t size() const {
      return std::int64_t{std::max(high_u - low_u + 1, 0)} * std::max(high_v - low_v + 1, 0);
    }
  };

  static constexpr Patch kNowhere{0, -1, 0, -1};

  /// With Y up, as all that follows has it. Its X is then U, and its Z is V.
  PROJSIM_INLINE CoarseBounds upright(const CoarseBounds& bounds) const {
    const auto& [low, high] = bounds;
    return is_z_up_ ? CoarseBounds{{low.x, low.z, low.y}, {high.x, high.z, high.y}} : bounds;
  }

  bool answers(const Patch& patch) const {
    return patch.high_u - patch.low_u < most_plots_ && patch.high_v - patch.low_v < most_plots_;
  }

  PROJSIM_INLINE Patch patch_of(const CoarseBounds& bounds) const {
    return {std::max(bounds.low.x >> shift_, grid_.low_u),
            std::min(bounds.high.x >> shift_, grid_.high_u),
            std::max(bounds.low.z >> shift_, grid_.low_v),
            std::min(bounds.high.z >> shift_, grid_.high_v)};
  }

  std::size_t place_of(std::int32_t u, std::int32_t v) const {
    const std::int32_t place =
        (v - grid_.low_v) * (grid_.high_u - grid_.low_u + 1) + (u - grid_.low_u);
    return static_cast<std::size_t>(place);
  }

  PROJSIM_INLINE static void for_each_column(const Patch& patch, const auto& visit,
                                             std::int32_t segment = 2) {
    for (std::int32_t v = patch.low_v; v <= patch.high_v; v += segment) {
      for (std::int32_t u = patch.low_u; u <= patch.high_u; u += segment) {
        visit(u, v);
      }
    }
  }

  PROJSIM_INLINE PackedBounds::Box within(const Column& column, std::int32_t u, std::int32_t v,
                                          const CoarseBounds& bounds) const {
    const auto steps = [&](const Cell& cell) {
      const int fine = shift_ - kStepBits;
      return Vector<Word>{
          PackedBounds::step_of((cell.x >> fine) - (std::int64_t{u} << kStepBits)),
          PackedBounds::step_of((std::int64_t{cell.y} - column.base) >> column.shift),
          PackedBounds::step_of((cell.z >> fine) - (std::int64_t{v} << kStepBits))};
    };
    return {steps(bounds.low), steps(bounds.high)};
  }

  class Plots;
  void raise_column(std::int32_t u, std::int32_t v, std::span<const Tree::Item> items);

  bool is_z_up_ = false;
  int shift_ = 0;  ///< From cells to plots.
  Patch grid_ = kNowhere;
  std::int32_t most_plots_ = INT32_MIN;  ///< Across a probe that it answers.
  std::vector<std::int32_t> tops_;
  std::vector<Column> columns_;   ///< Those of the grid, and then what would not fit in them.
  std::vector<Indices> indices_;  ///< Of each column's items.
  Tree wide_;                     ///< Those that would be in many columns, such as a floor.
};

}  // namespace projsim
