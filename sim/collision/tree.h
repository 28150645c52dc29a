// A bounding volume hierarchy, for finding what a sweep may hit.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "sim/base/prefetch.h"
#include "sim/base/scratch.h"
#include "sim/base/set_bits.h"
#include "sim/collision/coarse_bounds.h"

namespace projsim {

/// A tree with four children to a node. It only finds candidates for the exact tests, so no result
/// depends on how it is built.
class Tree {
 public:
  struct Item {
    CoarseBounds bounds;
    std::uint32_t index = 0;

    friend bool operator==(const Item&, const Item&) = default;
  };

  Tree() = default;
  explicit Tree(std::vector<Item> items) { assign(std::move(items)); }

  /// Returns the bounds of one or more items.
  static CoarseBounds enclose(std::span<const Item> items);

  /// Rebuilds the tree in its old memory, because freeing aligned blocks fragments the heap.
  void assign(std::vector<Item> items);

  /// Whether `box` overlaps the bounds of the whole tree. Most sweeps in open air do not.
  bool may_overlap(const CoarseBounds& box) const {
    return !nodes_.empty() && bounds_.overlaps(box);
  }

  /// Returns the bits, among `chosen`, of the boxes for which `may_overlap` holds.
  Word may_overlap(std::span<const CoarseBounds> boxes, Word chosen) const {
    Word found = 0;
    for (const std::size_t place : SetBits(is_empty() ? 0 : chosen)) {
      found |= Word{bounds_.overlaps(boxes[place])} << place;
    }
    return found;
  }

  bool is_empty() const { return nodes_.empty(); }

  /// Returns a coordinate that is above every item, with a margin for the rounding of a probe.
  Fixed top(Axis axis) const {
    return nodes_.empty() ? Bounds::everywhere().low.x : from_cell(bounds_.high[axis] + 4);
  }

  /// Calls `visit(index)` for each item that `probe` may hit, roughly nearest first. The visitor
  /// may shorten the probe.
  void search(const Probe& probe, const auto& visit) const {
    if (may_overlap(probe.bounds())) {
      descend(nodes_.front(), probe, visit);
    }
  }

  /// Calls `visit(index)` for each item that may be within `reach` of `point`, roughly nearest
  /// first. The visitor may shorten `reach`.
  void search_nearest(const Vec3& point, const Fixed& reach, const auto& visit) const {
    if (!nodes_.empty()) {
      descend_nearest(nodes_.front(), to_cell(point), reach, visit);
    }
  }

  /// Runs many searches, each of which has a `probe` and a `tree()`, and calls `visit(search,
  /// index)` for each item found. The searches descend a level at a time, so their cache misses
  /// overlap.
  template <class Search>
  static void search_together(std::span<Search> searches, const auto& visit) {
    Scratch<std::pair<Search*, const Node*>> queue;
    for (Search& one : searches) {
      if (one.tree().may_overlap(one.probe.bounds())) {
        queue.emplace_back(&one, one.tree().nodes_.data());
      }
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
      Search* one = queue[next].first;
      search(*queue[next].second, one->probe, [&](std::uint32_t child) {
        if ((child & kIsItem) != 0) {
          visit(*one, child & ~kIsItem);
        } else {
          prefetch(*queue.emplace_back(one, &one->tree().nodes_[child]).second);
        }
      });
    }
  }

 private:
  static constexpr std::size_t kWidth = 4;
  static constexpr std::uint32_t kIsItem = 1U << 31;

  using Lanes = std::array<std::int32_t, kWidth>;

  /// The children's bounds are stored side by side, so that one vector instruction tests all four.
  struct alignas(64) Node {
    Vector<Lanes> low;
    Vector<Lanes> high;
    std::array<std::uint32_t, kWidth> child{};  ///< A node's index, or an item's with `kIsItem`.
    Axis order = Axis::kX;                      ///< The children are sorted along this axis.

    CoarseBounds bounds(std::size_t lane) const {
      return {{low.x[lane], low.y[lane], low.z[lane]}, {high.x[lane], high.y[lane], high.z[lane]}};
    }

    /// Returns -1 in each lane that does not overlap `box`, and 0 in the others.
    Lanes apart_from(const CoarseBounds& box) const {
      Lanes result{};
      for (std::size_t i = 0; i < kWidth; ++i) {
        result[i] =
            -(static_cast<int>(low.x[i] > box.high.x) | static_cast<int>(high.x[i] < box.low.x) |
              static_cast<int>(low.y[i] > box.high.y) | static_cast<int>(high.y[i] < box.low.y) |
              static_cast<int>(low.z[i] > box.high.z) | static_cast<int>(high.z[i] < box.low.z));
      }
      return result;
    }
  };

  /// Calls `visit(child)` for each child that `probe` may hit, roughly nearest first.
  PROJSIM_INLINE static void search(const Node& node, const Probe& probe, const auto& visit) {
    const Lanes apart = node.apart_from(probe.bounds());
    // An XOR with `flip` reverses the order of the lanes for a probe that runs backward.
    const std::size_t flip = probe.runs_backward(node.order) ? kWidth - 1 : 0;
    Word pending = 0;
    for (std::size_t i = 0; i < kWidth; ++i) {
      pending |= static_cast<Word>(apart[i ^ flip] + 1) << i;
    }
    for (const std::size_t bit : SetBits(pending)) {
      const std::size_t lane = bit ^ flip;
      const CoarseBounds bounds = node.bounds(lane);
      const std::uint32_t child = node.child[lane];
      // An item's bounds are tested again, because the visitor may have shortened the probe.
      if ((child & kIsItem) != 0
              ? bounds.overlaps(probe.bounds()) && probe.line_passes(bounds)
              : !probe.is_larger_than(bounds, node.order) || probe.line_passes(bounds)) {
        visit(child);
      }
    }
  }

  void descend(const Node& node, const Probe& probe, const auto& visit) const {
    search(node, probe, [&](std::uint32_t child) {
      if ((child & kIsItem) != 0) {
        visit(child & ~kIsItem);
      } else {
        descend(nodes_[child], probe, visit);
      }
    });
  }

  void descend_nearest(const Node& node, const Cell& cell, const Fixed& reach,
                       const auto& visit) const {
    std::array<std::uint64_t, kWidth> gaps{};
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
      gaps[lane] =
          node.low.x[lane] <= node.high.x[lane] ? node.bounds(lane).squared_gap(cell) : UINT64_MAX;
    }
    for (auto* gap = std::min_element(gaps.data(), gaps.data() + kWidth);
         *gap <= squared_cells(reach); gap = std::min_element(gaps.data(), gaps.data() + kWidth)) {
      *gap = UINT64_MAX;
      if (const std::uint32_t child = node.child[static_cast<std::size_t>(gap - gaps.data())];
          (child & kIsItem) != 0) {
        visit(child & ~kIsItem);
      } else {
        descend_nearest(nodes_[child], cell, reach, visit);
      }
    }
  }

  std::uint32_t add_node(std::span<Item> items);

  std::vector<Node> nodes_;
  CoarseBounds bounds_;
};

}  // namespace projsim
