// The broad phase: finds the items that a sweep may hit.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "sim/collision/column_grid.h"
#include "sim/collision/tree.h"

namespace projsim {

/// Holds the same items twice: in a column grid for short sweeps, and in a tree for the rest.
struct BroadPhase {
  Tree tree;
  ColumnGrid column_grid;

  /// Calls `visit(place, index)` for each item that a sweep with a bit in `chosen` may hit, perhaps
  /// more than once. `boxes` holds the bounds of the sweeps' probes.
  void search_batch(std::span<const Sweep> sweeps, std::span<const CoarseBounds> boxes, Word chosen,
                    const auto& visit) const {
    const auto search_in = [&](const Tree& searched, Word places) {
      for (const std::size_t place : SetBits(searched.may_overlap(boxes, places))) {
        searched.search(Probe(sweeps[place]), [&](std::uint32_t index) { visit(place, index); });
      }
    };
    if (!tree.is_empty()) {
      const Word incomplete = column_grid.search_batch(boxes, chosen, visit);
      search_in(tree, incomplete);
      search_in(column_grid.wide(), chosen & ~incomplete);
    }
  }

  /// Calls `visit(index)` for each item that `probe` may hit, perhaps more than once.
  PROJSIM_INLINE void search(const Probe& probe, const auto& visit) const {
    if (tree.may_overlap(probe.bounds()) && !column_grid.search(probe, visit)) {
      tree.search(probe, visit);
    }
  }

  /// Like `search`, but does not repeat any of the first few items that it visits.
  void search_deduplicated(const Probe& probe, const auto& visit) const {
    std::array<std::uint32_t, 8> seen{};
    std::size_t count = 0;
    search(probe, [&](std::uint32_t index) {
      if (std::find(seen.data(), seen.data() + count, index) != seen.data() + count) {
        return;
      }
      if (count < seen.size()) {
        seen[count++] = index;
      }
      visit(index);
    });
  }
};

}  // namespace projsim
