#include <algorithm>
#include <set>
#include <stdexcept>

#include "cli/compare/engine_trace.h"
#include "io/file/text.h"

namespace projsim {
namespace {

std::vector<std::string> split_at_commas(const std::string& text) {
  std::vector<std::string> pieces(1);
  for (const char c : text) {
    if (c == ',') {
      pieces.emplace_back();
    } else {
      pieces.back() += c;
    }
  }
  return pieces;
}

}  // namespace

void TraceFormat::map_columns(const std::string& option) {
  std::string* header = nullptr;
  for (const std::string& piece : split_at_commas(option)) {
    const std::size_t equals = piece.find('=');
    const std::string role = lower_case(trim(piece.substr(0, equals)));
    if (equals == std::string::npos && header != nullptr) {
      *header += ',' + piece;  // The header itself has a comma.
    } else if (equals == std::string::npos ||
               std::count(kTraceColumns.begin(), kTraceColumns.end(), role) == 0) {
      throw std::runtime_error(
          "--columns takes NAME=HEADER, where NAME is tick, time, projectile, x, y, z, vx, vy or "
          "vz; not " +
          quote(piece));
    } else {
      header = &(columns[role] = piece.substr(equals + 1));
    }
  }
}

void TraceFormat::set_axes(const std::string& option, double scale) {
  // Each is the conversion that the engine's own glTF exporter applies to a position.
  const std::map<std::string, std::string> engines{
      {"unity", "-x,y,z"}, {"unreal", "x,z,y"}, {"godot", "x,y,z"}, {"blender", "x,z,-y"}};
  const auto engine = engines.find(lower_case(option));
  const std::vector<std::string> pieces =
      split_at_commas(engine != engines.end() ? engine->second : lower_case(option));
  std::set<Axis> used;
  for (std::size_t i = 0; i < pieces.size() && pieces.size() == kAxes.size(); ++i) {
    std::string_view piece = trim(pieces[i]);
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

}  // namespace projsim
