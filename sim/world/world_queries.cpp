// What a world answers beside casts.
#include <algorithm>
#include <map>
#include <tuple>

#include "sim/world/world.h"

namespace projsim {

std::vector<BodyPassage> World::passages(const Sweep& ray, const Sweep& stretch, const Sight& sight,
                                         const BodyFilter& counts) const {
  std::vector<BodyPassage> found;
  search(Probe(stretch), counts, [&](const Piece& piece) {
    const Pose pose = pose_of(piece.body, sight.of(scenario_[piece.body]).end);
    for (const Passage& passage :
         piece.collider.passages({pose.to_local(ray.from), pose.to_local(ray.to), {}})) {
      found.push_back({piece.body, passage});
    }
  });
  const auto rank = [&](const BodyPassage& one) {
    return std::tuple(one.passage.in.raw, std::string_view(scenario_[one.body].name),
                      one.passage.out.raw);
  };
  std::sort(found.begin(), found.end(),
            [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  return found;
}

std::vector<NearestPoint> World::nearest_points(const Vec3& from, Fixed reach, const Sight& sight,
                                                const BodyFilter& counts) const {
  // By the names of the body and of the part, so that a tie between parts goes by name.
  std::map<std::pair<std::string_view, std::string_view>, NearestPoint> by_part;
  search(Probe({from, from, reach}), counts, [&](const Piece& piece) {
    const Pose pose = pose_of(piece.body, sight.of(scenario_[piece.body]).end);
    if (const auto local = piece.collider.nearest_point(pose.to_local(from), reach)) {
      const Vec3 point = pose.to_parent(*local);
      by_part[{scenario_[piece.body].name, piece.part->name}] = {piece.body, point,
                                                                 length(point - from)};
    }
  });
  std::vector<NearestPoint> found;
  for (const auto& [names, nearest] : by_part) {
    if (nearest.distance >= reach) {
      continue;
    }
    if (found.empty() || found.back().body != nearest.body) {
      found.push_back(nearest);
    } else if (nearest.distance < found.back().distance) {
      found.back() = nearest;
    }
  }
  return found;
}

}  // namespace projsim
