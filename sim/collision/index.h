#pragma once

#include "sim/collision/column_grid.h"
#include "sim/collision/tree.h"

namespace projsim {

/// The same items twice: in a skyline for the short probes of steps, and in a tree for the rest.
struct Index {
  Tree tree;
  ColumnGrid column_grid;

  PROJSIM_INLINE bool is_below(const CoarseBounds& room) const {
    return !tree.may_meet(room) || column_grid.is_below(room);
  }

  /// It may visit an item more than once.
  PROJSIM_INLINE void search(const Probe& probe, const auto& visit) const {
    if (tree.may_meet(probe.bounds()) && !column_grid.search(probe, visit)) {
      tree.search(probe, visit);
    }
  }

  /// The same, but it remembers the first few, and does not visit those again.
  void search_sparingly(const Probe& probe, const auto& visit) const {
    std::array<std::uint32_t, 8> seen{};
    std::size_t count = 0;
    search(probe, [&](std::uint32_t index) {
      for (std::size_t i = 0; i < count; ++i) {
        if (seen[i] == index) {
          return;
        }
      }
      if (count < seen.size()) {
        seen[count++] = index;
      }
      visit(index);
    });
  }
};

}  // namespace projsim
