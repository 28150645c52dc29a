// What a scenario defines, and what in a run would show that each is exercised.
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
    /// The same in every scenario that imports its file, or a copy of that.
    std::string key;
    Problem place;  ///< Its message is what the item is called.
    /// The launcher of an action, or the action of a processor, by its place in `items`.
    std::optional<std::size_t> holder{};
  };

  /// Places in `items`.
  using Exercised = std::vector<std::size_t>;
  using ByName = std::map<std::string, Exercised, std::less<>>;

  std::vector<Item> items;
  ByName by_projectile;  ///< That is fired.
  ByName by_launcher;    ///< That fires.
  ByName by_target;      ///< Of any event.
  std::map<ActionPart, Exercised> by_part;
};

}  // namespace projsim
