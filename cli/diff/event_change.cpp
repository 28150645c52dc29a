#include "cli/diff/event_change.h"

#include <algorithm>
#include <tuple>

#include "io/log/decimal.h"
#include "io/log/text_values.h"

namespace projsim {
namespace {

/// Held at the largest `Fixed`.
Fixed distance(Fixed a, Fixed b) {
  const auto gap = static_cast<std::uint64_t>(std::max(a, b).raw) -
                   static_cast<std::uint64_t>(std::min(a, b).raw);
  return {static_cast<std::int64_t>(std::min<std::uint64_t>(gap, INT64_MAX))};
}

std::optional<Fixed> distance(std::string_view before, std::string_view after) {
  if (const auto a = parse_decimal(before), b = parse_decimal(after); a && b) {
    return distance(*a, *b);
  }
  if (const auto a = parse_vector(before), b = parse_vector(after); a && b) {
    return std::max({distance(a->x, b->x), distance(a->y, b->y), distance(a->z, b->z)});
  }
  return std::nullopt;
}

std::string_view value_of(const std::vector<LoggedField>& fields, std::string_view name) {
  const auto found = std::find_if(fields.begin(), fields.end(),
                                  [&](const LoggedField& field) { return field.name == name; });
  return found == fields.end() ? std::string_view() : found->value;
}

void add_field_changes(const LoggedEvent& before, const LoggedEvent& after,
                       std::vector<FieldChange>& changes) {
  const std::vector<LoggedField> old_fields = before.fields();
  const std::vector<LoggedField> new_fields = after.fields();
  for (const auto& [name, value] : old_fields) {
    if (const std::string_view now = value_of(new_fields, name); now != value) {
      changes.push_back(
          {std::string(name), std::string(value), std::string(now), distance(value, now)});
    }
  }
  for (const auto& [name, value] : new_fields) {
    if (value_of(old_fields, name).empty()) {
      changes.push_back({std::string(name), "", std::string(value), std::nullopt});
    }
  }
}

EventChange::Kind weight_of(const FieldChange& change, Fixed tolerance) {
  if (!change.size) {
    return EventChange::Kind::kOutcome;
  }
  if (*change.size <= tolerance) {
    return EventChange::Kind::kDrift;
  }
  if (change.name == "health") {
    return EventChange::Kind::kHealth;
  }
  return change.name == "damage" ? EventChange::Kind::kOutcome : EventChange::Kind::kDrift;
}

}  // namespace

const LoggedEvent& EventChange::earlier() const {
  if (before == nullptr || after == nullptr) {
    return before != nullptr ? *before : *after;
  }
  return std::tie(after->tick, after->time) < std::tie(before->tick, before->time) ? *after
                                                                                   : *before;
}

EventChange compare_events(const LoggedEvent* before, const LoggedEvent* after, Fixed tolerance) {
  EventChange change{EventChange::Kind::kNone, before, after};
  if (before == nullptr || after == nullptr || before->name != after->name) {
    change.kind = EventChange::Kind::kOutcome;
    change.fields.push_back({"event", std::string(before != nullptr ? before->name : ""),
                             std::string(after != nullptr ? after->name : ""), std::nullopt});
    return change;
  }

  tolerance = std::max(tolerance, limits::kSmallestSize);
  const Fixed delay = distance(before->time, after->time);
  // Rounding alone can carry a contact over the line between two ticks.
  if (before->tick != after->tick && (delay > tolerance || delay == Fixed{})) {
    change.fields.push_back({"tick", std::to_string(before->tick.count),
                             std::to_string(after->tick.count), std::nullopt});
  }
  if (before->details != after->details) {
    add_field_changes(*before, *after, change.fields);
  }
  if (delay != Fixed{}) {
    change.fields.push_back({"time", to_string(before->time), to_string(after->time), delay});
  }
  // The field that matters most goes first.
  std::stable_sort(change.fields.begin(), change.fields.end(),
                   [&](const FieldChange& a, const FieldChange& b) {
                     return weight_of(a, tolerance) > weight_of(b, tolerance);
                   });
  if (!change.fields.empty()) {
    change.kind = weight_of(change.fields.front(), tolerance);
  }
  return change;
}

}  // namespace projsim
