#include "sim/projectiles/penetration.h"

#include <algorithm>

#include "sim/math/algebra.h"
#include "sim/projectiles/stride.h"
#include "sim/world/surfaces.h"

namespace projsim {
namespace {

/// From a little behind `position`, so that the surface there is ahead, to the edge of the range.
Sweep ray_through(const Vec3& position, const Direction& travel) {
  const Stride endless{
      {position - travel * kSlack, {}}, {position + travel * Fixed::whole(4'000'000), {}}, {}};
  return {
      endless.from.position, endless.at(leaves_range(endless).value_or(Unit::one())).position, {}};
}

/// How far ahead of a sphere's centre the surface that it touches can be.
Fixed lead_of(Fixed radius, const Touch& touch, const Direction& travel) {
  const Fixed closing =
      touch.kind == Touch::Kind::kInside ? kOne : -dot(travel * kOne, touch.normal);
  return std::min(quotient(radius, std::max(closing, Fixed{1})), limits::kCoordinate);
}

/// Along the line through `position`. It has no bodies if that misses the solid.
std::optional<Crossing> measure_line(const ProjectileType& type, const Contact& contact,
                                     const Vec3& position, const Direction& travel,
                                     Fixed from_launch, const World& world, const Sight& sight,
                                     const BodyFilter& may_hit) {
  const Scenario& scenario = world.scenario();
  const Sweep ray = ray_through(position, travel);
  const Fixed whole = length(ray.travel());
  const auto distance_to = [&](Unit share) { return std::max(whole * share - kSlack, Fixed{}); };
  const auto passages_to = [&](Fixed reach) {
    return world.passages(
        ray, {ray.from, ray.at(share_within(reach + kSlack, whole)), {}}, sight, [&](BodyId body) {
          return may_hit(body) && (voxels_of(scenario[body]) != nullptr ||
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
  Fixed hardness;
  for (Fixed searched{-1}; searched != crossing.distance;) {
    searched = crossing.distance;
    const Fixed reach =
        searched + std::max({type.penetration->merge_gap - kSlack, kSlack, tail + tail});
    crossing.tail = tail;
    crossing.bodies.clear();
    hardness = {};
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
        crossing.bodies.push_back(body);
        hardness = hardness + *hardness_in(one);
        crossing.distance = std::max(crossing.distance, distance_to(passage.out));
      }
    }
  }
  if (crossing.bodies.empty()) {
    return std::nullopt;  // Another block, at the same place, stops it.
  }
  Fixed thickness = crossing.distance - distance_to(start.in);

  // One that was launched on or in a closed mesh first meets it on the way out, and pays then.
  if (start.in == Unit{} && contact.touch.kind == Touch::Kind::kSurface &&
      distance_to(start.out) <= lead) {
    const Sweep back = ray_through(position - travel * (kSlack + kSlack), -travel);
    const auto behind = world.passages(back, {back.from, back.from, {}}, sight,
                                       [&](BodyId body) { return body == contact.body; });
    if (!behind.empty() && behind.front().passage.in == Unit{}) {
      thickness = thickness + std::min(length(back.travel()) * behind.front().passage.out + kSlack,
                                       from_launch);
    }
  }
  // Rounded and held only once, so that it costs the same in however many pieces it is.
  const Fixed count = Fixed::whole(static_cast<std::int32_t>(crossing.bodies.size()));
  crossing.cost = held(divide(exact(thickness) * exact(hardness), exact(count)));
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
                                         Fixed from_launch, const World& world, const Sight& sight,
                                         const BodyFilter& may_hit) {
  const auto measure_from = [&](const Vec3& point) {
    return measure_line(type, contact, point, travel, from_launch, world, sight, may_hit);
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
