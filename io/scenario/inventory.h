// For coverage reports: what a scenario defines, and which events show that a run exercises each.
#pragma once

#include <projsim/simulation.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/file/problem.h"

namespace projsim {

struct Inventory {
  struct Item {
    enum class Kind : std::uint8_t { kDefinition, kAction, kProcessor };

    Kind kind = Kind::kDefinition;
    /// Identifies the item in every scenario that imports its file, or a copy of that file.
    std::string key;
    Problem place;  ///< Where the item is written. The `message` holds the item's name.
    /// The index in `items` of an action's launcher, or of a processor's action.
    std::optional<std::size_t> holder{};
  };

  /// Indices into `items`.
  using Exercised = std::vector<std::size_t>;
  using ByName = std::map<std::string, Exercised, std::less<>>;

  std::vector<Item> items;
  ByName by_projectile;  ///< What firing the named projectile exercises.
  ByName by_launcher;    ///< What a shot from the named launcher exercises.
  ByName by_target;      ///< What any event with the named target exercises.
  std::map<ActionPart, Exercised> by_part;
};

}  // namespace projsim
