#include "sim/collision/tree.h"

#include <algorithm>
#include <limits>

namespace projsim {
namespace {

using ItemSpan = std::span<Tree::Item>;

Axis longest_axis(const CoarseBounds& bounds) {
  return *std::max_element(kAxes.begin(), kAxes.end(),
                           [&](Axis a, Axis b) { return bounds.extent(a) < bounds.extent(b); });
}

/// Returns twice the centre, which is always an integer.
std::int32_t middle(const CoarseBounds& bounds, Axis axis) {
  return bounds.low[axis] + bounds.high[axis];
}

/// Reorders two or more items into two groups, and returns the size of the first.
std::size_t split(ItemSpan items) {
  // A floor among crates would enlarge every node above it, so a few large items get their own
  // group.
  const CoarseBounds all = Tree::enclose(items);
  const Axis long_axis = longest_axis(all);
  const auto is_large = [&](const Tree::Item& item) {
    return item.bounds.extent(long_axis) > all.extent(long_axis) / 2;
  };
  const auto large = static_cast<std::size_t>(std::count_if(items.begin(), items.end(), is_large));
  if (large > 0 && large <= items.size() / 4) {
    std::partition(items.begin(), items.end(), is_large);
    return large;
  }

  // Splitting at a multiple of four leaves fewer nodes partly empty.
  const std::size_t half = items.size() > 4 ? (items.size() / 2 + 3) / 4 * 4 : items.size() / 2;
  std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                   [&](const Tree::Item& a, const Tree::Item& b) {
                     return middle(a.bounds, long_axis) < middle(b.bounds, long_axis);
                   });
  return half;
}

}  // namespace

CoarseBounds Tree::enclose(std::span<const Item> items) {
  CoarseBounds bounds = items.front().bounds;
  for (const Item& item : items) {
    bounds.add(item.bounds);
  }
  return bounds;
}

void Tree::assign(std::vector<Item> items) {
  nodes_.clear();
  if (!items.empty()) {
    bounds_ = enclose(items);
    if (nodes_.capacity() == 0) {
      nodes_.reserve(items.size() / 2 + 1);
    }
    add_node(items);
  }
}

std::uint32_t Tree::add_node(std::span<Item> items) {
  struct Group {
    ItemSpan items;
    CoarseBounds bounds;
  };
  std::array<Group, kWidth> groups{Group{items, {}}};
  const std::size_t count = std::min(kWidth, items.size());
  for (std::size_t i = 1; i < count; ++i) {
    ItemSpan& largest =
        std::max_element(groups.begin(), groups.end(), [](const Group& a, const Group& b) {
          return a.items.size() < b.items.size();
        })->items;
    const std::size_t first = split(largest);
    groups[i].items = largest.subspan(first);
    largest = largest.first(first);
  }

  Node node;
  node.order = longest_axis(enclose(items));
  for (Group& group : groups) {
    // An empty lane is beyond the reach of any probe.
    constexpr std::int32_t kMax = std::numeric_limits<std::int32_t>::max();
    group.bounds = group.items.empty() ? CoarseBounds{{kMax, kMax, kMax}, {-kMax, -kMax, -kMax}}
                                       : enclose(group.items);
  }
  std::sort(groups.begin(), groups.end(), [&](const Group& a, const Group& b) {
    return middle(a.bounds, node.order) < middle(b.bounds, node.order);
  });

  const auto index = static_cast<std::uint32_t>(nodes_.size());
  nodes_.emplace_back();
  for (std::size_t lane = 0; lane < kWidth; ++lane) {
    const Group& group = groups[lane];
    for (const Axis axis : kAxes) {
      node.low[axis][lane] = group.bounds.low[axis];
      node.high[axis][lane] = group.bounds.high[axis];
    }
    if (!group.items.empty()) {
      node.child[lane] =
          group.items.size() == 1 ? group.items.front().index | kIsItem : add_node(group.items);
    }
  }
  nodes_[index] = node;
  return index;
}

}  // namespace projsim
