// Follows one expectation through one run.
#pragma once

#include <fmt/format.h>
#include <projsim/math/vector.h>

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>

#include "cli/expected_events.h"
#include "cli/lines.h"
#include "io/file/text.h"

namespace projsim {

/// Returns how far `value` is outside `condition`, which is zero for a match. Returns nothing for a
/// mismatch that has no size, such as a wrong name or a missing field.
inline std::optional<Quantity> excess_of(const EventValue& value, const Condition& condition) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    const auto* wanted = std::get_if<std::string>(&condition.wanted);
    return wanted != nullptr && *wanted == *text ? std::optional(Quantity()) : std::nullopt;
  }
  if (const auto* number = std::get_if<Quantity>(&value)) {
    return std::get<QuantityRange>(condition.wanted).excess(*number);
  }
  if (const auto* v = std::get_if<Vec3>(&value)) {
    const auto& [centre, radius] = std::get<Neighbourhood>(condition.wanted);
    return Quantity(exact(std::max(length(*v - centre) - radius, Fixed{})));
  }
  return std::nullopt;
}

/// Returns a phrase such as "hit events with tick 3", in which `ending` is "s".
inline std::string phrase_for(const Pattern& pattern, std::string_view ending = "") {
  std::string kind;
  std::string conditions;
  for (const Condition& condition : pattern) {
    if (condition.field == "event") {
      kind = std::get<std::string>(condition.wanted) + ' ';
    } else {
      conditions += (conditions.empty() ? " with " : ", ") + condition.words;
    }
  }
  return fmt::format("{}{}{}{}", kind, is_about_state(pattern) ? "tick" : "event", ending,
                     conditions);
}

inline std::string phrase_for(const Expectation& expectation) {
  const bool is_one = expectation.count &&
                      (expectation.count->words == "1" || expectation.count->words.ends_with(" 1"));
  return phrase_for(expectation.pattern, is_one ? "" : "s") +
         (expectation.after ? ", after the first " + phrase_for(*expectation.after) : "") +
         (expectation.before ? ", before the first " + phrase_for(*expectation.before) : "");
}

inline bool is_outside(const std::optional<QuantityRange>& range, const Quantity& value) {
  return range && !range->excess(value).zero();
}

/// Accumulates what one expectation needs to know about the run.
struct ExpectationTracker {
  /// How far an event is from a pattern: a penalty for the conditions that it fails, which is 0 for
  /// a match, and then the sum of the amounts by which its numbers are off.
  struct Mismatch {
    int penalty = 0;
    Quantity distance{};

    bool operator<(const Mismatch& other) const {
      return penalty != other.penalty ? penalty < other.penalty : distance < other.distance;
    }
  };

  static Mismatch mismatch_of(const auto& event, const Pattern& pattern) {
    Mismatch mismatch;
    for (const Condition& condition : pattern) {
      const std::optional<Quantity> excess = excess_of(event.value_for(condition), condition);
      if (!excess) {
        // A wrong number costs 2, and a wrong name 3. A `fire` event costs 4, because it is the
        // least useful event to show in place of a missing contact.
        const bool is_launch = (condition.field == "event" || condition.field == "target") &&
                               event.name() == events::Fire::kName;
        mismatch.penalty += is_launch ? 4 : 3;
      } else if (!excess->zero()) {
        mismatch.penalty += 2;
        mismatch.distance = narrow<Quantity::kBits>(mismatch.distance + *excess);
      }
    }
    return mismatch;
  }

  /// Remembers the event that came nearest to matching a pattern.
  struct NearestEvent {
    std::optional<Mismatch> mismatch;
    std::string line;

    void consider(const auto& event, const Mismatch& by, std::string_view note = {}) {
      if (!mismatch || by < *mismatch) {
        mismatch = by;
        line = fmt::format("nearest{}: {}", note, event.line());
      }
    }

    bool is_match() const { return mismatch && mismatch->penalty == 0; }

    /// Considers each event until one matches, as an expectation's `after` and `before` need.
    void wait_for(const std::optional<Pattern>& pattern, const auto& event) {
      if (pattern && !is_match() && event.is_subject_of(*pattern)) {
        consider(event, mismatch_of(event, *pattern));
      }
    }
  };

  struct Unmet {
    std::string message;
    std::string hint;
  };

  const Expectation* expectation = nullptr;
  NearestEvent after{};
  NearestEvent before{};
  NearestEvent nearest{};
  std::int64_t count = 0;
  Quantity damage{};
  std::optional<Fixed> first_hit{};
  std::optional<Fixed> time_to_kill{};
  std::string last_match{};

  /// Whether an event of the expected name has happened, and which conditions' fields one has had.
  bool has_seen_event = false;
  std::set<const Condition*> fields_seen{};

  /// Takes a `SimulatedEvent` or a `TracedEvent`.
  void observe(const auto& event) {
    const bool too_early = expectation->after && !after.is_match();
    after.wait_for(expectation->after, event);
    before.wait_for(expectation->before, event);
    if (expectation->time_to_kill && !first_hit && event.does_harm() &&
        event.target() == expectation->target) {
      first_hit = event.time();
    }
    if (!event.is_subject_of(expectation->pattern)) {
      return;
    }

    const Mismatch mismatch = mismatch_of(event, expectation->pattern);
    if (mismatch.penalty > 0 || too_early || before.is_match()) {
      if (mismatch.penalty == 0 && too_early) {
        nearest.mismatch.reset();  // The latest of the early matches is the nearest.
      }
      nearest.consider(event, mismatch,
                       mismatch.penalty > 0 ? ""
                       : too_early          ? ", but too early"
                                            : ", but too late");
      return;
    }
    ++count;
    last_match = event.line();
    if (const EventValue dealt = event.value_for({"damage", QuantityRange(), ""});
        event.does_harm() && std::holds_alternative<Quantity>(dealt)) {
      damage = narrow<Quantity::kBits>(damage + std::get<Quantity>(dealt));
    }
    if (event.name() == events::Kill::kName && first_hit) {
      time_to_kill = event.time() - *first_hit;
    }
  }

  /// A game's fields are known only once it has run, so a misspelt one is looked for then.
  void note_fields(const TracedEvent& event) {
    const Pattern& pattern = expectation->pattern;
    const auto names_another = [&](const Condition& condition) {
      const auto* name = std::get_if<std::string>(&condition.wanted);
      return name != nullptr &&
             (condition.field == "event" ? *name != event.name()
                                         : event.name().empty() && condition.field == "entity" &&
                                               *name != event.row.entity);
    };
    if (fields_seen.size() == pattern.size() || !event.is_subject_of(pattern) ||
        std::any_of(pattern.begin(), pattern.end(), names_another)) {
      return;
    }
    has_seen_event = true;
    for (const Condition& condition : pattern) {
      if (event.value_for(condition).index() != 0) {
        fields_seen.insert(&condition);
      }
    }
  }

  /// Returns nothing if the expectation holds.
  std::optional<Unmet> failure() const {
    const Expectation& wanted = *expectation;
    if (is_about_state(wanted.pattern) && wanted.pattern.size() > 1 && !has_seen_event) {
      return Unmet{fmt::format("expected {}, but no entity has that name", phrase_for(wanted)),
                   nearest.line};
    }
    for (const Condition& condition : wanted.pattern) {
      if (has_seen_event && !fields_seen.contains(&condition)) {
        return Unmet{fmt::format("expected {}, but none has a field {} of that kind",
                                 phrase_for(wanted), quote(condition.field)),
                     nearest.line};
      }
    }
    for (const auto& [pattern, boundary] :
         {std::tie(wanted.after, after), std::tie(wanted.before, before)}) {
      if (pattern && !boundary.is_match()) {
        return Unmet{fmt::format("expected {}, but there is no {}", phrase_for(wanted),
                                 phrase_for(*pattern)),
                     boundary.line};
      }
    }
    return failure_of_ranges();
  }

  /// Checks the count, the damage and the time to kill.
  std::optional<Unmet> failure_of_ranges() const {
    const Expectation& wanted = *expectation;
    const std::string last = count > 0 ? "the last: " + last_match : nearest.line;
    const Quantity found = shift_up<Fixed::kFractionBits>(Int<63>(count));
    if (wanted.count && is_outside(wanted.count, found)) {
      const bool too_few = wanted.count->low && found < *wanted.count->low;
      return Unmet{fmt::format("expected {} {}, but found {}", wanted.count->words,
                               phrase_for(wanted), count),
                   too_few && nearest.mismatch ? nearest.line : last};
    }
    if (wanted.total_damage && is_outside(wanted.total_damage, damage)) {
      const Fixed total{bit_width(damage) < kWordBits ? to_int64(damage) : INT64_MAX};
      return Unmet{fmt::format("expected damage of {} in all from the {}, but it is {}",
                               wanted.total_damage->words, phrase_for(wanted), rounded(total, 6)),
                   last};
    }
    if (wanted.time_to_kill &&
        (!time_to_kill || is_outside(wanted.time_to_kill, exact(*time_to_kill)))) {
      return Unmet{fmt::format("expected a time to kill {} of {} s, but {}",
                               printable(wanted.target), wanted.time_to_kill->words,
                               time_to_kill ? "it is " + rounded(*time_to_kill, 6) + " s"
                                            : "no such kill happens"),
                   last};
    }
    return std::nullopt;
  }
};

}  // namespace projsim
