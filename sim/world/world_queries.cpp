// The world's overlap and distance queries, and those about water, wind and portals.
#include <projsim/queries.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "sim/world/world.h"

namespace projsim {

/// Calls `visit(proxy)` for each part that `probe` may touch.
void World::search(const Probe& probe, const QueryTime& query, const BodyFilter& filter,
                   const auto& visit) const {
  const auto is_wanted = [&](BodyId body) { return is_ever_there(body, query) && filter(body); };
  static_index_.tree.search(probe, [&](std::uint32_t index) {
    if (const Proxy& proxy = proxies_[index]; is_wanted(proxy.body)) {
      visit(proxy);
    }
  });
  moving_index_.tree.search(probe, [&](std::uint32_t body) {
    if (is_wanted(BodyId{body})) {
      for (const Proxy& proxy : proxies_of(BodyId{body})) {
        visit(proxy);
      }
    }
  });
}

void World::sort_by_name(std::vector<BodyId>& bodies) const {
  std::sort(bodies.begin(), bodies.end(),
            [&](BodyId a, BodyId b) { return scenario_[a].name < scenario_[b].name; });
}

std::vector<ConvexContact> World::touch_all(const Sweep& sweep, const QueryTime& query,
                                            const BodyFilter& filter) const {
  std::vector<ConvexContact> found;
  search(Probe(sweep), query, filter, [&](const Proxy& proxy) {
    const Interval when = query.of(scenario_[proxy.body]);
    const Pose pose = pose_of(proxy.body, when.end);
    const Sweep local{pose_of(proxy.body, when.start).to_local(sweep.from), pose.to_local(sweep.to),
                      sweep.radius};
    proxy.collider.touch_all(local, [&](ShapeHit touch, const Convex& shape) {
      touch.normal = pose.rotation.apply(touch.normal);
      found.push_back({{touch, proxy.body, proxy.part}, shape.placed_at(pose)});
    });
  });
  return found;
}

std::vector<BodyPassage> World::passages(const Sweep& ray, const Sweep& stretch,
                                         const QueryTime& query, const BodyFilter& filter) const {
  std::vector<BodyPassage> found;
  search(Probe(stretch), query, filter, [&](const Proxy& proxy) {
    const Pose pose = seen_pose(proxy.body, query);
    for (const Passage& passage :
         proxy.collider.passages(seen_from(pose, ray), seen_from(pose, stretch))) {
      found.push_back({proxy.body, passage});
    }
  });
  const auto rank = [&](const BodyPassage& one) {
    return std::tuple(one.passage.in.raw, std::string_view(scenario_[one.body].name),
                      one.passage.out.raw, one.passage.block);
  };
  std::sort(found.begin(), found.end(),
            [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  return found;
}

/// Calls `visit(proxy, nearest)` for each part nearer than `reach`, which the visitor may shorten.
void World::search_nearest(const Vec3& from, const Fixed& reach, const QueryTime& query,
                           const BodyFilter& filter, const auto& visit) const {
  const Fixed whole_reach = reach;
  std::optional<BodyId> body;
  Pose pose;
  Probe probe(from, from, reach);
  search(probe, query, filter, [&](const Proxy& proxy) {
    if (std::exchange(body, proxy.body) != proxy.body) {
      pose = seen_pose(proxy.body, query);
    }
    if (!proxy.is_still && !is_redirected(proxy.body)) {
      const CoarseBounds& extent = extents_[static_cast<std::size_t>(&proxy - proxies_.data())];
      if (CoarseBounds::of({pose.position, pose.position})
              .swept_by(extent)
              .is_beyond(from, reach)) {
        return;
      }
    }
    if (const auto local = proxy.collider.nearest_point(pose.to_local(from), whole_reach)) {
      const Vec3 point = pose.to_parent(*local);
      if (const Fixed distance = length(point - from); distance < reach) {
        visit(proxy, NearestPoint{proxy.body, point, distance});
        probe = Probe(from, from, reach);
      }
    }
  });
}

std::vector<NearestPoint> World::nearest_points(const Vec3& from, Fixed reach,
                                                const QueryTime& query,
                                                const BodyFilter& filter) const {
  // The key is the names of the body and of the part, so that a tie between parts goes by name.
  std::map<std::pair<std::string_view, std::string_view>, NearestPoint> by_part;
  search_nearest(from, reach, query, filter, [&](const Proxy& proxy, const NearestPoint& nearest) {
    by_part[{scenario_[proxy.body].name, proxy.part->name}] = nearest;
  });
  std::vector<NearestPoint> found;
  for (const auto& [names, nearest] : by_part) {
    if (found.empty() || found.back().body != nearest.body) {
      found.push_back(nearest);
    } else if (nearest.distance < found.back().distance) {
      found.back() = nearest;
    }
  }
  return found;
}

std::optional<BodyId> World::nearest_body(const Vec3& from, Fixed reach, const QueryTime& query,
                                          const BodyFilter& filter) const {
  std::optional<NearestPoint> best;
  const auto keep_best = [&](const Proxy& /*proxy*/, const NearestPoint& one) {
    if (!best || one.distance < best->distance ||
        scenario_[one.body].name < scenario_[best->body].name) {
      best = one;
      reach = one.distance + Fixed{1};
    }
  };
  search_nearest(from, reach, query, filter, keep_best);
  return best ? std::optional(best->body) : std::nullopt;
}

std::vector<BodyId> World::bodies_near(const Vec3& from, Fixed reach, const QueryTime& query,
                                       const BodyFilter& filter) const {
  std::vector<BodyId> found;
  search(Probe(from, from, reach), query, filter,
         [&](const Proxy& proxy) { found.push_back(proxy.body); });
  sort_by_name(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

/// Returns `point` in the frame of a solid's voxels.
Vec3 World::to_voxel_frame(BodyId solid, const Vec3& point, const Seconds& time) const {
  const Part& part = scenario_[solid].parts.front();
  return Pose{part.position, Rotation(part.rotation)}.to_local(
      pose_of(solid, time).to_local(point));
}

Sweep World::to_voxel_frame(BodyId solid, const Sweep& ray, const QueryTime& query) const {
  const Interval when = query.of(scenario_[solid]);
  return {to_voxel_frame(solid, ray.from, when.start), to_voxel_frame(solid, ray.to, when.end), {}};
}

std::vector<BodyId> World::media_at(const Vec3& foot, Fixed size, const QueryTime& query,
                                    const BodyFilter& filter) const {
  const Vec3 centre = foot + scenario_.up * (size * kHalf);
  const Sweep ball{centre, centre, size * kHalf};
  std::vector<BodyId> found;
  const auto is_new = [&](BodyId body) {
    return volume_as<Medium>(scenario_[body]) != nullptr && filter(body) && !has(found, body);
  };
  while (const std::optional<Contact> contact = cast(ball, query, is_new)) {
    found.push_back(contact->body);
  }
  for (const BodyId solid : water_solids_) {
    if (exists_at(solid, query) && filter(solid) &&
        touches_water(*voxels_of(scenario_[solid]),
                      to_voxel_frame(solid, foot, query.of(scenario_[solid]).end), size)) {
      found.push_back(solid);
    }
  }
  sort_by_name(found);
  return found;
}

/// Replaces `first` if `touch` is earlier, or is as early and with a body that is first by name.
void World::keep_first(std::optional<Contact>& first, const std::optional<ShapeHit>& touch,
                       BodyId body) const {
  if (touch &&
      (!first || touch->time < first->touch.time ||
       (touch->time == first->touch.time && scenario_[body].name < scenario_[first->body].name))) {
    first = {*touch, body};
  }
}

std::optional<Contact> World::first_water_edge(const Sweep& ray, Fixed size, const QueryTime& query,
                                               const std::vector<BodyId>& within) const {
  std::optional<Contact> first;
  for (const BodyId solid : water_solids_) {
    const bool is_wet = has(within, solid);
    const Sweep local = to_voxel_frame(solid, ray, query);
    std::optional<Unit> time = is_wet ? std::optional(Unit{}) : std::nullopt;
    if (exists_at(solid, query)) {
      time = projsim::first_water_edge(*voxels_of(scenario_[solid]), local, size, is_wet);
    }
    keep_first(first, time ? std::optional(ShapeHit::surface(*time, {})) : std::nullopt, solid);
  }
  return first;
}

std::optional<Contact> World::first_portal(const Sweep& ray, const QueryTime& query,
                                           const PortalFilter& filter) const {
  std::optional<Contact> first = cast(ray, query, [&](BodyId body) {
    const auto* portal = volume_as<Portal>(scenario_[body]);
    return portal != nullptr && filter(*portal);
  });
  for (const BodyId solid : portal_solids_) {
    const Sweep local = to_voxel_frame(solid, ray, query);
    const std::optional<ShapeHit> touch =
        exists_at(solid, query) ? first_portal_cell(*voxels_of(scenario_[solid]), local, filter)
                                : std::nullopt;
    keep_first(first, touch, solid);
  }
  return first;
}

}  // namespace projsim
