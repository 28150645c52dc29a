// The state of the projectile pools.
#pragma once

#include <projsim/projectile.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace projsim {

/// Each launcher has one pool for each pooled type of projectile that it fires. Slots count from 1.
struct Pools {
  /// The names of the launcher and of the projectile type.
  using Name = std::pair<std::string, std::string>;

  struct Stock {
    std::uint32_t made = 0;
    std::vector<std::uint32_t> parked{};  ///< The free slots. The last is the next to be used.
  };

  std::map<Name, Stock> all;

  bool has_free(const Name& name, const Pool& rule) const {
    const auto stock = all.find(name);
    return stock == all.end() || !stock->second.parked.empty() ||
           stock->second.made < rule.size.value_or(INT32_MAX);
  }

  /// Returns a free slot, or nothing if every slot is in use or destroyed.
  std::optional<std::uint32_t> take(const Name& name, const Pool& rule) {
    Stock& stock = all[name];
    if (stock.parked.empty()) {
      return stock.made < rule.size.value_or(INT32_MAX) ? std::optional(++stock.made)
                                                        : std::nullopt;
    }
    const std::uint32_t slot = stock.parked.back();
    stock.parked.pop_back();
    return slot;
  }
};

}  // namespace projsim
