// Fires one volley: takes a round, aims, and launches each projectile in its formation and spread.
#include "sim/weapons/gun.h"
#include "sim/weapons/shooter.h"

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
    return Aim{*target, fire.aim->high_arc, fire.aim->part};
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

/// Finds a volley's muzzle and aim, and then makes the launch of each of its projectiles.
class AimedVolley {
 public:
  /// `volley` must outlast this. Its command gets the direction and the aim that it will have.
  AimedVolley(const WeaponContext& context, Volley& volley, const ProjectileId& first)
      : context_(context), volley_(volley) {
    FireCommand& fire = volley.fire;
    if (fire.velocity) {
      fire.direction = normalize(*fire.velocity);
      fire.speed = length(*fire.velocity);
      fire.aim.reset();
    }
    muzzle_ = muzzle_of(fire, context.world, now_);
    fire.aim = resolve_aim(context, fire);
    if (fire.aim) {
      if (!launcher_.sight) {
        context.aimed.push_back({first, muzzle_, fire});
      }
      const AimedShot aimed =
          aim_from(muzzle_, fire, context.world, context.clock, now_, context.budget.steps_left());
      muzzle_ = aimed_along(muzzle_, aimed.direction, launcher_, context.scenario.up);
      is_unreachable_ = aimed.miss != Fixed{};
    }
    if (!fire.velocity) {
      fire.speed = speed_along(muzzle_.frame.forward, fire.speed, launcher_, context.scenario.up);
    }
    muzzle_.position = barrel_end(muzzle_, fire, context.world, now_);
    if (launcher_.recoil || launcher_.bloom || launcher_.shooter) {
      disturb_aim(first);
    }
  }

  /// Returns the launch along the aim.
  Launch launch_of(const ProjectileId& id) const {
    const FireCommand& fire = volley_.fire;
    return {{id, fire.type, fire.type, fire.launcher, handle_of(id)},
            now_,
            muzzle_.position,
            muzzle_.frame,
            fire.velocity.value_or(muzzle_.frame.forward * fire.speed + muzzle_.inherited_velocity),
            fire.rewind,
            is_unreachable_,
            volley_.charge,
            volley_.weakness + kOne - fire.damage_scale,
            fire.aim,
            fire.lifetime};
  }

  /// Turns the launch of projectile `index` to its place in the formation, and then by the spread.
  void scatter(Launch& launch, std::uint32_t index, std::uint32_t count) const {
    const FireCommand& fire = volley_.fire;
    launch.is_outer = index != count / 2;
    if (launcher_.formation) {
      launch.frame = Frame::looking(
          formation_direction(*launcher_.formation, muzzle_.frame, index, count), muzzle_.frame.up);
      launch.velocity = launch.frame.forward * fire.speed + muzzle_.inherited_velocity;
    }
    const Spread& spread = spread_;
    const auto random = [&] {
      const std::uint64_t key =
          fire.seed ? std::uint64_t{*fire.seed} << 32 | index : launch.shot.key;
      return RandomStream(context_.scenario.seed, key, "spread");
    };
    if (spread.cone != Angle{} || spread.triangular != Unit{}) {
      std::tie(launch.frame, launch.velocity) =
          apply_spread(spread, launch.frame, fire.speed, random());
      launch.velocity = launch.velocity + muzzle_.inherited_velocity;
    } else if (spread.by_distance != Fixed{} && fire.aim) {
      launch.frame =
          Frame::looking(stray_by_distance(launch.frame.forward, random()), launch.frame.up);
      launch.velocity = launch.frame.forward * fire.speed + muzzle_.inherited_velocity;
    }
  }

 private:
  /// Applies the recoil, the bloom and the shooter's error, which all the projectiles share.
  void disturb_aim(const ProjectileId& first) {
    const FireCommand& fire = volley_.fire;
    auto [up, side, bloom] = kick_of(context_, fire.launcher);
    spread_.cone.degrees = std::min(spread_.cone.degrees + bloom, Fixed::whole(180));
    if (launcher_.shooter) {
      RandomStream random(context_.scenario.seed, fire.seed ? *fire.seed : handle_of(first), "aim");
      up = up + normal_error(launcher_.shooter->aim_error, random);
      side = side + normal_error(launcher_.shooter->aim_error, random);
    }
    if (!fire.velocity) {
      muzzle_.frame = turned(muzzle_.frame, up, side);
    }
  }

  /// Returns the way to the aimed point, once `Spread::by_distance` has moved that.
  Direction stray_by_distance(const Direction& forward, RandomStream random) const {
    const Direction& up = context_.scenario.up;
    const Fixed distance =
        length(sighted_spot(launcher_.sight.value_or(Sight{}), *volley_.fire.aim, muzzle_.position,
                            context_.world, QueryTime::instant(now_, volley_.fire.rewind)) -
               muzzle_.position);
    const Fixed most =
        times(launcher_.spread.by_distance,
              {to_int64(square_root(shift_up<Fixed::kFractionBits>(exact(distance))))});
    const Direction north = perpendicular_to(up, {.z = Unit::one()});
    const Vec3 along = north * (most * random.triangular());
    const Vec3 across = cross(up, north) * (most * random.triangular());
    return normalize(forward * distance + along + across).value_or(forward);
  }

  const WeaponContext& context_;
  const Volley& volley_;
  const Launcher& launcher_ = context_.scenario[volley_.fire.launcher];
  Seconds now_ = context_.instant();
  Muzzle muzzle_;
  Spread spread_ = launcher_.spread;
  bool is_unreachable_ = false;
};

}  // namespace

bool fire_volley(const WeaponContext& context, Volley volley) {
  const FireCommand& fire = volley.fire;
  const EventSource source{context.scenario[fire.launcher].name, volley.action};
  if (!take_round(context, fire, source)) {
    return false;
  }
  ProjectileId id{source.launcher, context.now, context.numbering.next(fire)};
  const AimedVolley aimed(context, volley, id);
  after_round(context, fire.launcher, id);
  const std::uint32_t count = count_of(fire, context.scenario);
  for (std::uint32_t index = 0; index < count; ++index, ++id.number) {
    if (index > 0 && !has_pool_slot(context, fire)) {
      context.emit(source, events::NoFire{"pool_empty"});
      break;
    }
    Launch one = aimed.launch_of(id);
    aimed.scatter(one, index, count);
    launch(context, one);
  }
  return true;
}

Launch first_launch_of(const WeaponContext& context, FireCommand fire) {
  const ProjectileId id{context.scenario[fire.launcher].name, context.now};
  Volley volley{fire};
  const AimedVolley aimed(context, volley, id);
  Launch one = aimed.launch_of(id);
  if (fire.seed) {
    aimed.scatter(one, 0, count_of(fire, context.scenario));
  }
  return one;
}

}  // namespace projsim
