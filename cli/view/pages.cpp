#include "cli/view/pages.h"

#include <fmt/format.h>
#include <projsim/digest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "cli/embedded.h"
#include "cli/markup.h"
#include "cli/view/polygons.h"
#include "cli/view/terrain.h"
#include "io/log/values.h"

namespace projsim {
namespace {

using Json = nlohmann::json;

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Rounds to five places, or to eight below 1. A whole number is written with no fraction.
Json json_of(double number) {
  const double scale = std::abs(number) < 1 ? 1e8 : 1e5;
  const double rounded = std::round(number * scale) / scale;
  return rounded == std::trunc(rounded) ? Json(static_cast<std::int64_t>(rounded)) : Json(rounded);
}

void push(Json& list, const Vec3d& point) {
  for (const Axis axis : kAxes) {
    list.push_back(json_of(point[axis]));
  }
}

Json json_of(const Vec3d& point) {
  Json list;
  push(list, point);
  return list;
}
Json json_of(const Vec3& v) { return json_of(to_vec3d(v)); }
Json json_of(Fixed number) { return json_of(to_double(number)); }
Json json_of(std::size_t index) { return index; }

template <class T>
Json json_of(const std::optional<T>& value) {
  return value ? json_of(*value) : Json();
}

/// Returns a tick and a vector for each key, or for only one key if the curve does not move.
Json track_of(const Curve& curve) {
  const std::vector<CurveKey>& keys = curve.keys();
  const bool is_still = std::all_of(keys.begin(), keys.end(), [&](const CurveKey& key) {
    return key.position == keys[0].position;
  });
  Json list = Json::array();
  for (const CurveKey& key : std::span(keys).first(is_still ? 1 : keys.size())) {
    list.push_back(json_of(key.tick));
    push(list, key.position);
  }
  return list;
}

Json json_of(const Line& line) { return {{"text", line.text}, {"tone", name_of(line.tone)}}; }

Json json_of(const DrawnPath& path) {
  Json keys = Json::array();
  Json jumps = Json::array();
  constexpr std::size_t kNumbersPerKey = 7;  // A key is a tick, a position and a velocity.
  for (const CurveKey& key : path.curve.keys()) {
    if (key.is_jump) {
      jumps.push_back(keys.size() / kNumbersPerKey);
    }
    keys.push_back(json_of(key.tick));
    push(keys, key.position);
    push(keys, key.velocity);
  }
  return {{"id", path.id},
          {"type", path.type},
          {"radius", json_of(path.radius)},
          {"diff", name_of(path.diff)},
          {"counterpart", json_of(path.counterpart)},
          {"rewind", json_of(path.rewind)},
          {"keys", std::move(keys)},
          {"jumps", std::move(jumps)}};
}

/// Returns the events as text. There can be so many that one tree of them would take a gigabyte.
std::string events_json(const std::vector<DrawnEvent>& events) {
  std::string list;
  for (const DrawnEvent& event : events) {
    Json changed = Json::array();
    for (const auto& [name, other_value] : event.changed_fields) {
      changed.push_back(Json::array({name, other_value}));
    }
    list += list.empty() ? "" : ",";
    list += text_of({{"tick", event.tick.count},
                     {"when", json_of(event.when)},
                     {"name", event.name},
                     {"projectile", event.projectile},
                     {"details", event.details},
                     {"changed", std::move(changed)},
                     {"path", json_of(event.path)},
                     {"at", json_of(event.position)},
                     {"diff", name_of(event.diff)}});
  }
  return '[' + list + ']';
}

Json json_of(const DrawnDifference& first) {
  return {{"when", json_of(first.when)}, {"tick", first.tick.count}, {"path", json_of(first.path)}};
}

template <class T>
Json json_of(const std::vector<T>& items) {
  Json list = Json::array();
  for (const T& item : items) {
    list.push_back(json_of(item));
  }
  return list;
}

/// Builds the JSON that page/types.d.ts describes, without the events.
class DataWriter {
 public:
  explicit DataWriter(const Picture& picture) : picture_(picture) {}

  Json run() && {
    Json bodies = Json::array();
    for (std::size_t i = 0; i < picture_.bodies.size(); ++i) {
      bodies.push_back(body_of(picture_.scenario.bodies[i], picture_.bodies[i]));
    }
    Json old_bodies = Json::array();
    for (const auto& [body, motion, twin] : picture_.old_bodies) {
      old_bodies.push_back(body_of(body, motion));
      old_bodies.back()["twin"] = json_of(twin);
    }
    const auto& [right, up, back] = picture_.side_view;
    return {{"name", picture_.name},
            {"rate", to_double(picture_.scenario.tick_rate)},
            {"first", picture_.first_tick.count},
            {"last", picture_.last_tick.count},
            {"axes", {json_of(right), json_of(up), json_of(back)}},
            {"focus", {json_of(picture_.focus.low), json_of(picture_.focus.high)}},
            {"digest", to_hex(picture_.digest)},
            {"oldName", picture_.old_name},
            {"firstDifference",
             picture_.first_difference ? json_of(*picture_.first_difference) : Json()},
            {"report", json_of(picture_.report)},
            {"paths", json_of(picture_.paths)},
            {"projectileCount", picture_.projectile_count},
            {"eventCount", picture_.event_count},
            {"oldSource", picture_.old_source},
            {"oldBodies", std::move(old_bodies)},
            {"bodies", std::move(bodies)},
            {"overlays", json_of_overlays(picture_.overlays)},
            {"meshes", std::move(meshes_)},
            {"notices", notices_}};
  }

 private:
  Json body_of(const Body& body, const DrawnBody& motion) {
    Json parts = Json::array();
    for (const Part& part : body.parts) {
      const Vec3 focus_in_body = pose_at(motion, 0).to_local(to_vec3(picture_.focus.centre()));
      const Vec3d focus =
          to_vec3d(Pose{part.position, Rotation(part.rotation)}.to_local(focus_in_body));
      const DisplayShape shown = display_shape(part.shape);
      Json shape =
          std::visit([&](const auto& kind) { return this->shape_of(kind, focus); }, shown.geometry);
      if (shown.scale != DisplayShape().scale) {
        shape["scale"] = json_of(shown.scale);
      }
      shape.update({{"position", json_of(part.position)},
                    {"rotation", json_of(degrees_of(part.rotation))},
                    {"multiplier", json_of(part.damage_multiplier)}});
      parts.push_back(std::move(shape));
    }
    Json hitboxes = Json::array();
    for (const auto& [positions, angles] : motion.hitboxes) {
      hitboxes.push_back({{"positions", track_of(positions)}, {"angles", track_of(angles)}});
    }
    Json statuses = Json::array();
    for (const auto& [from, is_in_play, health] : motion.statuses) {
      statuses.push_back(
          {{"from", from.count}, {"inPlay", is_in_play}, {"health", json_of(health)}});
    }
    const int team = body.actor && body.actor->team ? static_cast<int>(*body.actor->team) + 1 : 0;
    return {{"name", body.name},
            {"kind", kind_of(body)},
            {"team", team},
            {"health", json_of(body.actor ? body.actor->health : std::nullopt)},
            {"parts", std::move(parts)},
            {"hitboxes", std::move(hitboxes)},
            {"positions", track_of(motion.positions)},
            {"angles", track_of(motion.angles)},
            {"statuses", std::move(statuses)}};
  }

  static Json shape_of(const Box& box, const Vec3d& /*focus*/) {
    return {{"shape", "box"}, {"size", json_of(box.half_size)}};
  }
  static Json shape_of(const Capsule& capsule, const Vec3d& /*focus*/) {
    return {{"shape", "capsule"},
            {"radius", json_of(capsule.radius)},
            {"halfLength", json_of(capsule.half_length)}};
  }
  static Json shape_of(const Cylinder& cylinder, const Vec3d& /*focus*/) {
    return {{"shape", "cylinder"},
            {"radius", json_of(cylinder.radius)},
            {"halfHeight", json_of(cylinder.half_height)}};
  }
  static Json shape_of(const Plane& plane, const Vec3d& focus) {
    return {
        {"shape", "plane"}, {"normal", json_of(plane.normal * kOne)}, {"focus", json_of(focus)}};
  }

  Json shape_of(const std::shared_ptr<const Mesh>& mesh, const Vec3d& /*focus*/) {
    const auto [known, is_new] = mesh_indices_.try_emplace(mesh, meshes_.size());
    if (is_new) {
      Json vertices;
      Json corners;
      for (const Vec3& vertex : mesh->vertices) {
        push(vertices, to_vec3d(vertex));
      }
      for (const auto& triangle : mesh->triangles) {
        for (const std::uint32_t corner : triangle) {
          corners.push_back(corner);
        }
      }
      meshes_.push_back({{"vertices", std::move(vertices)}, {"corners", std::move(corners)}});
    }
    return {{"shape", "mesh"}, {"mesh", known->second}};
  }

  Json shape_of(const std::shared_ptr<const HeightGrid>& grid, const Vec3d& focus) {
    // The terrains of one page share about 70,000 vertices, which take about 4 MB.
    const std::vector<Body>& bodies = picture_.scenario.bodies;
    const auto count = std::count_if(bodies.begin(), bodies.end(), [](const Body& body) {
      return !body.parts.empty() && is_height_field(body.parts.front().shape);
    });
    const auto most =
        static_cast<std::uint32_t>(std::max(260 / std::sqrt(static_cast<double>(count)), 20.0));
    const Vec3d size = picture_.focus.size();
    const TerrainLines lines =
        lines_to_draw(*grid, focus, std::max({size.x, size.y, size.z}) / 2, most);
    const std::string notice =
        "The terrain is drawn with fewer heights than it has, most of them near the action.";
    if ((lines.columns.size() < grid->columns || lines.rows.size() < grid->rows) &&
        std::find(notices_.begin(), notices_.end(), notice) == notices_.end()) {
      notices_.push_back(notice);
    }
    return shape_of(std::make_shared<const Mesh>(terrain_mesh(*grid, lines)), focus);
  }

  Json shape_of(const std::shared_ptr<const Voxels>& voxels, const Vec3d& focus) {
    const auto [faces, reach] = faces_of(*voxels, focus);
    if (reach) {
      notices_.push_back(fmt::format("Only the blocks within {} of the action are drawn.", *reach));
    }
    Json numbers = Json::array();
    for (const auto& [block, low, high] : faces) {
      numbers.push_back(block);
      push(numbers, low);
      push(numbers, high);
    }
    Json palette;
    for (const Block& block : voxels->palette) {
      palette.push_back({{"name", block.name}, {"isClear", block.boxes.empty()}});
    }
    return {{"shape", "voxels"}, {"faces", std::move(numbers)}, {"palette", std::move(palette)}};
  }

  const Picture& picture_;
  std::vector<std::string> notices_ = picture_.notices;
  std::map<std::shared_ptr<const Mesh>, std::size_t> mesh_indices_;
  Json meshes_ = Json::array();
};

/// Returns an element that holds JSON, with every "<" escaped so that no name in it can end it.
std::string data_element(std::string_view id, std::string_view json) {
  std::string safe = fmt::format(R"(<script id="{}" type="application/json">)", id);
  for (const char c : json) {
    c == '<' ? safe.append("\\u003c") : safe.append(1, c);
  }
  return safe + "</script>\n";
}

constexpr std::string_view kPageStart =
    "<!doctype html>\n<html lang=\"en\">\n<meta name=\"generator\" content=\"projsim\">\n";

/// The content security policy stops the page from fetching anything but what `allowed` adds.
std::string preamble(std::string_view allowed = "") {
  return fmt::format(R"({}<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'{}">
)",
                     kPageStart, allowed);
}

std::string head_of(std::string_view title) {
  return fmt::format(R"({}<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} - projsim</title>
<style>
{}</style>
)",
                     preamble(), to_xml(title), embedded::viewer_style());
}

}  // namespace

std::string viewer_page(const Picture& picture) {
  std::string data = text_of(DataWriter(picture).run());
  data.insert(data.size() - 1, R"(,"events":)" + events_json(picture.events));
  return fmt::format("{}{}{}<script>\n{}</script>\n<script>\n{}</script>\n</html>\n",
                     head_of(picture.name), embedded::viewer_body(), data_element("run", data),
                     embedded::three_js(), embedded::viewer_script());
}

std::string trace_page(std::string_view title, std::string_view data) {
  return fmt::format("{}{}{}<script>\n{}</script>\n</html>\n", head_of(title),
                     embedded::trace_body(), data_element("run", data), embedded::trace_script());
}

// The page loads itself in a frame to look for changes. That copy stops at the watch script, which
// therefore comes first, and passes on only the small element of data before it.
std::string watched_page(std::string_view page, const std::string& error) {
  const Json status{{"version", to_hex(hash_bytes(std::as_bytes(std::span(page))))},
                    {"error", error}};
  return fmt::format("{}{}<script>\n{}</script>\n{}", preamble("; frame-src 'self' file:"),
                     data_element("data", text_of(status)), embedded::watch_script(),
                     page.substr(preamble().size()));
}

std::string index_page(std::string_view summary, const std::vector<IndexEntry>& entries) {
  std::string page = fmt::format(
      "{0}<body class=\"index\">\n<header><b "
      "class=\"logo\">projsim</b><h1>{1}</h1></header>\n<main>\n",
      head_of(summary), to_xml(summary));
  for (const auto& [label, name, report, link] : entries) {
    page += fmt::format(
        "<section><h2><span class=\"badge\">{}</span> "
        "<span>{}</span>{}</h2>\n<pre>{}</pre></section>\n",
        label, to_xml(name),
        link.empty()
            ? ""
            : fmt::format(" <a href=\"{}\">Open in the viewer</a>", to_relative_link(link)),
        to_xml(plain_text(report)));
  }
  return page + (entries.empty() ? "<p>Nothing failed.</p>\n" : "") + "</main>\n</body>\n</html>\n";
}

bool looks_like_a_page(const Path& file) {
  return std::filesystem::is_regular_file(file) &&
         open_source(file)(kPageStart.size()) == kPageStart;
}

}  // namespace projsim
