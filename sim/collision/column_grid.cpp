#include "sim/collision/column_grid.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <utility>

namespace projsim {

/// Lists the items on each tile, while the grid is built. Pieces of one shape on a tile are merged,
/// and clipped to the tile's edges.
class ColumnGrid::TileItems {
 public:
  TileItems(const ColumnGrid& owner, const std::vector<Tree::Item>& items, const auto& is_wide)
      : owner_(owner), ends_(static_cast<std::size_t>(owner.grid_.size())) {
    const auto place_all = [&](const auto& place) {
      std::vector<std::uint32_t> last(ends_.size(), UINT32_MAX);
      for (const Tree::Item& item : items) {
        const auto on_tile = [&](std::int32_t u, std::int32_t v) {
          const std::size_t at = owner.column_index(u, v);
          place(ends_[at], item, std::exchange(last[at], item.index) != item.index, u, v);
        };
        if (!is_wide(item)) {
          for_each_column(owner.tiles_under(item.bounds), on_tile, 1);
        }
      }
    };
    place_all([](std::size_t& count, const Tree::Item& /*item*/, bool is_new, auto... /*tile*/) {
      count += is_new ? 1U : 0U;
    });
    items_.resize(std::accumulate(ends_.begin(), ends_.end(), std::size_t{0}));
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), std::size_t{0});
    place_all([&](std::size_t& end, const Tree::Item& item, bool is_new, auto... tile) {
      if (is_new) {
        items_[end++] = item;
      } else {
        items_[end - 1].bounds.add(item.bounds);
        clip(items_[end - 1].bounds, tile...);
      }
    });
  }

  /// Adds the tile's items to `column`, unless it has them already.
  void gather(std::int32_t u, std::int32_t v, std::vector<Tree::Item>& column) const {
    const std::size_t at = owner_.column_index(u, v);
    for (std::size_t i = at == 0 ? 0 : ends_[at - 1]; i < ends_[at]; ++i) {
      if (column.size() <= kMaxItems &&
          std::find(column.begin(), column.end(), items_[i]) == column.end()) {
        column.push_back(items_[i]);
      }
    }
  }

 private:
  void clip(CoarseBounds& bounds, std::int32_t u, std::int32_t v) const {
    for (const auto& [axis, tile] : {std::pair(Axis::kX, u), std::pair(Axis::kZ, v)}) {
      const std::int64_t edge = std::int64_t{tile} << owner_.shift_;
      const std::int64_t far_edge = edge + (std::int64_t{1} << owner_.shift_) - 1;
      bounds.low[axis] = static_cast<std::int32_t>(std::max<std::int64_t>(bounds.low[axis], edge));
      bounds.high[axis] =
          static_cast<std::int32_t>(std::min<std::int64_t>(bounds.high[axis], far_edge));
    }
  }

  const ColumnGrid& owner_;
  std::vector<std::size_t> ends_;  ///< Where each tile's items end in `items_`.
  std::vector<Tree::Item> items_;
};

void ColumnGrid::assign(std::vector<Tree::Item> items, Axis up, Fixed min_width) {
  constexpr std::size_t kMinItems = 16;
  constexpr std::size_t kSamples = 1024;
  constexpr std::int64_t kLargestGrid = 1 << 18;
  is_z_up_ = up == Axis::kZ;
  grid_ = kNoTiles;
  shift_ = 0;
  max_tiles_ = INT32_MIN;
  if (items.size() < kMinItems) {
    return;
  }
  max_tiles_ = 6;
  for (Tree::Item& item : items) {
    item.bounds = y_up(item.bounds);
  }
  const auto width_of = [&](const Tree::Item& item) {
    return std::max(item.bounds.extent(Axis::kX), item.bounds.extent(Axis::kZ));
  };
  std::vector<std::int32_t> widths;
  for (std::size_t i = 0; i < items.size(); i += items.size() / kSamples + 1) {
    widths.push_back(width_of(items[i]));
  }
  std::sort(widths.begin(), widths.end());
  const std::int32_t median_width =
      std::clamp(std::max(widths[widths.size() / 2], to_cell(min_width)), 1 << kStepBits, 1 << 29);
  const auto is_wide = [&](const Tree::Item& item) { return width_of(item) / 4 > median_width; };

  std::optional<CoarseBounds> all;
  std::vector<Tree::Item> wide;
  for (const Tree::Item& item : items) {
    if (is_wide(item)) {
      wide.push_back({y_up(item.bounds), item.index});
    } else {
      (all ? *all : all.emplace(item.bounds)).add(item.bounds);
    }
  }
  wide_.assign(std::move(wide));
  const std::int64_t max_columns = std::min<std::int64_t>(4 * std::ssize(items), kLargestGrid);
  shift_ = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(median_width - 1)));
  for (;; ++shift_) {
    grid_ = {all->low.x >> shift_, all->high.x >> shift_, all->low.z >> shift_,
             all->high.z >> shift_};
    if (grid_.size() <= max_columns) {
      break;
    }
  }

  const TileItems tiles(*this, items, is_wide);
  tops_.assign(static_cast<std::size_t>(grid_.size()), INT32_MIN);
  columns_.clear();
  columns_.resize(tops_.size());
  indices_.resize(tops_.size());
  std::vector<Tree::Item> column;
  const auto fill = [&](std::int32_t u, std::int32_t v) {
    column.clear();
    for_each_column(
        {u, std::min(u + 1, grid_.high_u), v, std::min(v + 1, grid_.high_v)},
        [&](auto... tile) { tiles.gather(tile..., column); }, 1);
    fill_column(u, v, column);
  };
  for_each_column(grid_, fill, 1);
}

void ColumnGrid::fill_column(std::int32_t u, std::int32_t v, std::span<const Tree::Item> items) {
  std::size_t at = column_index(u, v);
  if (items.size() > kMaxItems) {
    tops_[at] = INT32_MAX;
    columns_[at].is_crowded = true;
    return;
  }
  if (items.empty()) {
    return;
  }
  CoarseBounds all = items.front().bounds;
  for (const Tree::Item& item : items) {
    all.add(item.bounds);
  }
  tops_[at] = all.high.y;
  // Leave a spare step at each end, for queries that are below or above all the items.
  Column scale;
  while (all.extent(Axis::kY) >> scale.shift > PackedBounds::kLastStep - 2) {
    ++scale.shift;
  }
  scale.base = all.low.y - (1 << scale.shift);
  columns_[at] = scale;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0 && i % PackedBounds::kSize == 0) {
      at = columns_[at].overflow = static_cast<std::uint32_t>(columns_.size());
      columns_.emplace_back();
      indices_.emplace_back();
    }
    columns_[at].packed.put(i % PackedBounds::kSize, to_steps(scale, u, v, items[i].bounds));
    indices_[at].of[i % PackedBounds::kSize] = items[i].index;
  }
}

}  // namespace projsim
