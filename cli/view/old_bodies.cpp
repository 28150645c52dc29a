#include "cli/view/old_bodies.h"

#include <projsim/queries.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "cli/view/cropping.h"

namespace projsim {
namespace {

bool look_alike(const Box& a, const Box& b) { return a.half_size == b.half_size; }
bool look_alike(const Plane& a, const Plane& b) { return a.normal == b.normal; }
bool look_alike(const Capsule& a, const Capsule& b) {
  return a.radius == b.radius && a.half_length == b.half_length;
}
bool look_alike(const Cylinder& a, const Cylinder& b) {
  return a.radius == b.radius && a.half_height == b.half_height;
}
bool look_alike(const Mesh& a, const Mesh& b) {
  return a.vertices == b.vertices && a.triangles == b.triangles;
}
bool look_alike(const HeightGrid& a, const HeightGrid& b) {
  const auto members = [](const HeightGrid& grid) {
    return std::tie(grid.size, grid.up, grid.columns, grid.rows, grid.flips_diagonals, grid.samples,
                    grid.heights);
  };
  return members(a) == members(b);
}
bool look_alike(const Voxels& a, const Voxels& b) {
  return a.first == b.first && a.size == b.size && *a.cells == *b.cells &&
         std::equal(a.palette.begin(), a.palette.end(), b.palette.begin(), b.palette.end(),
                    [](const Block& x, const Block& y) { return x.name == y.name; });
}
template <class Shared>
bool look_alike(const std::shared_ptr<const Shared>& a, const std::shared_ptr<const Shared>& b) {
  return a == b || look_alike(*a, *b);
}

bool parts_look_alike(const Part& a, const Part& b) {
  const DisplayShape first = display_shape(a.shape);
  const DisplayShape second = display_shape(b.shape);
  const auto is_second = [&]<class Kind>(const Kind& geometry) {
    const Kind* other = std::get_if<Kind>(&second.geometry);
    return other != nullptr && look_alike(geometry, *other);
  };
  return a.position == b.position && degrees_of(a.rotation) == degrees_of(b.rotation) &&
         first.scale == second.scale && std::visit(is_second, first.geometry);
}

/// Compares two runs of a body up to the last tick that both runs have.
struct MotionComparer {
  Tick last;

  bool agree(const Curve& a, const Curve& b) const {
    constexpr double kSlack = 0.003;  // Each curve may have been thinned by a thousandth.
    const auto agrees_at = [&](const CurveKey& key) {
      const double tick = std::min(key.tick, static_cast<double>(last.count));
      return magnitude(a.at(tick).position - b.at(tick).position) <= kSlack;
    };
    return std::all_of(a.keys().begin(), a.keys().end(), agrees_at) &&
           std::all_of(b.keys().begin(), b.keys().end(), agrees_at);
  }

  bool operator()(const DrawnMotion& a, const DrawnMotion& b) const {
    return agree(a.positions, b.positions) && agree(a.angles, b.angles);
  }

  /// Returns the ticks at which a body comes into play or leaves it, in turn.
  std::vector<Tick> switches_of(const DrawnBody& body) const {
    std::vector<Tick> ticks;
    for (const BodyStatus& status : body.statuses) {
      if (status.from <= last && status.is_in_play == (ticks.size() % 2 == 0)) {
        ticks.push_back(status.from);
      }
    }
    return ticks;
  }
};

}  // namespace

std::vector<OldBody> changed_bodies(Picture old, const Picture& now, Tick last) {
  const MotionComparer move_alike{last};
  BodyNames names(now.scenario);
  std::vector<Body> bodies = std::exchange(old.scenario.bodies, {});
  std::vector<DrawnBody> motions = std::exchange(old.bodies, {});
  std::vector<std::optional<std::size_t>> twins;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    std::optional<std::size_t> twin;
    if (const std::optional<BodyId> namesake = names.find(bodies[i].name)) {
      const std::vector<Part>& parts = now.scenario[*namesake].parts;
      const DrawnBody& motion = now.bodies[static_cast<std::size_t>(*namesake)];
      if (std::equal(parts.begin(), parts.end(), bodies[i].parts.begin(), bodies[i].parts.end(),
                     parts_look_alike) &&
          std::equal(motion.hitboxes.begin(), motion.hitboxes.end(), motions[i].hitboxes.begin(),
                     motions[i].hitboxes.end(), move_alike)) {
        twin = static_cast<std::size_t>(*namesake);
      }
      if (twin && move_alike(motion, motions[i]) &&
          move_alike.switches_of(motion) == move_alike.switches_of(motions[i])) {
        continue;
      }
    }
    old.scenario.bodies.push_back(std::move(bodies[i]));
    old.bodies.push_back(std::move(motions[i]));
    twins.push_back(twin);
  }
  old.focus = now.focus;
  crop_meshes(old);
  std::vector<OldBody> changed;
  changed.reserve(twins.size());
  for (std::size_t i = 0; i < twins.size(); ++i) {
    changed.push_back({std::move(old.scenario.bodies[i]), std::move(old.bodies[i]), twins[i]});
  }
  return changed;
}

}  // namespace projsim
