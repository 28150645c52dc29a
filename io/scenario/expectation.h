// An expectation of a scenario: which events it picks out, and what must be true of them.
#pragma once

#include <projsim/numbers.h>

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "io/log/event_fields.h"

namespace projsim {

/// Both ends are allowed.
struct QuantityRange {
  std::optional<Quantity> low;
  std::optional<Quantity> high;
  std::string words;  ///< Such as "at least 3".

  /// How far `value` is outside the range, or zero if it is inside.
  Quantity excess(const Quantity& value) const {
    if (low && value < *low) {
      return narrow<Quantity::kBits>(*low - value);
    }
    return high && value > *high ? narrow<Quantity::kBits>(value - *high) : Quantity();
  }
};

struct Neighbourhood {
  Vec3 centre;
  Fixed radius;
};

struct Condition {
  std::string field;
  std::variant<std::string, QuantityRange, Neighbourhood> wanted;
  std::string words;  ///< Such as "damage at least 3".
};

/// Picks out the events that meet every condition.
using Pattern = std::vector<Condition>;

struct Expectation {
  std::string description;
  Pattern pattern;
  std::optional<Pattern> after;
  std::optional<Pattern> before;
  std::optional<QuantityRange> count;
  std::optional<QuantityRange> total_damage;
  std::optional<QuantityRange> time_to_kill;
  std::string target;
  std::uint32_t seeds = 0;  ///< The number of runs that it spans, or 0 if it is about one run.
  std::optional<double> percentile;
  std::optional<QuantityRange> share_of_runs;
};

}  // namespace projsim
