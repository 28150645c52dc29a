// Takes samples and events from a trace in JSON lines.
#include <algorithm>

#include "cli/compare/samples.h"
#include "cli/trace/trace_reader.h"

namespace projsim {

EngineTrace read_json_samples(PlainFile file, const TraceFormat& format) {
  Columns columns;
  for (const auto& [name, header] : format.columns) {
    columns.push_back({name, header});
  }
  const auto source = read_trace(std::move(file), columns);
  const auto converted = [&](const Real3& written) {
    Real3 v;
    for (const Axis axis : kAxes) {
      v[axis] = written[format.axes[axis]] * format.factors[axis];
    }
    return v;
  };
  EngineTrace trace;
  while (TraceTick* tick = source->next()) {
    std::sort(tick->rows.begin(), tick->rows.end(),
              [](const TraceRow& a, const TraceRow& b) { return a.line < b.line; });
    for (const TraceRow& row : tick->rows) {
      const auto line = static_cast<std::size_t>(row.line);
      const std::string id = row.entity == kWorld ? "" : row.entity;
      const std::optional<Real3> position = row.position();
      const std::optional<Real3> velocity = row.velocity();
      if (row.kind == RowKind::kEvent) {
        trace.add({line, tick->tick, row.event, id, row.text("target"), row.text("part"),
                   row.number("damage")},
                  format);
      } else if (row.kind == RowKind::kState && position) {
        trace.add(id,
                  {line, static_cast<double>(tick->tick.count), converted(*position),
                   velocity ? std::optional(converted(*velocity)) : std::nullopt},
                  format);
      }
    }
  }
  require_columns_found(columns, {source->facts()});
  return trace;
}

}  // namespace projsim
