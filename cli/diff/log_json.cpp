// Writes the difference between two logs as JSON. Fixed-point numbers keep their exact decimals,
// which a JSON library's doubles would not.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/diff/log_report.h"
#include "cli/markup.h"
#include "io/file/text.h"
#include "io/log/values.h"

namespace projsim {
namespace {

/// Converts a name or id from the log's spelling to a JSON string, or to null if it is empty.
std::string json_name(std::string_view spelled) {
  return spelled.empty() ? "null" : json_string(unquoted(spelled));
}

std::string json_value(const RowValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    return text->starts_with('{') ? json_string(*text) : json_name(*text);
  }
  if (const auto* v = std::get_if<Vec3>(&value)) {
    return fmt::format("[{},{},{}]", to_string(v->x), to_string(v->y), to_string(v->z));
  }
  return std::holds_alternative<std::monostate>(value) ? "null" : value_text(value);
}

std::string json_or_null(const auto& optional, const auto& write) {
  return optional ? write(*optional) : "null";
}

std::string json_array(const auto& items, const auto& write) {
  std::string text = "[";
  for (const auto& item : items) {
    text += (text.size() > 1 ? "," : "") + write(item);
  }
  return text + ']';
}

std::string json_change(const EventChange& change) {
  const LoggedEvent& event = change.earlier();
  const RowDifference& row = change.fields.front();
  return fmt::format(
      R"({{"tick":{},"time":{},"projectile":{},"event":{},"field":{},"old":{},"new":{}}})",
      row.tick.count, to_string(event.time), json_name(event.projectile), json_string(event.name),
      json_string(row.field), json_value(row.values[0]), json_value(row.values[1]));
}

std::string json_drift(const Drift& drift) {
  return fmt::format(R"({{"size":{},"tick":{},"projectile":{},"event":{},"field":{}}})",
                     to_string(drift.size), drift.event->tick.count,
                     json_string(unquoted(subject_of(*drift.event))),
                     json_string(drift.event->name), json_string(drift.field));
}

std::string json_state(const StateChange& state) {
  return fmt::format(R"({{"first_tick":{},"last_tick":{},"subsystems":{}}})", state.first.count,
                     state.last.count, json_array(state.subsystems, json_string));
}

std::string json_hit(const LoggedEvent* hit) {
  return fmt::format(R"({{"tick":{},"projectile":{},"target":{}}})", hit->tick.count,
                     json_name(subject_of(*hit)), json_name(hit->field("target")));
}

std::string json_totals(const Totals& totals) {
  return fmt::format(R"({{"shots":{},"impacts":{},"hits":{},"kills":{},"damage":{},)"
                     R"("killed_tick":{},"time_to_kill":{}}})",
                     totals.shots, totals.impacts, totals.hits, totals.kills,
                     to_string(totals.damage),
                     totals.killed ? std::to_string(totals.killed->tick.count) : "null",
                     json_or_null(totals.time_to_kill(), json_value));
}

std::string json_totals_change(const TotalsChange& change) {
  return fmt::format(R"({{"name":{},"old":{},"new":{}}})",
                     change.name == Tally::kOthers ? "null" : json_string(unquoted(change.name)),
                     json_totals(change.before), json_totals(change.after));
}

std::string json_input(const RowDifference& input) {
  std::string_view name = input.entity;
  const std::string_view kind = take_token(name);
  const char* change = input.has_value(1) ? "changed" : "removed";
  return fmt::format(R"({{"kind":{},"name":{},"change":"{}"}})", json_string(kind), json_name(name),
                     input.has_value(0) ? change : "added");
}

}  // namespace

std::string to_json(const Difference& diff) {
  constexpr std::array kKinds{"none", "hidden_state", "drift", "order", "edited", "outcome"};
  return fmt::format(
      R"({{"passed":{},"kind":"{}","first":{},"first_outcome":{},"largest_drift":{},"state":{},)"
      R"("shots":{{"changed":{},"added":{},"removed":{},"drifted":{}}},)"
      R"("hits_gained":{},"hits_lost":{},"targets":{},"launchers":{},"inputs":{},)"
      R"("revisions":[{}]}})",
      diff.passes(), kKinds.at(static_cast<std::size_t>(diff.kind)),
      json_or_null(diff.first, json_change), json_or_null(diff.first_outcome, json_change),
      json_or_null(diff.largest_drift, json_drift), json_or_null(diff.state, json_state),
      diff.shots_changed, diff.shots_added, diff.shots_removed, diff.shots_drifted,
      json_array(diff.hits_gained, json_hit), json_array(diff.hits_lost, json_hit),
      json_array(diff.targets, json_totals_change), json_array(diff.launchers, json_totals_change),
      diff.inputs ? json_array(*diff.inputs, json_input) : "null", fmt::join(diff.revisions, ","));
}

std::string json_string(std::string_view text) { return quote(valid_utf8(std::string(text))); }

}  // namespace projsim
