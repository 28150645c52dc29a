// What follows from a projectile's type.
#pragma once

#include <projsim/scenario.h>

#include <cstdint>

#include "sim/flight/flying.h"
#include "sim/world/world.h"

namespace projsim {

inline bool counts_distance(const ProjectileType& type) {
  const auto* flying = std::get_if<Flying>(&type.movement);
  return type.max_distance || type.strike.falloff || !type.trail.empty() ||
         std::holds_alternative<Hitscan>(type.movement) ||
         (flying != nullptr && flying->gravity_after != Fixed{});
}

/// Whether a step that meets nothing is no more than `advanced`.
inline bool is_plain(const ProjectileType& type) {
  const auto* flying = std::get_if<Flying>(&type.movement);
  return flying != nullptr && is_plain(*flying) && flying->look_ahead == Fixed{} &&
         !counts_distance(type) && !type.attitude && !type.proximity && !flying->in_water &&
         !type.tether && !type.filter.hit_owner_later && !type.filter.hit_projectiles &&
         !type.filter.use_portals;
}

/// How it sees the world as that stands at `time`, apart from any margin.
inline QueryTime query_time_at(const ProjectileType& type, Fixed rewind, const Seconds& time) {
  return {{time, time}, rewind, {}, type.rewinds_poses_only};
}

/// How it sees the world during `when`, which is a part of `step`.
inline QueryTime query_time_of(const ProjectileType& type, Fixed rewind, const Interval& when,
                               const Interval& step) {
  return {type.frozen_poses ? Interval{step.end, step.end} : when, rewind, type.actor_margin,
          type.rewinds_poses_only};
}

/// Whether a move runs along a surface, as nearly as the rounding of many steps leaves it.
inline bool runs_along(const Vec3& move, const Direction& normal) {
  const std::int64_t size = largest_part(move).raw;
  return -dot(move, normal) <= std::min(kWaver + Fixed{size >> 27}, Fixed{size >> 16});
}

/// One that starts inside has no surface to take a normal from, so it faces its own way.
inline Direction normal_of(const ShapeHit& touch, const Vec3& velocity, const Direction& up) {
  return touch.kind == ShapeHit::Kind::kInside ? normalize(-velocity).value_or(up) : touch.normal;
}

inline bool sticks_in_projectiles(const ProjectileType& type) {
  const auto* stick = std::get_if<impacts::Stick>(&type.impact.kind);
  return stick != nullptr && stick->into_projectiles;
}

inline const Impact& impact_on(const Body& body, const ProjectileType& type) {
  return body.actor && type.actor_impact ? *type.actor_impact : type.impact;
}

/// The entry that spawns child `number`, which counts from 1 through them all. Null past the last.
inline const Spawn* spawn_of(const ProjectileType& parent, std::uint32_t number) {
  for (const Spawn& spawn : parent.spawns) {
    if (number <= spawn.count) {
      return &spawn;
    }
    number -= spawn.count;
  }
  return nullptr;
}

}  // namespace projsim
