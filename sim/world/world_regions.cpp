// Water, wind and portals, whether they are volumes or blocks.
#include <projsim/queries.h>

#include <algorithm>

#include "sim/world/world.h"

namespace projsim {

void World::note_regions(BodyId body) {
  const auto has_block = [&](const auto& is_it) {
    const Voxels* voxels = voxels_of(scenario_[body]);
    return voxels != nullptr && std::any_of(voxels->palette.begin(), voxels->palette.end(), is_it);
  };
  if (has_block([](const Block& block) { return block.water != Fixed{}; })) {
    watery_.push_back(body);
  }
  if (has_block([](const Block& block) { return block.portal.has_value(); })) {
    gated_.push_back(body);
  }
  has_media_ = has_media_ || !watery_.empty() || volume_as<Medium>(scenario_[body]) != nullptr;
  has_portals_ = has_portals_ || !gated_.empty() || volume_as<Portal>(scenario_[body]) != nullptr;
}

Vec3 World::in_grid(BodyId solid, const Vec3& point, const Seconds& time) const {
  const Part& part = scenario_[solid].parts.front();
  return Pose{part.position, Rotation(part.rotation)}.to_local(
      pose_of(solid, time).to_local(point));
}

Sweep World::in_grid(BodyId solid, const Sweep& ray, const QueryTime& query_time) const {
  const Interval when = query_time.of(scenario_[solid]);
  return {in_grid(solid, ray.from, when.start), in_grid(solid, ray.to, when.end), {}};
}

std::vector<BodyId> World::media_at(const Vec3& foot, Fixed size, const QueryTime& query_time,
                                    const BodyFilter& counts) const {
  const Vec3 centre = foot + scenario_.up * (size * kHalf);
  const Sweep ball{centre, centre, size * kHalf};
  std::vector<BodyId> found;
  const auto is_new = [&](BodyId body) {
    return volume_as<Medium>(scenario_[body]) != nullptr && counts(body) &&
           std::find(found.begin(), found.end(), body) == found.end();
  };
  while (const std::optional<Contact> contact = cast(ball, query_time, is_new)) {
    found.push_back(contact->body);
  }
  for (const BodyId solid : watery_) {
    if (is_there(solid, query_time) && counts(solid) &&
        touches_water(*voxels_of(scenario_[solid]),
                      in_grid(solid, foot, query_time.of(scenario_[solid]).end), size)) {
      found.push_back(solid);
    }
  }
  std::sort(found.begin(), found.end(),
            [&](BodyId a, BodyId b) { return scenario_[a].name < scenario_[b].name; });
  return found;
}

std::optional<Contact> World::first_water_edge(const Sweep& ray, Fixed size,
                                               const QueryTime& query_time,
                                               const std::vector<BodyId>& within) const {
  std::optional<Contact> first;
  for (const BodyId solid : watery_) {
    const bool is_wet = std::find(within.begin(), within.end(), solid) != within.end();
    const Sweep local = in_grid(solid, ray, query_time);
    std::optional<Unit> time = is_wet ? std::optional(Unit{}) : std::nullopt;
    if (is_there(solid, query_time)) {
      time = projsim::first_water_edge(*voxels_of(scenario_[solid]), local, size, is_wet);
    }
    keep_first(first, time ? std::optional(ShapeHit::surface(*time, {})) : std::nullopt, solid);
  }
  return first;
}

void World::keep_first(std::optional<Contact>& first, const std::optional<ShapeHit>& touch,
                       BodyId body) const {
  if (touch &&
      (!first || touch->time < first->touch.time ||
       (touch->time == first->touch.time && scenario_[body].name < scenario_[first->body].name))) {
    first = {*touch, body};
  }
}

std::optional<Contact> World::first_portal(const Sweep& ray, const QueryTime& query_time,
                                           const PortalFilter& counts) const {
  std::optional<Contact> first = cast(ray, query_time, [&](BodyId body) {
    const auto* portal = volume_as<Portal>(scenario_[body]);
    return portal != nullptr && counts(*portal);
  });
  for (const BodyId solid : gated_) {
    const Sweep local = in_grid(solid, ray, query_time);
    const std::optional<ShapeHit> touch =
        is_there(solid, query_time) ? first_portal_cell(*voxels_of(scenario_[solid]), local, counts)
                                    : std::nullopt;
    keep_first(first, touch, solid);
  }
  return first;
}

}  // namespace projsim
