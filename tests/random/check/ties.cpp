#include "tests/random/check/ties.h"

#include <projsim/queries.h>

#include <algorithm>
#include <cmath>

#include "tests/support/real.h"

namespace projsim::test {
namespace {

bool is_wet_or_gated(const Body& body) {
  const Voxels* voxels = voxels_of(body);
  return voxels != nullptr &&
         std::any_of(voxels->palette.begin(), voxels->palette.end(),
                     [](const Block& block) { return block.water != Fixed{} || block.portal; });
}

}  // namespace

Ties::Ties(const Scenario& scenario) {
  for (const ProjectileType& type : scenario.projectile_types) {
    if (std::holds_alternative<Homing>(type.movement)) {
      homing_types_.emplace_back(type.name);
    }
  }
  for (std::size_t i = 0; i < scenario.bodies.size(); ++i) {
    const Body& body = scenario.bodies[i];
    if (body.actor) {
      actors_.push_back(static_cast<BodyId>(i));
    }
    if (body.actor && body.actor->aim_point) {
      points_.push_back(*body.actor->aim_point);
    }
    if (is_wet_or_gated(body)) {
      wet_or_gated_builds_.push_back(static_cast<BodyId>(i));
    }
  }
}

bool Ties::lie_ahead(std::span<const Event> events, std::span<const ProjectileState> shots,
                     const Simulation& simulation) {
  for (const Event& event : events) {
    const auto* aim = std::get_if<events::Aim>(&event.details);
    if (aim != nullptr && aim->position) {
      points_.push_back(*aim->position);
    }
    if (aim == nullptr && !std::holds_alternative<events::Align>(event.details)) {
      continue;
    }
    for (const BodyId actor : actors_) {
      const Vec3 here = simulation.body(actor).position;
      for (const Vec3& there : places_to_aim_at(simulation)) {
        has_half_turn_ = has_half_turn_ || (here.x == there.x && here != there);
      }
    }
  }
  return has_half_turn_ || std::any_of(shots.begin(), shots.end(), [&](const auto& shot) {
           return has_target_dead_astern(shot, simulation) || is_between_cells(shot, simulation);
         });
}

std::vector<Vec3> Ties::places_to_aim_at(const Simulation& simulation) const {
  std::vector<Vec3> places = points_;
  for (const BodyId actor : actors_) {
    places.push_back(simulation.body(actor).position);
  }
  return places;
}

bool Ties::homes(const ProjectileState& shot) const {
  return std::find(homing_types_.begin(), homing_types_.end(), shot.type) != homing_types_.end();
}

bool Ties::has_target_dead_astern(const ProjectileState& shot, const Simulation& simulation) const {
  if (!homes(shot)) {
    return false;
  }
  const std::vector<Vec3> places = places_to_aim_at(simulation);
  return std::any_of(places.begin(), places.end(), [&](const Vec3& place) {
    const Real3 way = real(place - shot.position);
    const Real3 travel = real(shot.velocity);
    return norm(cross(way, travel)) < -1e-8 * dot(way, travel);
  });
}

/// The plane between two cells belongs to the one on the right.
bool Ties::is_between_cells(const ProjectileState& shot, const Simulation& simulation) const {
  return std::any_of(wet_or_gated_builds_.begin(), wet_or_gated_builds_.end(), [&](BodyId build) {
    const auto [position, angles, velocity, is_in_play, health] = simulation.body(build);
    const Vec3 degrees{angles.x.degrees, angles.y.degrees, angles.z.degrees};
    const double x = turned_back(real(shot.position - position), real(degrees)).x;
    constexpr double kSmallestHalfSize = 0.125;
    return std::abs(std::remainder(x, kSmallestHalfSize)) < 1e-9;
  });
}

}  // namespace projsim::test
