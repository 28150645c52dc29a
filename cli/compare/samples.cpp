#include "cli/compare/samples.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cli/trace/columns.h"
#include "io/file/limits.h"
#include "io/file/text.h"
#include "io/log/event_fields.h"

namespace projsim {
namespace {

bool is_ignored(const std::string& id, const TraceFormat& format) {
  return std::any_of(format.ignored.begin(), format.ignored.end(),
                     [&](const std::string& pattern) { return matches_pattern(pattern, id); });
}

}  // namespace

void TraceFormat::map_columns(const std::string& option) {
  for (const auto& [name, header] : parse_columns({option})) {
    const std::string column = lower_case(name) == "entity" ? "projectile" : lower_case(name);
    if (std::count(kTraceColumns.begin(), kTraceColumns.end(), column) == 0) {
      throw std::runtime_error(
          fmt::format("--columns takes NAME=HEADER, where NAME is one of {}; not {}",
                      fmt::join(kTraceColumns, ", "), quote(name)));
    }
    columns[column] = header;
  }
}

void TraceFormat::set_axes(const std::string& option, double scale) {
  // Each engine's axes are the conversion that its own glTF exporter applies to a position.
  const std::map<std::string, std::string> engines{
      {"unity", "-x,y,z"}, {"unreal", "x,z,y"}, {"godot", "x,y,z"}, {"blender", "x,z,-y"}};
  const auto engine = engines.find(lower_case(option));
  // The added comma makes one at the end of the option count as an empty fourth piece.
  const std::string list = (engine != engines.end() ? engine->second : lower_case(option)) + ',';
  const std::vector<std::string_view> pieces = split_trimmed(list, ',');
  std::set<Axis> used;
  for (std::size_t i = 0; i < pieces.size() && pieces.size() == kAxes.size(); ++i) {
    std::string_view piece = pieces[i];
    factors[kAxes[i]] = piece.starts_with('-') ? -scale : scale;
    piece.remove_prefix(piece.starts_with('-') || piece.starts_with('+') ? 1 : 0);
    if (piece == "x" || piece == "y" || piece == "z") {
      used.insert(axes[kAxes[i]] = static_cast<Axis>(piece[0] - 'x'));
    }
  }
  if (used.size() != kAxes.size()) {
    throw std::runtime_error(
        "--axes takes unity, unreal, godot, blender, or each axis once, as in x,z,-y; not " +
        quote(option));
  }
}

TracedProjectile& EngineTrace::projectile(const std::string& id) {
  const std::size_t index = indices_.emplace(id, indices_.size()).first->second;
  projectiles.resize(indices_.size(), {id, {}});
  return projectiles[index];
}

void EngineTrace::add(const std::string& id, const Sample& sample, const TraceFormat& format) {
  if (!format.bodies.contains(id) && !is_ignored(id, format)) {
    projectile(id).samples.push_back(sample);
    ++samples;
  }
}

void EngineTrace::add(ComparedEvent event, const TraceFormat& format) {
  static const std::vector<std::string> kNames = event_names();
  if (is_ignored(event.name, format)) {
    return;
  }
  if (std::count(kNames.begin(), kNames.end(), event.name) == 0) {
    unknown_events.insert(event.name);
    return;
  }
  if (format.bodies.contains(event.id) || is_ignored(event.id, format)) {
    event.id.clear();
  }
  if (!event.id.empty()) {
    projectile(event.id);
  }
  events.push_back(std::move(event));
}

EngineTrace read_engine_trace(const Path& path, const TraceFormat& format, double tick_rate) {
  const std::string name = input_name(path);
  PlainFile file(path, name);
  constexpr std::size_t kSample = 1 << 12;
  const bool is_json = trim(decode_text(file.head(kSample))).starts_with('{');
  if (!is_json) {
    require_within(Limit::kFileSize, file.size(), "the file's size", name);
  }
  EngineTrace trace = is_json ? read_json_samples(std::move(file), format)
                              : read_csv_samples(file.head(), name, format, tick_rate);
  if (trace.samples == 0 && trace.events.empty()) {
    throw FileError({.file = name,
                     .message = "the trace has no position of a projectile, and no event of a kind "
                                "that the simulator produces",
                     .hint = "a position is the field position, pos or location, or x, y and z"});
  }
  return trace;
}

}  // namespace projsim
