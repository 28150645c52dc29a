#include "sim/collision/column_grid.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <optional>
#include <utility>

namespace projsim {

/// What stands on each plot. The bits of one shape are merged there, and cut to its edges.
class ColumnGrid::Plots {
 public:
  Plots(const ColumnGrid& column_grid, const std::vector<Tree::Item>& items, const auto& is_wide)
      : column_grid_(column_grid), ends_(static_cast<std::size_t>(column_grid.grid_.size())) {
    const auto place_all = [&](const auto& place) {
      std::vector<std::uint32_t> last(ends_.size(), UINT32_MAX);
      for (const Tree::Item& item : items) {
        const auto on_plot = [&](std::int32_t u, std::int32_t v) {
          const std::size_t at = column_grid.place_of(u, v);
          place(ends_[at], item, std::exchange(last[at], item.index) != item.index, u, v);
        };
        if (!is_wide(item)) {
          for_each_column(column_grid.patch_of(item.bounds), on_plot, 1);
        }
      }
    };
    place_all([](std::size_t& count, const Tree::Item& /*item*/, bool is_new, auto... /*plot*/) {
      count += is_new ? 1U : 0U;
    });
    items_.resize(std::accumulate(ends_.begin(), ends_.end(), std::size_t{0}));
    std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), std::size_t{0});
    place_all([&](std::size_t& end, const Tree::Item& item, bool is_new, auto... plot) {
      if (is_new) {
        items_[end++] = item;
      } else {
        items_[end - 1].bounds.add(item.bounds);
        cut(items_[end - 1].bounds, plot...);
      }
    });
  }

  /// Adds those that `column` lacks.
  void gather(std::int32_t u, std::int32_t v, std::vector<Tree::Item>& column) const {
    const std::size_t at = column_grid_.place_of(u, v);
    for (std::size_t i = at == 0 ? 0 : ends_[at - 1]; i < ends_[at]; ++i) {
      if (column.size() <= kMostItems &&
          std::find(column.begin(), column.end(), items_[i]) == column.end()) {
        column.push_back(items_[i]);
      }
    }
  }

 private:
  void cut(CoarseBounds& bounds, std::int32_t u, std::int32_t v) const {
    for (const auto& [axis, plot] : {std::pair(Axis::kX, u), std::pair(Axis::kZ, v)}) {
      const std::int64_t edge = std::int64_t{plot} << column_grid_.shift_;
      const std::int64_t far_edge = edge + (std::int64_t{1} << column_grid_.shift_) - 1;
      bounds.low[axis] = static_cast<std::int32_t>(std::max<std::int64_t>(bounds.low[axis], edge));
      bounds.high[axis] =
          static_cast<std::int32_t>(std::min<std::int64_t>(bounds.high[axis], far_edge));
    }
  }

  const ColumnGrid& column_grid_;
  std::vector<std::size_t> ends_;  ///< Of each plot's items.
  std::vector<Tree::Item> items_;
};

void ColumnGrid::assign(std::vector<Tree::Item> items, Axis up, Fixed least_width) {
  constexpr std::size_t kFewestItems = 16;
  constexpr std::size_t kSamples = 1024;
  constexpr std::int64_t kLargestGrid = 1 << 18;
  is_z_up_ = up == Axis::kZ;
  grid_ = kNowhere;
  shift_ = 0;
  most_plots_ = INT32_MIN;
  if (items.size() < kFewestItems) {
    return;
  }
  most_plots_ = 6;
  for (Tree::Item& item : items) {
    item.bounds = upright(item.bounds);
  }
  const auto width_of = [&](const Tree::Item& item) {
    return std::max(item.bounds.extent(Axis::kX), item.bounds.extent(Axis::kZ));
  };
  std::vector<std::int32_t> widths;
  for (std::size_t i = 0; i < items.size(); i += items.size() / kSamples + 1) {
    widths.push_back(width_of(items[i]));
  }
  std::sort(widths.begin(), widths.end());
  const std::int32_t usual = std::clamp(std::max(widths[widths.size() / 2], to_cell(least_width)),
                                        1 << kStepBits, 1 << 29);
  const auto is_wide = [&](const Tree::Item& item) { return width_of(item) / 4 > usual; };

  std::optional<CoarseBounds> all;
  std::vector<Tree::Item> wide;
  for (const Tree::Item& item : items) {
    if (is_wide(item)) {
      wide.push_back({upright(item.bounds), item.index});
    } else {
      (all ? *all : all.emplace(item.bounds)).add(item.bounds);
    }
  }
  wide_.assign(std::move(wide));
  const std::int64_t most = std::min<std::int64_t>(4 * std::ssize(items), kLargestGrid);
  shift_ = static_cast<int>(std::bit_width(static_cast<std::uint32_t>(usual - 1)));
  for (;; ++shift_) {
    grid_ = {all->low.x >> shift_, all->high.x >> shift_, all->low.z >> shift_,
             all->high.z >> shift_};
    if (grid_.size() <= most) {
      break;
    }
  }

  const Plots plots(*this, items, is_wide);
  tops_.assign(static_cast<std::size_t>(grid_.size()), INT32_MIN);
  columns_.clear();
  columns_.resize(tops_.size());
  indices_.resize(tops_.size());
  std::vector<Tree::Item> column;
  const auto raise = [&](std::int32_t u, std::int32_t v) {
    column.clear();
    for_each_column(
        {u, std::min(u + 1, grid_.high_u), v, std::min(v + 1, grid_.high_v)},
        [&](auto... plot) { plots.gather(plot..., column); }, 1);
    raise_column(u, v, column);
  };
  for_each_column(grid_, raise, 1);
}

void ColumnGrid::raise_column(std::int32_t u, std::int32_t v, std::span<const Tree::Item> items) {
  std::size_t place = place_of(u, v);
  if (items.size() > kMostItems) {
    tops_[place] = INT32_MAX;
    columns_[place].is_crowded = true;
    return;
  }
  if (items.empty()) {
    return;
  }
  CoarseBounds all = items.front().bounds;
  for (const Tree::Item& item : items) {
    all.add(item.bounds);
  }
  tops_[place] = all.high.y;
  // With a step to spare at each end, for what is below them all or above.
  Column scale;
  while (all.extent(Axis::kY) >> scale.shift > PackedBounds::kLastStep - 2) {
    ++scale.shift;
  }
  scale.base = all.low.y - (1 << scale.shift);
  columns_[place] = scale;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0 && i % PackedBounds::kSize == 0) {
      place = columns_[place].more = static_cast<std::uint32_t>(columns_.size());
      columns_.emplace_back();
      indices_.emplace_back();
    }
    columns_[place].packed.put(i % PackedBounds::kSize, within(scale, u, v, items[i].bounds));
    indices_[place].of[i % PackedBounds::kSize] = items[i].index;
  }
}

}  // namespace projsim
