#include "cli/view/page_data.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "cli/view/block_faces.h"
#include "cli/view/placing.h"
#include "io/log/decimal.h"

namespace projsim {
namespace {

using Json = nlohmann::json;

/// To five places, or eight if it is below one; and a whole number with none.
Json shortened(double number) {
  const double scale = std::abs(number) < 1 ? 1e8 : 1e5;
  const double rounded = std::round(number * scale) / scale;
  return rounded == std::trunc(rounded) ? Json(static_cast<std::int64_t>(rounded)) : Json(rounded);
}

void push(Json& list, const Spot& point) {
  for (const Axis axis : kAxes) {
    list.push_back(shortened(point[axis]));
  }
}

Json json_of(const Spot& point) {
  Json list;
  push(list, point);
  return list;
}
Json json_of(const Vec3& v) { return json_of(to_spot(v)); }
Json json_of(const Direction& d) { return json_of(d * kOne); }
Json json_of(Fixed number) { return shortened(to_double(number)); }
Json json_of(std::size_t index) { return index; }
Json json_of(Likeness likeness) {
  return std::array{"same", "changed", "old"}.at(static_cast<std::size_t>(likeness));
}

template <class T>
Json json_of(const std::optional<T>& value) {
  return value ? json_of(*value) : Json();
}

/// Four numbers for each key, or only one key if all are alike.
Json track_of(const Curve& curve) {
  const std::vector<CurveKey>& keys = curve.keys();
  const bool is_still = std::all_of(keys.begin(), keys.end(), [&](const CurveKey& key) {
    return key.position == keys[0].position;
  });
  Json list = Json::array();
  for (const CurveKey& key : std::span(keys).first(is_still ? 1 : keys.size())) {
    list.push_back(shortened(key.tick));
    push(list, key.position);
  }
  return list;
}

class DataWriter {
 public:
  explicit DataWriter(const Picture& picture) : picture_(picture), notices_(picture.notices) {}

  Json run() {
    Json data{{"name", picture_.name},
              {"rate", to_double(picture_.scenario.tick_rate)},
              {"first", picture_.first_tick.count},
              {"last", picture_.last_tick.count},
              {"up", json_of(picture_.scenario.up)},
              {"focus", {json_of(picture_.focus.low), json_of(picture_.focus.high)}},
              {"digest", to_hex(picture_.digest)},
              {"oldName", picture_.old_name},
              {"parting", nullptr}};
    if (const std::optional<Parting>& parting = picture_.parting) {
      data["parting"] = {{"when", shortened(parting->when)},
                         {"tick", parting->tick.count},
                         {"path", json_of(parting->flown)}};
    }
    data["story"] = list_of_each(picture_.story);
    data["paths"] = list_of_each(picture_.flown);
    data["events"] = list_of_each(picture_.happenings);
    data["bodies"] = list_of_each(picture_.scenario.bodies);
    data["meshes"] = std::move(meshes_);
    data["notices"] = notices_;
    return data;
  }

 private:
  Json list_of_each(const auto& items) {
    Json list = Json::array();
    for (const auto& item : items) {
      list.push_back(entry(item));
    }
    return list;
  }

  static Json entry(const Line& line) {
    return {{"text", line.text},
            {"tone",
             std::array{"plain", "bad", "good", "notice"}.at(static_cast<std::size_t>(line.tone))}};
  }

  static Json entry(const Flown& flown) {
    Json keys = Json::array();
    Json jumps = Json::array();
    for (const CurveKey& key : flown.curve.keys()) {
      if (key.is_jump) {
        jumps.push_back(keys.size() / 7);
      }
      keys.push_back(shortened(key.tick));
      push(keys, key.position);
      push(keys, key.velocity);
    }
    return {{"id", flown.id},
            {"type", flown.type},
            {"radius", json_of(flown.radius)},
            {"likeness", json_of(flown.likeness)},
            {"twin", json_of(flown.twin)},
            {"rewind", shortened(flown.rewind)},
            {"keys", std::move(keys)},
            {"jumps", std::move(jumps)}};
  }

  static Json entry(const Happening& event) {
    return {{"tick", event.tick.count},
            {"when", shortened(event.when)},
            {"name", event.name},
            {"details", event.details},
            {"changed", event.changed_fields},
            {"path", json_of(event.flown)},
            {"at", json_of(event.position)},
            {"likeness", json_of(event.likeness)}};
  }

  Json entry(const Body& body) {
    const Figure& figure =
        picture_.figures[static_cast<std::size_t>(&body - picture_.scenario.bodies.data())];
    Json parts = Json::array();
    for (const Part& part : body.parts) {
      Json shape = std::visit(
          [&](const auto& kind) {
            return this->shape_of(kind, focus_from(picture_, figure, part));
          },
          part.shape);
      shape.update({{"position", json_of(part.position)},
                    {"rotation", json_of(degrees_of(part.rotation))},
                    {"multiplier", json_of(part.damage_multiplier)}});
      parts.push_back(std::move(shape));
    }
    Json standings = Json::array();
    for (const auto& [from, is_in_play, health] : figure.standings) {
      standings.push_back(
          {{"from", from.count}, {"inPlay", is_in_play}, {"health", json_of(health)}});
    }
    const int team = body.actor && body.actor->team ? static_cast<int>(*body.actor->team) + 1 : 0;
    return {{"name", body.name},
            {"kind", kind_of(body)},
            {"team", team},
            {"health", json_of(body.actor ? body.actor->health : std::nullopt)},
            {"parts", std::move(parts)},
            {"positions", track_of(figure.positions)},
            {"angles", track_of(figure.angles)},
            {"standings", std::move(standings)}};
  }

  static Json shape_of(const Box& box, const Spot& /*focus*/) {
    return {{"shape", "box"}, {"size", json_of(box.half_size)}};
  }
  static Json shape_of(const Sphere& sphere, const Spot& focus) {
    return shape_of(Capsule{sphere.radius}, focus);
  }
  static Json shape_of(const Capsule& capsule, const Spot& /*focus*/) {
    return {{"shape", "capsule"},
            {"radius", json_of(capsule.radius)},
            {"halfLength", json_of(capsule.half_length)}};
  }
  static Json shape_of(const Plane& plane, const Spot& focus) {
    return {{"shape", "plane"}, {"normal", json_of(plane.normal)}, {"focus", json_of(focus)}};
  }

  Json shape_of(const std::shared_ptr<const Mesh>& mesh, const Spot& /*focus*/) {
    const auto [known, is_new] = mesh_places_.try_emplace(mesh.get(), meshes_.size());
    if (is_new) {
      Json vertices;
      Json corners;
      for (const Vec3& vertex : mesh->vertices) {
        push(vertices, to_spot(vertex));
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

  Json shape_of(const std::shared_ptr<const Voxels>& voxels, const Spot& focus) {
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
  std::vector<std::string> notices_;
  std::map<const Mesh*, std::size_t> mesh_places_;
  Json meshes_ = Json::array();
};

}  // namespace

std::string page_data(const Picture& picture) {
  std::string safe;
  for (const char c :
       DataWriter(picture).run().dump(-1, ' ', false, Json::error_handler_t::replace)) {
    c == '<' ? safe.append("\\u003c") : safe.append(1, c);
  }
  return safe;
}

}  // namespace projsim
