#include "cli/trace/trace.h"

#include <algorithm>

#include "cli/trace/values.h"
#include "io/file/text.h"
#include "io/log/values.h"

namespace projsim {
namespace {

std::optional<Real3> vector_from(const TraceRow& row, std::string_view prefix,
                                 const Vector<const char*>& suffixes) {
  const auto parts =
      each(suffixes, [&](const char* suffix) { return row.number(std::string(prefix) + suffix); });
  return parts.x && parts.y ? std::optional(Real3{*parts.x, *parts.y, parts.z.value_or(0)})
                            : std::nullopt;
}

std::optional<Real3> first_vector(const TraceRow& row, std::initializer_list<const char*> names,
                                  std::string_view prefix_of_parts) {
  for (const char* name : names) {
    if (const std::optional<Real3> found = row.vector(name)) {
      return found;
    }
  }
  return vector_from(row, prefix_of_parts, {"x", "y", "z"});
}

}  // namespace

const RowValue* TraceRow::find(std::string_view name) const {
  const RowValue* found = nullptr;
  for (const TraceField& field : fields) {
    if (field.name.size() == name.size() && compare_names(field.name, name) == 0 &&
        (found == nullptr || field.name == name)) {
      found = &field.value;
    }
  }
  return found;
}

std::optional<double> TraceRow::number(std::string_view name) const {
  const RowValue* value = find(name);
  return value != nullptr ? number_in(*value) : std::nullopt;
}

std::string TraceRow::text(std::string_view name) const {
  const RowValue* value = find(name);
  return value != nullptr ? as_text(*value) : "";
}

std::optional<Real3> TraceRow::vector(std::string_view name) const {
  const std::optional<Real3> listed = vector_from(*this, name, {"[0]", "[1]", "[2]"});
  return listed ? listed : vector_from(*this, name, {".x", ".y", ".z"});
}

std::optional<Real3> TraceRow::position() const {
  return first_vector(*this, {"position", "pos", "location"}, "");
}

std::optional<Real3> TraceRow::velocity() const {
  return first_vector(*this, {"velocity", "vel"}, "v");
}

void TraceRow::sort_fields() {
  const auto precedes = [](const TraceField& a, const TraceField& b) {
    const int order = compare_names(a.name, b.name);
    return order != 0 ? order < 0 : a.name < b.name;
  };
  if (!std::is_sorted(fields.begin(), fields.end(), precedes)) {
    std::stable_sort(fields.begin(), fields.end(), precedes);
  }
}

int compare_names(std::string_view a, std::string_view b) {
  const auto lowered = [](char c) { return 'A' <= c && c <= 'Z' ? c - 'A' + 'a' : c & 0xff; };
  for (std::size_t i = 0; i < a.size() && i < b.size(); ++i) {
    if (a[i] != b[i] && lowered(a[i]) != lowered(b[i])) {
      return lowered(a[i]) - lowered(b[i]);
    }
  }
  return a.size() == b.size() ? 0 : a.size() < b.size() ? -1 : 1;
}

std::vector<const TraceRow*> events_as_written(const TraceTick& tick) {
  std::vector<const TraceRow*> events;
  for (const TraceRow& row : tick.rows) {
    if (row.kind == RowKind::kEvent) {
      events.push_back(&row);
    }
  }
  std::stable_sort(events.begin(), events.end(),
                   [](const TraceRow* a, const TraceRow* b) { return a->line < b->line; });
  return events;
}

double time_of(const TraceRow& row, Tick tick, double tick_rate) {
  return row.number("time").value_or(static_cast<double>(tick.count) / tick_rate);
}

void append_json_row(std::string& out, Tick tick, const TraceRow& row) {
  out += "{\"tick\":";
  append_integer(out, tick.count);
  if (row.kind == RowKind::kEvent) {
    append_quoted(out += ",\"event\":", row.event);
  }
  append_quoted(out += row.kind == RowKind::kInput ? ",\"input\":" : ",\"entity\":", row.entity);
  for (const auto& [name, value] : row.fields) {
    append_quoted(out += ',', name);
    const auto* text = std::get_if<std::string>(&value);
    (out += ':') += text != nullptr ? quote(*text) : value_text(value);
  }
  out += "}\n";
}

void append_fields(std::string& out, const std::vector<TraceField>& fields) {
  for (const auto& [name, value] : fields) {
    out.append(" ").append(spell_name(name)).append("=").append(spell_value(value));
  }
}

std::string describe_row(const TraceRow& row) {
  std::string text =
      (row.kind == RowKind::kEvent ? spell_name(row.event) + ' ' : "") + spell_name(row.entity);
  append_fields(text, row.fields);
  return text;
}

}  // namespace projsim
