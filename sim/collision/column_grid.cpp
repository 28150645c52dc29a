#include "sim/collision/column_grid.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace projsim {

void ColumnGrid::assign(std::vector<Tree::Item> items, Axis up, Fixed min_width) {
  constexpr std::size_t kMinItems = 16;
  constexpr std::size_t kSamples = 1024;
  constexpr std::int64_t kLargestGrid = 1 << 18;
  is_z_up_ = up == Axis::kZ;
  grid_ = kNoTiles;
  shift_ = 0;
  max_tiles_ = INT32_MIN;
  if (items.size() < kMinItems) {
    wide_.assign({});
    return;
  }
  max_tiles_ = kWidestSearch;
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
  const std::int64_t max_columns = std::min<std::int64_t>(4 * std::ssize(items), kLargestGrid);

  std::vector<Tree::Item> wide;
  for (const Tree::Item& item : items) {
    if (is_wide(item)) {
      wide.push_back({y_up(item.bounds), item.index});
    }
  }
  wide_.assign(std::move(wide));
  std::erase_if(items, is_wide);

  const CoarseBounds all = Tree::enclose(items);
  // Tiles start at the median width, rounded up to a power of two, and double until the grid fits.
  shift_ = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(median_width - 1)));
  for (;; ++shift_) {
    grid_ = {all.low.x >> shift_, all.high.x >> shift_, all.low.z >> shift_, all.high.z >> shift_};
    if (grid_.size() <= max_columns) {
      break;
    }
  }
  fill_columns(items);
}

void ColumnGrid::fill_columns(std::span<const Tree::Item> items) {
  // Each tile has a linked list of its items, which ends at link 0. Pieces of one shape on a tile
  // are merged, and clipped to the tile's edges.
  struct Link {
    Tree::Item item;
    std::uint32_t next = 0;
  };
  std::vector<Link> links(1);
  std::vector<std::uint32_t> heads(static_cast<std::size_t>(grid_.size()));
  for (const Tree::Item& item : items) {
    const auto add_to_tile = [&](std::int32_t u, std::int32_t v) {
      std::uint32_t& head = heads[column_index(u, v)];
      if (head == 0 || links[head].item.index != item.index) {
        links.push_back({item, head});
        head = static_cast<std::uint32_t>(links.size() - 1);
        return;
      }
      CoarseBounds& merged = links[head].item.bounds;
      merged.add(item.bounds);
      for (const auto& [axis, tile] : {std::pair(Axis::kX, u), std::pair(Axis::kZ, v)}) {
        merged.low[axis] = std::max(merged.low[axis], tile << shift_);
        merged.high[axis] = std::min(merged.high[axis], ((tile + 1) << shift_) - 1);
      }
    };
    for_each_column(tiles_under(item.bounds), add_to_tile, 1);
  }

  tops_.assign(heads.size() + 1, INT32_MIN);
  columns_.clear();
  columns_.resize(heads.size());
  indices_.resize(heads.size());
  std::vector<Tree::Item> column;
  const auto gather = [&](std::int32_t u, std::int32_t v) {
    for (std::uint32_t at = heads[column_index(u, v)]; at != 0 && column.size() <= kMaxItems;
         at = links[at].next) {
      if (std::find(column.begin(), column.end(), links[at].item) == column.end()) {
        column.push_back(links[at].item);
      }
    }
  };
  const auto fill = [&](std::int32_t u, std::int32_t v) {
    column.clear();
    for_each_column({u, std::min(u + 1, grid_.high_u), v, std::min(v + 1, grid_.high_v)}, gather,
                    1);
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
  const CoarseBounds all = Tree::enclose(items);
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
