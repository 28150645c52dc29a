#pragma once

#include <projsim/events.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace projsim {

struct Moment {
  Tick tick;
  Fixed time;

  friend bool operator==(const Moment&, const Moment&) = default;
};

/// What one launcher did, or what was done to one target.
struct Totals {
  std::int64_t shots = 0;
  std::int64_t impacts = 0;
  std::int64_t hits = 0;
  std::int64_t kills = 0;
  Fixed damage;  ///< Held at the largest `Fixed`.
  /// Only for a target.
  std::optional<Moment> first_hit;
  std::optional<Moment> killed;

  /// Adds the counts and the damage.
  void add(const Totals& other);

  /// From the first hit.
  std::optional<Fixed> time_to_kill() const;

  friend bool operator==(const Totals&, const Totals&) = default;
};

/// The outcome of a run in play. Names are spelled as in the text log.
struct Tally {
  using ByName = std::map<std::string, Totals, std::less<>>;

  /// What the totals take from an event.
  struct Entry {
    std::string_view event;
    Moment when;
    std::string_view launcher;
    std::string_view target;
    Fixed damage;
  };

  /// Stands for all those that a summary does not list. No name is spelled so.
  static constexpr std::string_view kOthers = "*";

  ByName launchers;
  ByName targets;

  /// Whether events of this name add to any total.
  static bool counts(std::string_view event);
  void add(const Entry& entry);
  void add(const Event& event);

  friend bool operator==(const Tally&, const Tally&) = default;
};

}  // namespace projsim
