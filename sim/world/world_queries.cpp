// What a world answers beside casts.
#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "sim/world/world.h"

namespace projsim {

std::vector<ConvexContact> World::touch_all(const Sweep& sweep, const QueryTime& query_time,
                                            const BodyFilter& counts) const {
  std::vector<ConvexContact> found;
  search(Probe(sweep), query_time, counts, [&](const Piece& piece) {
    const Interval when = query_time.of(scenario_[piece.body]);
    const Pose pose = pose_of(piece.body, when.end);
    const Sweep local{pose_of(piece.body, when.start).to_local(sweep.from), pose.to_local(sweep.to),
                      sweep.radius};
    piece.collider.touch_all(local, [&](ShapeHit touch, const Convex& shape) {
      touch.normal = pose.rotation.apply(touch.normal);
      found.push_back({{touch, piece.body, piece.part}, shape.placed_at(pose)});
    });
  });
  return found;
}

std::vector<BodyPassage> World::passages(const Sweep& ray, const Sweep& stretch,
                                         const QueryTime& query_time,
                                         const BodyFilter& counts) const {
  std::vector<BodyPassage> found;
  search(Probe(stretch), query_time, counts, [&](const Piece& piece) {
    const Pose pose = pose_of(piece.body, query_time.of(scenario_[piece.body]).end);
    for (const Passage& passage :
         piece.collider.passages(seen_from(pose, ray), seen_from(pose, stretch))) {
      found.push_back({piece.body, passage});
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

/// Calls `visit(piece, nearest)` for each piece that is nearer than `reach`, which it may shorten.
void World::search_nearest(const Vec3& from, const Fixed& reach, const QueryTime& query_time,
                           const BodyFilter& counts, const auto& visit) const {
  const Fixed whole_reach = reach;
  std::optional<BodyId> body;
  Pose pose;
  Probe probe(from, from, reach);
  search(probe, query_time, counts, [&](const Piece& piece) {
    if (std::exchange(body, piece.body) != piece.body) {
      pose = pose_of(piece.body, query_time.of(scenario_[piece.body]).end);
    }
    if (!piece.is_still && !has_legs(piece.body)) {
      const CoarseBounds& about = abouts_[static_cast<std::size_t>(&piece - pieces_.data())];
      if (CoarseBounds::of({pose.position, pose.position}).swept_by(about).is_beyond(from, reach)) {
        return;
      }
    }
    if (const auto local = piece.collider.nearest_point(pose.to_local(from), whole_reach)) {
      const Vec3 point = pose.to_parent(*local);
      if (const Fixed distance = length(point - from); distance < reach) {
        visit(piece, NearestPoint{piece.body, point, distance});
        probe = Probe(from, from, reach);
      }
    }
  });
}

std::vector<NearestPoint> World::nearest_points(const Vec3& from, Fixed reach,
                                                const QueryTime& query_time,
                                                const BodyFilter& counts) const {
  // By the names of the body and of the part, so that a tie between parts goes by name.
  std::map<std::pair<std::string_view, std::string_view>, NearestPoint> by_part;
  search_nearest(from, reach, query_time, counts,
                 [&](const Piece& piece, const NearestPoint& nearest) {
                   by_part[{scenario_[piece.body].name, piece.part->name}] = nearest;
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

std::optional<BodyId> World::nearest_body(const Vec3& from, Fixed reach,
                                          const QueryTime& query_time,
                                          const BodyFilter& counts) const {
  std::optional<NearestPoint> best;
  search_nearest(from, reach, query_time, counts,
                 [&](const Piece& /*piece*/, const NearestPoint& one) {
                   if (!best || one.distance < best->distance ||
                       scenario_[one.body].name < scenario_[best->body].name) {
                     best = one;
                     reach = one.distance + Fixed{1};
                   }
                 });
  return best ? std::optional(best->body) : std::nullopt;
}

std::vector<BodyId> World::bodies_near(const Vec3& from, Fixed reach, const QueryTime& query_time,
                                       const BodyFilter& counts) const {
  std::vector<BodyId> found;
  search(Probe(from, from, reach), query_time, counts,
         [&](const Piece& piece) { found.push_back(piece.body); });
  std::sort(found.begin(), found.end(),
            [&](BodyId a, BodyId b) { return scenario_[a].name < scenario_[b].name; });
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

Bounds World::bounds_at(BodyId body, const Seconds& time) const {
  const Pose pose = pose_of(body, time);
  const std::span<const Piece> pieces = pieces_of(body);
  Bounds all =
      pieces.empty() ? Bounds{pose.position, pose.position} : pieces.front().collider.bounds(pose);
  for (const Piece& piece : pieces) {
    all.add(piece.collider.bounds(pose));
  }
  return all;
}

Convex World::hull_of(BodyId body) const {
  std::vector<Convex> parts;
  for (const Piece& piece : pieces_of(body)) {
    if (!piece.collider.is_endless()) {
      parts.push_back(piece.collider.hull());
    }
  }
  if (parts.size() <= 1) {
    return parts.empty() ? Convex{} : parts.front();
  }
  Bounds all = parts.front().bounds();
  for (const Convex& part : parts) {
    all.add(part.bounds());
  }
  return to_convex(all);
}

Vec3 World::rewound_ride(BodyId rider, const Seconds& time, Fixed rewind) const {
  const Pose pose = pose_of(rider, time);
  if (rewind == Fixed{} || movers_.empty() || largest_part(pose.position) > limits::kCoordinate) {
    return {};
  }
  // It looks as far below its feet as it is tall, so a rider that jumps is still aboard.
  const Direction& up = scenario_.up;
  const Convex hull = hull_of(rider).placed_at(pose);
  const auto [bottom, top] = hull.extent_along(up);
  const Vec3& middle = std::get<OrientedBox>(hull.core).centre;
  const Fixed reach = std::min(top - bottom, limits::kCoordinate);
  const std::optional<Contact> floor =
      cast({middle, middle - up * (reach + reach * kHalf + kSlack), {}}, QueryTime::instant(time),
           [&](BodyId body) {
             return body != rider && !scenario_[body].actor && !scenario_[body].volume;
           });
  const Vec3 ride =
      floor ? carried(floor->body, pose.position, {time, QueryTime::earlier(time, rewind)}) -
                  pose.position
            : Vec3{};
  return largest_part(ride) > kWaver ? ride : Vec3{};
}

Vec3 World::velocity_of(BodyId body, const Seconds& time) const {
  const Knockback* knockback = actors_.knockback(body);
  return track_at(body, time).velocity_at(time) +
         (knockback != nullptr ? knockback->velocity_at(time, scenario_[body].actor->friction)
                               : Vec3{});
}

Fixed World::most_travel(BodyId body, const Interval& when, Fixed lever) const {
  // A rewound step may see one track end and the next start. A jump between them is no travel.
  const Track& first = track_at(body, when.start);
  const Track& last = track_at(body, QueryTime::earlier(when.end, Fixed{2}));
  const bool changes_track =
      &last != &first && to_fixed(when.end) > to_fixed(when.start) + Fixed{2};
  return first.most_travel(when, lever) +
         (changes_track ? last.most_travel(when, lever) : Fixed{}) +
         length(knockback_at(body, when.end) - knockback_at(body, when.start));
}

}  // namespace projsim
