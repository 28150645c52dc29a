#include "sim/flight/penetration.h"

#include <projsim/math/algebra.h>
#include <projsim/queries.h>

#include <algorithm>
#include <set>

#include "sim/flight/segment.h"

namespace projsim {
namespace {

/// From a little behind `position`, so that the surface there is ahead, to the edge of the range.
Sweep ray_through(const Vec3& position, const Direction& travel) {
  const Segment endless{
      {position - travel * kSlack, {}}, {position + travel * Fixed::whole(4'000'000), {}}, {}};
  return {
      endless.from.position, endless.at(leaves_range(endless).value_or(Unit::one())).position, {}};
}

/// How far ahead of a sphere's centre the surface that it touches can be.
Fixed lead_of(Fixed radius, const ShapeHit& touch, const Direction& travel) {
  const Fixed closing =
      touch.kind == ShapeHit::Kind::kInside ? kOne : -dot(travel * kOne, touch.normal);
  return std::min(quotient(radius, std::max(closing, Fixed{1})), limits::kCoordinate);
}

/// The stretch of a projectile's path that is in one solid.
struct Layer {
  Fixed in;
  Fixed out;
  Fixed hardness;
};

/// Each layer's thickness from `start` to `end`, times its hardness. Where layers overlap, the
/// hardest counts. It is rounded once, so a wall costs the same in however many pieces it is.
Fixed cost_of(const std::vector<Layer>& layers, Fixed start, Fixed end) {
  std::set<Fixed> edges{end};
  for (const Layer& layer : layers) {
    edges.insert({std::clamp(layer.in, start, end), std::clamp(layer.out, start, end)});
  }
  Int<126> cost;
  Fixed hardest;
  for (const Fixed edge : edges) {
    // A gap or an overlap that rounding has made goes with the stretch before it.
    hardest = edge - start > kSlack ? Fixed{} : hardest;
    for (const Layer& layer : layers) {
      if (layer.in <= start && edge <= layer.out) {
        hardest = std::max(hardest, layer.hardness);
      }
    }
    cost = narrow<126>(cost + exact(edge - start) * exact(hardest));
    start = edge;
  }
  return held(shift_down<Fixed::kFractionBits>(cost));
}

/// Hindsight's rule.
Fixed mean_cost_of(const std::vector<Layer>& layers, Fixed thickness) {
  Fixed sum;
  for (const Layer& layer : layers) {
    sum = sum + layer.hardness;
  }
  const Fixed count = Fixed::whole(static_cast<std::int32_t>(layers.size()));
  return held(divide(exact(thickness) * exact(sum), exact(count)));
}

/// Along the line through `position`. It has no bodies if that misses the solid.
std::optional<Crossing> measure_line(const ProjectileType& type, const Contact& contact,
                                     const Vec3& position, const Direction& travel,
                                     Fixed from_launch, const World& world,
                                     const QueryTime& query_time, const BodyFilter& may_hit) {
  const Scenario& scenario = world.scenario();
  const Sweep ray = ray_through(position, travel);
  const Fixed whole = length(ray.travel());
  const auto distance_to = [&](Unit share) { return std::max(whole * share - kSlack, Fixed{}); };
  const auto passages_to = [&](Fixed reach) {
    return world.passages(ray, {ray.from, ray.at(share_within(reach + kSlack, whole)), {}},
                          query_time, [&](BodyId body) {
                            return may_hit(body) &&
                                   (voxels_of(scenario[body]) != nullptr ||
                                    hardness_of(scenario[body], 0, type, scenario));
                          });
  };

  const Fixed lead = lead_of(type.radius, contact.touch, travel) + kSlack;
  std::vector<BodyPassage> ahead = passages_to(lead + type.radius);
  const auto first = std::find_if(ahead.begin(), ahead.end(), [&](const BodyPassage& one) {
    return one.body == contact.body && whole * one.passage.out >= kSlack * kHalf;
  });
  if (first == ahead.end() || distance_to(first->passage.in) > lead + type.radius) {
    return Crossing{};
  }

  const auto hardness_in = [&](const BodyPassage& one) {
    return hardness_of(scenario[one.body], one.passage.block, type, scenario);
  };
  if (!hardness_in(*first)) {
    return std::nullopt;
  }
  // All of a solid is passed over at once, so blocks that the sphere's tail would reach count too.
  const Fixed tail = voxels_of(scenario[contact.body]) != nullptr
                         ? std::min(lead, times(type.radius, Fixed::whole(4)))
                         : Fixed{};

  // Each round takes in whatever starts before the end so far, or within the gap after it.
  const Passage start = first->passage;
  Crossing crossing{{}, distance_to(start.out), {}};
  std::vector<Layer> layers;
  for (Fixed searched{-1}; searched != crossing.distance;) {
    searched = crossing.distance;
    const Fixed reach =
        searched + std::max({type.penetration->merge_gap - kSlack, kSlack, tail + tail});
    crossing.tail = tail;
    crossing.bodies.clear();
    layers.clear();
    std::optional<BodyId> last_sheet;
    for (const BodyPassage& one : passages_to(reach)) {
      const auto& [body, passage] = one;
      if (passage.out < start.in || whole * passage.out < kSlack * kHalf ||
          distance_to(passage.in) > reach) {
        continue;
      }
      if (!hardness_in(one) || crossing.bodies.size() == limits::kSolidsPerMedium) {
        crossing.distance = hardness_in(one) ? crossing.distance
                                             : std::min(crossing.distance, distance_to(passage.in));
        crossing.tail = std::clamp(distance_to(passage.in) - crossing.distance, {}, tail);
        break;
      }
      if (passage.out == Unit::one() && body == contact.body) {
        return std::nullopt;
      }
      if (passage.out != Unit::one()) {  // Endless ground stops it when it gets there.
        // Two sheets of one mesh, this near, are the faces of a wall that is not closed.
        const bool is_far_face = passage.in == passage.out && last_sheet == body;
        last_sheet = passage.in == passage.out ? std::optional(body) : std::nullopt;
        crossing.bodies.push_back(body);
        layers.push_back({is_far_face ? layers.back().out : distance_to(passage.in),
                          distance_to(passage.out), *hardness_in(one)});
        crossing.distance = std::max(crossing.distance, distance_to(passage.out));
      }
    }
  }
  if (crossing.bodies.empty()) {
    return std::nullopt;  // Another block, at the same place, stops it.
  }
  Fixed entry = std::min(distance_to(start.in), crossing.distance);

  // One that was launched on or in a closed mesh first meets it on the way out, and pays then.
  if (start.in == Unit{} && contact.touch.kind == ShapeHit::Kind::kSurface &&
      distance_to(start.out) <= lead) {
    const Sweep back = ray_through(position - travel * (kSlack + kSlack), -travel);
    const auto behind = world.passages(back, {back.from, back.from, {}}, query_time,
                                       [&](BodyId body) { return body == contact.body; });
    if (!behind.empty() && behind.front().passage.in == Unit{}) {
      entry = entry -
              std::min(length(back.travel()) * behind.front().passage.out + kSlack, from_launch);
      const auto own = std::find(crossing.bodies.begin(), crossing.bodies.end(), contact.body);
      if (own != crossing.bodies.end()) {
        layers[static_cast<std::size_t>(own - crossing.bodies.begin())].in = entry;
      }
    }
  }
  crossing.cost = type.penetration->mean_hardness ? mean_cost_of(layers, crossing.distance - entry)
                                                  : cost_of(layers, entry, crossing.distance);
  return crossing;
}

}  // namespace

std::optional<Fixed> hardness_of(const Body& body, BlockId block, const ProjectileType& type,
                                 const Scenario& scenario) {
  if (body.actor || body.volume) {
    return std::nullopt;
  }
  const std::optional<MaterialId> material = material_of(body, block);
  const std::optional<Fixed> own = material ? scenario[*material].hardness : std::nullopt;
  return own || !type.penetration ? own : type.penetration->default_hardness;
}

std::optional<Crossing> measure_crossing(const ProjectileType& type, const Contact& contact,
                                         const Vec3& position, const Direction& travel,
                                         Fixed from_launch, const World& world,
                                         const QueryTime& query_time, const BodyFilter& may_hit) {
  const auto measure_from = [&](const Vec3& point) {
    return measure_line(type, contact, point, travel, from_launch, world, query_time, may_hit);
  };
  std::optional<Crossing> crossing = measure_from(position);
  if (crossing && crossing->bodies.empty() && type.radius != Fixed{}) {
    // Its centre goes by, so it pays for the line through the point that it touched, just inside.
    constexpr Fixed kBite{1 << 16};
    const Vec3 aside = flattened(contact.touch.normal * -type.radius, travel);
    crossing = measure_from(position + aside + normalize(aside).value_or(Direction{}) * kBite);
  }
  if (crossing && crossing->bodies.empty()) {
    crossing->bodies = {contact.body};
    crossing->tail = voxels_of(world.scenario()[contact.body]) != nullptr ? type.radius : Fixed{};
  }
  return crossing;
}

}  // namespace projsim
