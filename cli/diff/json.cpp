#include "cli/diff/json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "cli/diff/shots.h"
#include "cli/markup.h"
#include "io/file/text.h"
#include "io/log/decimal.h"
#include "io/log/text_values.h"

namespace projsim {
namespace {

/// From a name or id as the log spells it.
std::string json_name(std::string_view spelled) { return json_string(unquoted(spelled)); }

std::string json_value(std::string_view spelled) {
  if (spelled.empty()) {
    return "null";
  }
  if (const auto number = parse_decimal(spelled)) {
    return to_string(*number);
  }
  if (const auto v = parse_vector(spelled)) {
    return json_array({to_string(v->x), to_string(v->y), to_string(v->z)});
  }
  return spelled.starts_with('{') ? json_string(spelled) : json_name(spelled);
}

template <class T>
std::string or_null(const std::optional<T>& value, const auto& to_json) {
  return value ? to_json(*value) : "null";
}

std::string array_of(const auto& items, const auto& to_json) {
  std::vector<std::string> members;
  members.reserve(items.size());
  for (const auto& item : items) {
    members.push_back(to_json(item));
  }
  return json_array(members);
}

std::string json_number(Fixed number) { return to_string(number); }
std::string json_tick(Tick tick) { return std::to_string(tick.count); }

std::string json_change(const EventChange& change) {
  const LoggedEvent& event = change.earlier();
  const FieldChange& field = change.fields.front();
  const auto value = [&](const std::string& spelled) {
    return field.name == "tick" ? spelled : json_value(spelled);
  };
  return json_object(
      {{"tick", json_tick(event.tick)},
       {"time", json_number(event.time)},
       {"projectile", event.projectile.empty() ? "null" : json_name(event.projectile)},
       {"event", json_string(event.name)},
       {"field", json_string(field.name)},
       {"old", value(field.before)},
       {"new", value(field.after)}});
}

std::string json_drift(const Drift& drift) {
  return json_object({{"size", json_number(drift.size)},
                      {"tick", json_tick(drift.event->tick)},
                      {"projectile", json_name(subject_of(*drift.event))},
                      {"event", json_string(drift.event->name)},
                      {"field", json_string(drift.change.name)}});
}

std::string json_state(const StateChange& state) {
  return json_object({{"first_tick", json_tick(state.first)},
                      {"last_tick", json_tick(state.last)},
                      {"subsystems", array_of(state.subsystems, json_string)}});
}

std::string json_hit(const LoggedEvent* hit) {
  return json_object({{"tick", json_tick(hit->tick)},
                      {"projectile", json_name(subject_of(*hit))},
                      {"target", json_name(hit->field("target"))}});
}

std::string json_totals(const Totals& totals) {
  return json_object(
      {{"shots", std::to_string(totals.shots)},
       {"impacts", std::to_string(totals.impacts)},
       {"hits", std::to_string(totals.hits)},
       {"kills", std::to_string(totals.kills)},
       {"damage", json_number(totals.damage)},
       {"killed_tick", or_null(totals.killed, [](Moment when) { return json_tick(when.tick); })},
       {"time_to_kill", or_null(totals.time_to_kill(), json_number)}});
}

std::string json_totals_change(const TotalsChange& change) {
  return json_object({{"name", change.name == Tally::kOthers ? "null" : json_name(change.name)},
                      {"old", json_totals(change.before)},
                      {"new", json_totals(change.after)}});
}

std::string json_input(const InputChange& change) {
  constexpr std::array kNames{"changed", "added", "removed"};
  std::string_view name = change.input;
  const std::string_view kind = take_token(name);
  return json_object({{"kind", json_string(kind)},
                      {"name", name.empty() ? "null" : json_name(name)},
                      {"change", json_string(kNames.at(static_cast<std::size_t>(change.kind)))}});
}

}  // namespace

std::string to_json(const Difference& difference) {
  return json_object(
      {{"passed", difference.passes() ? "true" : "false"},
       {"kind", json_string(to_string(difference.kind))},
       {"first", or_null(difference.first, json_change)},
       {"first_outcome", or_null(difference.first_outcome, json_change)},
       {"largest_drift", or_null(difference.largest_drift, json_drift)},
       {"state", or_null(difference.state, json_state)},
       {"shots", json_object({{"changed", std::to_string(difference.shots_changed)},
                              {"added", std::to_string(difference.shots_added)},
                              {"removed", std::to_string(difference.shots_removed)},
                              {"drifted", std::to_string(difference.shots_drifted)}})},
       {"hits_gained", array_of(difference.hits_gained, json_hit)},
       {"hits_lost", array_of(difference.hits_lost, json_hit)},
       {"targets", array_of(difference.targets, json_totals_change)},
       {"launchers", array_of(difference.launchers, json_totals_change)},
       {"inputs", or_null(difference.inputs,
                          [](const auto& inputs) { return array_of(inputs, json_input); })},
       {"revisions", json_array({std::to_string(difference.revision_before),
                                 std::to_string(difference.revision_after)})}});
}

std::string json_object(const std::vector<std::pair<std::string_view, std::string>>& members) {
  std::string text = "{";
  for (const auto& [name, value] : members) {
    text += fmt::format("{}\"{}\":{}", text.size() > 1 ? "," : "", name, value);
  }
  return text + '}';
}

std::string json_array(const std::vector<std::string>& items) {
  return fmt::format("[{}]", fmt::join(items, ","));
}

std::string json_string(std::string_view text) { return quote(valid_utf8(std::string(text))); }

}  // namespace projsim
