// Fires one volley: takes a round, aims, and launches each projectile in its formation and spread.
#include "sim/weapons/weapon_context.h"

namespace projsim {
namespace {

/// Returns the direction of projectile `index` of `count`, in a formation about `frame`.
Direction formation_direction(const Formation& formation, const Frame& frame, std::uint32_t index,
                              std::uint32_t count) {
  const auto scaled_angle = [](Fixed degrees, std::int64_t numerator, std::int64_t denominator) {
    return Angle{{to_int64(divide(exact(degrees) * Int<40>(numerator), Int<40>(denominator)))}};
  };
  if (formation.kind == Formation::Kind::kRing) {
    const SinCos out = sin_cos(formation.angle);
    const SinCos around = sin_cos(scaled_angle(Fixed::whole(360), index, count));
    return frame.apply(Direction{out.sin * around.sin, out.sin * around.cos, out.cos});
  }
  // A fan of 360 degrees has one more gap, or its first and last projectiles would coincide.
  const std::int64_t gaps =
      formation.angle.degrees == Fixed::whole(360) ? count : std::max(count - 1, 1U);
  const SinCos yaw =
      sin_cos(scaled_angle(formation.angle.degrees, 2 * std::int64_t{index} + 1 - count, 2 * gaps));
  return frame.apply(Direction{.x = yaw.sin, .z = yaw.cos});
}

/// Returns the frame and the velocity of one projectile, after the spread.
std::pair<Frame, Vec3> apply_spread(const Spread& spread, Frame frame, Fixed speed,
                                    RandomStream random) {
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

/// Returns the command's aim, with `Aim::Owners` replaced by what the owner aims at.
std::optional<Aim> resolve_aim(const WeaponContext& context, const FireCommand& fire) {
  if (!fire.aim || !std::holds_alternative<Aim::Owners>(fire.aim->target)) {
    return fire.aim;
  }
  const auto [target, point] = context.owners_aim(fire.launcher);
  if (target) {
    return Aim{*target, fire.aim->high_arc};
  }
  return point ? std::optional(Aim{*point, fire.aim->high_arc}) : std::nullopt;
}

bool has_pool_slot(const WeaponContext& context, const FireCommand& fire) {
  const ProjectileType& type = context.scenario[fire.type];
  return !type.pool ||
         context.pools.has_free({context.scenario[fire.launcher].name, type.name}, *type.pool);
}

/// Takes a round from the chamber if the launcher can fire, or else emits the reason why it cannot.
bool take_round(const WeaponContext& context, const FireCommand& fire, const EventSource& source) {
  Items& items = context.items;
  std::string_view refusal = items.why_unusable(fire.launcher, context.actors);
  refusal = refusal.empty() && items.is_holstered(fire.launcher) ? "holstered" : refusal;
  const std::optional<std::uint32_t> chamber = items.chamber(fire.launcher);
  if (refusal.empty() && chamber == 0U) {
    context.emit(source, events::DryFire{});
    return false;
  }
  refusal = refusal.empty() && !has_pool_slot(context, fire) ? "pool_empty" : refusal;
  if (!refusal.empty()) {
    context.emit(source, events::NoFire{refusal});
    return false;
  }
  if (chamber) {
    items.edit(fire.launcher).chamber = *chamber - 1;
  }
  return true;
}

}  // namespace

bool fire_volley(const WeaponContext& context, Volley volley) {
  FireCommand& fire = volley.fire;
  const Launcher& launcher = context.scenario[fire.launcher];
  const EventSource source{launcher.name, volley.action};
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
                : std::pair{aim, aim.forward * fire.speed};
    launch(context, {shot, now, muzzle.position, frame, velocity + muzzle.inherited_velocity,
                     fire.rewind, unreachable, volley.charge, volley.weakness, fire.aim});
  }
  return true;
}

}  // namespace projsim
