#pragma once

#include <array>
#include <string>
#include <variant>
#include <vector>

#include "io/log/snapshot.h"

namespace projsim {

/// The first is for a side that lacks the field.
using Scalar = std::variant<std::monostate, std::string, Fixed>;

struct FieldDifference {
  std::string field;  ///< "velocity.y".
  std::array<Scalar, 2> values;
};

struct EntityDifference {
  std::string subsystem;
  std::string name;
  std::string event;  ///< Its kind, if it is an event that both sides have.
  std::vector<FieldDifference> fields;
};

/// Events first, and each kind in the order of `a`. State counts only if both have it.
std::vector<EntityDifference> compare_snapshots(const Snapshot& a, const Snapshot& b);

}  // namespace projsim
