#include "sim/weapons/muzzle.h"

#include <projsim/queries.h>

#include <utility>

#include "sim/flight/kinematics.h"
#include "sim/flight/step_context.h"
#include "sim/weapons/shooter.h"

namespace projsim {
namespace {

bool is_inside(const std::optional<Contact>& wall) {
  return wall && wall->touch.kind == ShapeHit::Kind::kInside;
}

/// Returns the point on `sweep` that is short of `wall` by the projectile's radius and a margin.
Vec3 point_before(const Contact& wall, const ProjectileType& type, const Sweep& sweep) {
  constexpr Fixed kMargin{1 << 16};  // 0.000015.
  return sweep.from +
         slowed(sweep.at(wall.touch.time) - sweep.from, type.radius - sweep.radius + kMargin);
}

/// Finds the solids that would stop a type of projectile, and keeps its start out of them.
struct WallQuery {
  const ProjectileType& type;
  World& world;
  QueryTime query_time;

  std::optional<Contact> first_wall(Sweep sweep, const std::vector<BodyId>& ignored = {}) const {
    if (!in_range(sweep.from) || !in_range(sweep.to)) {
      return std::nullopt;
    }
    const Scenario& scenario = world.scenario();
    world.prepare(query_time.when);
    sweep.arrival = Arrival::kInFront;
    return world.cast_from_launch(sweep, query_time, [&](BodyId body) {
      return !scenario[body].actor && !has(ignored, body) &&
             world.actors().may_hit(type.filter, std::nullopt, body);
    });
  }

  /// Returns the end of `sweep`, or a point just short of `wall` if the sweep pokes through that.
  Vec3 pull_back(const Sweep& sweep, const std::optional<Contact>& wall) const {
    if (!wall || is_inside(wall)) {
      return sweep.to;
    }
    // A projectile that starts inside a solid hits it at once, but a bouncing one would hang there.
    const bool stays = !std::holds_alternative<impacts::Bounce>(type.impact.kind) &&
                       is_inside(world.cast({sweep.to, sweep.to, {}}, query_time,
                                            [&](BodyId body) { return body == wall->body; }));
    return stays ? sweep.to : point_before(*wall, type, sweep);
  }

  /// Returns the first solid that a line enters, apart from any solid or block that it starts in.
  std::optional<Contact> first_wall_ahead(const Sweep& line, std::vector<BodyId> ignored) const {
    Unit start;
    const auto next_wall = [&] { return first_wall({line.at(start), line.to, {}}, ignored); };
    std::optional<Contact> wall = next_wall();
    for (; is_inside(wall); wall = next_wall()) {
      // A voxel grid is one body, so it is not ignored: the line resumes where it leaves the boxes
      // that it starts in, and any that join those. A body in which the line makes no progress is
      // ignored.
      Unit out = start;
      if (voxels_of(world.scenario()[wall->body]) != nullptr) {
        for (const auto& [body, passage] : world.passages(
                 line, line, query_time, [&](BodyId one) { return one == wall->body; })) {
          out = passage.in - out <= line.instant() ? std::max(out, passage.out) : out;
        }
      }
      if (std::exchange(start, out) == out) {
        ignored.push_back(wall->body);
      }
    }
    if (wall) {
      wall->touch.time = start + wall->touch.time * (Unit::one() - start);
    }
    return wall && max_abs_component(line.to - line.at(wall->touch.time)) > kSlack ? wall
                                                                                   : std::nullopt;
  }

  /// Pulls a muzzle back to its owner's side of any solid. The owner lifts the weapon to the
  /// muzzle's height and then holds it out level, so that low cover is not in the way.
  Vec3 keep_on_owners_side(BodyId owner, const Pose& pose, Vec3 muzzle) const {
    const Direction& up = world.scenario().up;
    const Vec3 reach = project_on_plane(muzzle - pose.position, up);
    const Vec3 middle =
        pose.position + up * dot(pose.rotation.apply(world.hull_of(owner).bounds().centre()), up);
    const Sweep lift{middle, muzzle - reach, {}};
    if (const auto ceiling = first_wall_ahead(lift, {owner});
        ceiling && first_wall_ahead({middle, muzzle, {}}, {owner})) {
      muzzle = pull_back(lift, ceiling) + reach;
    }
    Sweep arm{muzzle - reach, muzzle, type.radius};
    auto wall = reach != Vec3{} ? first_wall(arm) : std::nullopt;
    if (is_inside(wall)) {
      arm.radius = {};
      wall = first_wall(arm);
    }
    return pull_back(arm, wall);
  }
};

}  // namespace

Vec3 clamp_to_walls(const ProjectileType& type, World& world, const QueryTime& query_time,
                    const Vec3& from, const Vec3& to) {
  if (from == to) {
    return to;
  }
  // The sweep stops a little short of the world's bounds, so that rounding leaves it inside.
  const std::optional<Unit> edge = leaves_range({{from, {}}, {to, {}}, query_time.when});
  const Sweep sweep{from, edge ? from + slowed((to - from) * *edge, kSkin) : to, {}};
  const auto wall = WallQuery{type, world, query_time}.first_wall(sweep);
  return wall ? point_before(*wall, type, sweep) : to;
}

Muzzle muzzle_of(const FireCommand& fire, World& world, const Seconds& time) {
  const Scenario& scenario = world.scenario();
  const Launcher& launcher = scenario[fire.launcher];
  const ProjectileType& type = scenario[fire.type];
  Pose owner = launcher.owner ? world.pose_of(*launcher.owner, time) : Pose{};
  if (launcher.owner && fire.rewind != Fixed{} && !type.rewinds_poses_only) {
    world.prepare({time, time});
    owner.position =
        owner.position + world.platform_rewind_offset(*launcher.owner, time, fire.rewind);
  }
  const bool is_in_world = fire.direction || launcher.top;
  Muzzle muzzle{fire.position ? *fire.position : owner.to_parent(launcher.position),
                {is_in_world ? fire.direction.value_or(launcher.direction)
                             : owner.rotation.apply(launcher.direction),
                 {}}};
  const auto query_time = [&] { return query_time_at(type, fire.rewind, time); };
  if (launcher.owner && !fire.position) {
    const WallQuery walls{type, world, query_time()};
    muzzle.position = walls.keep_on_owners_side(*launcher.owner, owner, muzzle.position);
  }
  muzzle.breech = muzzle.position;
  const auto whole_frame = [&] {
    const std::optional<Direction>& top = fire.direction ? fire.top : launcher.top;
    return Frame::looking(muzzle.frame.forward, top.value_or(owner.rotation.apply(scenario.up)));
  };
  const bool is_pitched = launcher.elevation != Angle{} || launcher.max_pitch;
  if (launcher.barrel_length != Fixed{} || launcher.barrel_lift != Fixed{}) {
    muzzle.barrel = (launcher.has_level_barrel ? level_heading(whole_frame(), scenario.up)
                                               : muzzle.frame.forward) *
                    launcher.barrel_length;
    muzzle.position = muzzle.position + muzzle.barrel + scenario.up * launcher.barrel_lift;
  }
  // Most shots have no use for the rest of the frame, which takes a square root.
  if (type.offset != Vec3{} || type.attitude || launcher.formation ||
      launcher.spread.cone != Angle{} || launcher.spread.triangular != Unit{} || is_pitched ||
      launcher.recoil || launcher.bloom || launcher.shooter) {
    muzzle.frame = whole_frame();
    muzzle.position = clamp_to_walls(type, world, query_time(), muzzle.position,
                                     muzzle.position + muzzle.frame.apply(type.offset));
  }
  if (is_pitched && !fire.velocity) {
    muzzle.frame = pitched(muzzle.frame, launcher, scenario.up);
  }
  if (launcher.inherits_velocity && launcher.owner && !fire.velocity &&
      !std::holds_alternative<Hitscan>(type.movement)) {
    const std::optional<Actor>& actor = scenario[*launcher.owner].actor;
    const Vec3 velocity = clamp_length(world.velocity_of(*launcher.owner, time), limits::kSpeed);
    muzzle.inherited_velocity =
        actor && actor->on_ground && !world.actors().changes_of(*launcher.owner).overrides.falling
            ? project_on_plane(velocity, scenario.up)
            : velocity;
  }
  return muzzle;
}

Muzzle aimed_along(const Muzzle& muzzle, const Direction& direction, const Launcher& launcher,
                   const Direction& up) {
  const Vec3 barrel = (launcher.has_level_barrel ? perpendicular_to(up, direction) : direction) *
                      launcher.barrel_length;
  return {muzzle.position - muzzle.barrel + barrel, Frame::looking(direction, up),
          muzzle.inherited_velocity, barrel, muzzle.breech};
}

Vec3 barrel_end(const Muzzle& muzzle, const FireCommand& fire, World& world, const Seconds& time) {
  const Launcher& launcher = world.scenario()[fire.launcher];
  if (launcher.barrel_length == Fixed{} && launcher.barrel_lift == Fixed{}) {
    return muzzle.position;
  }
  const ProjectileType& type = world.scenario()[fire.type];
  const WallQuery walls{type, world, query_time_at(type, fire.rewind, time)};
  const Sweep barrel{muzzle.breech, muzzle.position, {}};
  const auto owner = launcher.owner ? std::vector{*launcher.owner} : std::vector<BodyId>();
  return walls.pull_back(barrel, walls.first_wall_ahead(barrel, owner));
}

AimedShot aim_from(const Muzzle& muzzle, const FireCommand& fire, World& world, const Clock& clock,
                   const Seconds& time, std::uint64_t& steps_left) {
  const Scenario& scenario = world.scenario();
  const ProjectileType& type = scenario[fire.type];
  const auto* body = std::get_if<BodyId>(&fire.aim->target);
  const Launcher& launcher = scenario[fire.launcher];
  std::optional<PerceivedTarget> perceived;
  if (body != nullptr && launcher.shooter) {
    perceived.emplace(*launcher.shooter, *fire.aim, *body, world, clock,
                      world.seen_by(query_time_at(type, fire.rewind, time), *body).end);
  }
  const auto target = [&](const Seconds& later) {
    if (body == nullptr) {
      return std::get<Vec3>(fire.aim->target);
    }
    if (perceived) {
      return perceived->after(later);
    }
    const Seconds seen = type.frozen_poses ? clock.seconds(clock.ticks(later)) : later;
    const QueryTime query_time =
        query_time_at(type, fire.rewind, narrow<Seconds::kBits>(time + seen));
    return aimed_point(*fire.aim, *body, world, world.seen_by(query_time, *body).end);
  };
  decltype(AimProblem::meets_frozen_target) meets_frozen_target;
  if (body != nullptr && world.exists(*body) && type.frozen_poses && !perceived &&
      std::holds_alternative<Flying>(type.movement)) {
    meets_frozen_target = [&](const Vec3& from, const Vec3& to, Tick step) {
      const Seconds end = narrow<Seconds::kBits>(time + clock.seconds(step));
      world.prepare({end, end});
      return in_range(from) && in_range(to) &&
             world.cast({from, to, type.radius},
                        query_time_of(type, fire.rewind, margin_at(type, step, clock), {end, end},
                                      {end, end}),
                        [&](BodyId other) { return other == *body; });
    };
  }
  const auto own_speed = [](const auto& movement) {
    if constexpr (requires { movement.speed; }) {
      return movement.speed;
    } else {
      return Fixed{};
    }
  };
  const Fixed speed = std::visit(own_speed, type.movement);
  Vec3 start = muzzle.position;
  Fixed given = fire.speed + launcher.level_speed;
  const auto point = [&]() -> AimedShot {
    if (launcher.sight) {
      const Vec3 spot = sighted_spot(*launcher.sight, *fire.aim, start, world,
                                     query_time_at(type, fire.rewind, time));
      return {normalize(spot - start).value_or(muzzle.frame.forward), {}, {}};
    }
    return solve_aim({type, speed != Fixed{} ? speed : given, start, target, fire.aim->high_arc,
                      speed != Fixed{} ? Vec3{} : muzzle.inherited_velocity, meets_frozen_target},
                     scenario, clock, steps_left);
  };
  // Turning moves the muzzle and may change the speed, so it aims again until both have settled.
  constexpr int kMostRounds = 24;
  for (int round = 1;; ++round) {
    const AimedShot shot = point();
    const Vec3 next = aimed_along(muzzle, shot.direction, launcher, scenario.up).position;
    const Fixed faster = speed_along(shot.direction, fire.speed, launcher, scenario.up);
    if (std::max(max_abs_component(next - std::exchange(start, next)),
                 abs(faster - std::exchange(given, faster))) < limits::kSmallestSize ||
        round == kMostRounds) {
      return shot;
    }
  }
}

}  // namespace projsim
