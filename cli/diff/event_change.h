#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/log/log.h"

namespace projsim {

struct FieldChange {
  std::string name;
  /// As the log spells them. Empty where the event lacks the field.
  std::string before;
  std::string after;
  /// How far a number, or a vector's farthest part, moved.
  std::optional<Fixed> size;
};

/// How one event of a shot differs between two logs.
struct EventChange {
  /// In rising order of weight.
  enum class Kind : std::uint8_t {
    kNone,
    kDrift,    ///< The same thing happens in the same tick, with other numbers.
    kHealth,   ///< As drift, but the target is left with other health, which other shots may cause.
    kOutcome,  ///< Something else happens, or in another tick, or for other damage.
  };

  Kind kind = Kind::kNone;
  /// One is null if the event is in only one log.
  const LoggedEvent* before = nullptr;
  const LoggedEvent* after = nullptr;
  std::vector<FieldChange> fields{};

  /// Whichever happens first.
  const LoggedEvent& earlier() const;
};

/// Numbers within `tolerance` of each other can be no more than drift.
EventChange compare_events(const LoggedEvent* before, const LoggedEvent* after, Fixed tolerance);

}  // namespace projsim
