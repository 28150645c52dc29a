// Fires one volley: takes a round, aims, and launches each projectile in its formation and spread.
#include "sim/base/random_stream.h"
#include "sim/weapons/weapon_context.h"

namespace projsim {
namespace {

/// Returns the direction of projectile `index` of `count`, in a formation about `frame`.
Direction formation_direction(const Formation& formation, const Frame& frame, std::uint32_t index,
                              std::uint32_t count) {
  const auto part = [](Fixed whole, std::int64_t taken, std::int64_t of) {
    return Angle{{to_int64(divide(exact(whole) * Int<40>(taken), Int<40>(of)))}};
  };
  if (formation.kind == Formation::Kind::kRing) {
    const SinCos out = sin_cos(formation.angle);
    const SinCos around = sin_cos(part(Fixed::whole(360), index, count));
    return frame.apply(Direction{out.sin * around.sin, out.sin * around.cos, out.cos});
  }
  // The two ends of a full circle would be the same.
  const std::int64_t gaps =
      formation.angle.degrees == Fixed::whole(360) ? count : std::max(count - 1, 1U);
  const SinCos yaw =
      sin_cos(part(formation.angle.degrees, 2 * std::int64_t{index} + 1 - count, 2 * gaps));
  return frame.apply(Direction{.x = yaw.sin, .z = yaw.cos});
}

struct LaunchDirection {
  Frame frame;
  Vec3 velocity;
};

LaunchDirection apply_spread(const Spread& spread, Frame frame, Fixed speed, RandomStream random) {
  if (spread.cone != Angle{}) {
    frame = Frame::looking(random.within(frame, spread.cone), frame.up);
  }
  if (spread.triangular == Unit{}) {
    return {frame, frame.forward * speed};
  }
  // The direction is halved, so that the sum fits a `Unit`.
  Vector<Unit> half = frame.forward * kHalf;
  for (const Axis axis : kAxes) {
    half[axis] = half[axis] + random.triangular() * spread.triangular * kHalf;
  }
  return {Frame::looking(normalize(half).value_or(frame.forward), frame.up),
          half * (speed + speed)};
}

/// Returns the command's aim, with `Aim::Owners` replaced by the point or body that the owner aims
/// at.
std::optional<Aim> resolve_aim(const WeaponContext& context, const FireCommand& fire) {
  if (!fire.aim || !std::holds_alternative<Aim::Owners>(fire.aim->target)) {
    return fire.aim;
  }
  const std::optional<BodyId> owner = context.scenario[fire.launcher].owner;
  const AimTarget aim_target = owner ? context.actors.aim_target(*owner) : AimTarget{};
  if (aim_target.target) {
    return Aim{*aim_target.target, fire.aim->high_arc};
  }
  return aim_target.point ? std::optional(Aim{*aim_target.point, fire.aim->high_arc})
                          : std::nullopt;
}

bool has_pool_slot(const WeaponContext& context, const FireCommand& fire) {
  const ProjectileType& type = context.scenario[fire.type];
  return !type.pool ||
         context.pools.has_free({context.scenario[fire.launcher].name, type.name}, *type.pool);
}

/// Takes a round from the chamber if the launcher can fire, or else emits the reason why it cannot.
bool take_round(const WeaponContext& context, const FireCommand& fire, const Author& source) {
  Items& items = context.items;
  std::string_view obstacle =
      why_unusable(context.scenario, context.actors, context.items, fire.launcher);
  obstacle = obstacle.empty() && items.is_holstered(fire.launcher) ? "holstered" : obstacle;
  const std::optional<std::uint32_t> chamber = items.chamber(fire.launcher);
  if (obstacle.empty() && chamber == 0U) {
    context.emit(source, events::DryFire{});
    return false;
  }
  obstacle = obstacle.empty() && !has_pool_slot(context, fire) ? "pool_empty" : obstacle;
  if (!obstacle.empty()) {
    context.emit(source, events::NoFire{obstacle});
    return false;
  }
  if (chamber) {
    items.edit(fire.launcher).chamber = *chamber - 1;
  }
  return true;
}

}  // namespace

std::string_view why_unusable(const Scenario& scenario, const Actors& actors, const Items& items,
                              LauncherId launcher) {
  const std::optional<BodyId> owner = scenario[launcher].owner;
  if (owner && !actors.is_in_play(*owner)) {
    return actors.is_alive(*owner) ? "owner_absent" : "owner_killed";
  }
  return items.is_disabled(launcher) ? "disabled" : std::string_view();
}

bool fire_volley(const WeaponContext& context, Volley volley) {
  FireCommand& fire = volley.fire;
  const Launcher& launcher = context.scenario[fire.launcher];
  const Author source{launcher.name, volley.action};
  if (!take_round(context, fire, source)) {
    return false;
  }
  const Seconds now = context.instant();
  ProjectileId id{launcher.name, context.now, context.numbering.next(fire)};
  Muzzle muzzle = muzzle_of(fire, context.world, now);
  bool unreachable = false;
  fire.aim = resolve_aim(context, fire);
  if (fire.aim) {
    context.aimed.push_back({id, muzzle, fire});
    const AimedShot aimed =
        aim_from(muzzle, fire, context.world, context.clock, now, context.budget.steps_left());
    muzzle = aimed_along(muzzle, aimed.direction, launcher, context.scenario.up);
    unreachable = aimed.miss != Fixed{};
  }
  muzzle.position = barrel_end(muzzle, fire, context.world, now);

  const std::uint32_t count = count_of(fire, context.scenario);
  const bool spreads = launcher.spread.cone != Angle{} || launcher.spread.triangular != Unit{};
  for (std::uint32_t index = 0; index < count; ++index, ++id.number) {
    if (index > 0 && !has_pool_slot(context, fire)) {
      context.emit(source, events::NoFire{"pool_empty"});
      break;
    }
    const Shot shot{id, fire.type, fire.type, fire.launcher, hash_of(id)};
    const Frame aim =
        launcher.formation
            ? Frame::looking(formation_direction(*launcher.formation, muzzle.frame, index, count),
                             muzzle.frame.up)
            : muzzle.frame;
    const auto [frame, velocity] =
        spreads ? apply_spread(launcher.spread, aim, fire.speed, context.random(shot, "spread"))
                : LaunchDirection{aim, aim.forward * fire.speed};
    launch(context, {shot, now, muzzle.position, frame, velocity + muzzle.inherited_velocity,
                     fire.rewind, unreachable, volley.charge, volley.weakness, fire.aim});
  }
  return true;
}

}  // namespace projsim
