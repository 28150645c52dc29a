// Writes the difference between two logs as JSON. Fixed-point numbers keep their exact decimals,
// which a JSON library's doubles would not.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "cli/diff/log_report.h"
#include "cli/markup.h"
#include "cli/trace/values.h"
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
      R"({{"tick":{},"time":{},"entity":{},"projectile":{},"event":{},"field":{},"old":{},"new":{}}})",
      row.tick.count, to_string(event.time), json_name(subject_of(event)),
      json_name(event.projectile), json_string(event.name), json_string(row.field),
      json_value(row.values[0]), json_value(row.values[1]));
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

std::string json_totals(const Totals& totals, const Difference& diff) {
  return fmt::format(R"({{"shots":{},"impacts":{},"hits":{},"kills":{},"damage":{},)"
                     R"("killed_tick":{},"time_to_kill":{}}})",
                     totals.shots, totals.impacts, totals.hits, totals.kills,
                     to_string(totals.damage),
                     totals.killed ? std::to_string(totals.killed->tick.count) : "null",
                     diff.trace ? "null" : json_or_null(totals.time_to_kill(), json_value));
}

std::string json_totals_change(const TotalsChange& change, const Difference& diff) {
  return fmt::format(R"({{"name":{},"old":{},"new":{}}})",
                     change.name == Tally::kOthers ? "null" : json_string(unquoted(change.name)),
                     json_totals(change.before, diff), json_totals(change.after, diff));
}

std::string json_input(const RowDifference& input) {
  std::string_view name = input.entity;
  const std::string_view kind = take_token(name);
  const char* change = input.has_value(1) ? "changed" : "removed";
  return fmt::format(R"({{"kind":{},"name":{},"change":"{}"}})", json_string(kind), json_name(name),
                     input.has_value(0) ? change : "added");
}

/// JSON has no NaN or infinity, so those are written as text.
std::string json_trace_value(const RowValue& value) {
  const bool is_text =
      std::holds_alternative<std::string>(value) || !std::isfinite(number_in(value).value_or(0));
  return is_text ? json_string(as_text(value)) : json_value(value);
}

/// Returns the members that say where a change is.
std::string json_trace_place(const TraceChange& change) {
  const std::string entity = json_string(change.row.entity);
  const bool is_event = change.kind == RowKind::kEvent;
  return fmt::format(R"("tick":{},"entity":{},"projectile":{},"event":{},"field":{})",
                     change.row.tick.count, entity,
                     is_event && change.row.entity != kWorld ? entity : "null",
                     is_event ? json_string(change.event) : "null", json_string(change.row.field));
}

std::string json_trace_change(const TraceChange& change) {
  constexpr std::array kRowKinds{"input", "event", "state"};
  const RowValue* time = (change.rows[0] ? change.rows[0] : change.rows[1])->find("time");
  return fmt::format(R"({{{},"time":{},"row":"{}","old":{},"new":{}}})", json_trace_place(change),
                     time != nullptr ? json_trace_value(*time) : "null",
                     kRowKinds.at(static_cast<std::size_t>(change.kind)),
                     json_trace_value(change.row.values[0]),
                     json_trace_value(change.row.values[1]));
}

/// The members that logs and traces fill from different sources.
struct JsonChanges {
  std::string first;
  std::string first_outcome;
  std::string largest_drift;
  std::string state;
  std::string hits_gained;
  std::string hits_lost;
  std::string more{};
};

JsonChanges json_changes(const Difference& diff) {
  return {
      json_or_null(diff.first, json_change),        json_or_null(diff.first_outcome, json_change),
      json_or_null(diff.largest_drift, json_drift), json_or_null(diff.state, json_state),
      json_array(diff.hits_gained, json_hit),       json_array(diff.hits_lost, json_hit)};
}

JsonChanges json_changes(const TraceDifference& trace) {
  const auto drift = [](const TraceChange& change) {
    return fmt::format(R"({{"size":{},{}}})", change.row.distance, json_trace_place(change));
  };
  const auto hit = [](const TraceChange& change) {
    const RowValue* target = (change.rows[0] ? change.rows[0] : change.rows[1])->find("target");
    return fmt::format(R"({{"tick":{},"projectile":{},"target":{}}})", change.row.tick.count,
                       json_string(change.row.entity),
                       target != nullptr ? json_string(as_text(*target)) : "null");
  };
  const auto events = [](const auto& entry) {
    constexpr std::array kFates{"lost", "gained", "changed"};
    return fmt::format(R"({{"event":{},"change":"{}","count":{},"first":{}}})",
                       json_string(entry.first.first),
                       kFates.at(static_cast<std::size_t>(entry.first.second)), entry.second.count,
                       json_trace_change(entry.second.first));
  };
  const auto entity = [](const std::pair<std::string, Tick>& entry) {
    return fmt::format(R"({{"entity":{},"tick":{}}})", json_string(entry.first),
                       entry.second.count);
  };
  const TickSet& state = trace.differing_state;
  return {trace.differs() ? json_trace_change(trace.first.front()) : "null",
          json_or_null(trace.first_outcome, json_trace_change),
          json_or_null(trace.largest_drift, drift),
          state.count > 0 ? json_state({state.first, state.last, {}}) : "null",
          json_array(trace.hits_only_in[1], hit),
          json_array(trace.hits_only_in[0], hit),
          fmt::format(R"(,"events":{},"spread":{})", json_array(trace.events, events),
                      json_array(trace.entities, entity))};
}

}  // namespace

std::string to_json(const Difference& diff, std::string_view more_members) {
  constexpr std::array kKinds{"none", "hidden_state", "drift", "order", "edited", "outcome"};
  const JsonChanges changes = diff.trace ? json_changes(*diff.trace) : json_changes(diff);
  const auto totals = [&](const TotalsChange& change) { return json_totals_change(change, diff); };
  return fmt::format(
      R"({{"passed":{},"kind":"{}","first":{},"first_outcome":{},"largest_drift":{},"state":{},)"
      R"("shots":{{"changed":{},"added":{},"removed":{},"drifted":{}}},)"
      R"("hits_gained":{},"hits_lost":{},"targets":{},"launchers":{},"inputs":{},)"
      R"("revisions":{}{}{}}})",
      diff.passes(), kKinds.at(static_cast<std::size_t>(diff.kind)), changes.first,
      changes.first_outcome, changes.largest_drift, changes.state, diff.shots_changed,
      diff.shots_added, diff.shots_removed, diff.shots_drifted, changes.hits_gained,
      changes.hits_lost, json_array(diff.targets, totals), json_array(diff.launchers, totals),
      diff.inputs ? json_array(*diff.inputs, json_input) : "null",
      diff.trace ? "null" : fmt::format("[{}]", fmt::join(diff.revisions, ",")), changes.more,
      more_members);
}

std::string json_string(std::string_view text) { return quote(valid_utf8(std::string(text))); }

}  // namespace projsim
