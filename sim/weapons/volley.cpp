#include "sim/weapons/scatter.h"
#include "sim/weapons/weapon_context.h"

namespace projsim {
namespace {

/// With no more than a point or a body in it.
std::optional<Aim> settled_aim(const WeaponContext& context, const FireCommand& fire) {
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

bool has_slot(const WeaponContext& context, const FireCommand& fire) {
  const ProjectileType& type = context.scenario[fire.type];
  return !type.pool ||
         context.pools.has_free({context.scenario[fire.launcher].name, type.name}, *type.pool);
}

/// Takes a round from the chamber, if it may fire.
bool make_ready(const WeaponContext& context, const FireCommand& fire, const Author& author) {
  Items& items = context.items;
  std::string_view obstacle =
      why_unusable(context.scenario, context.actors, context.items, fire.launcher);
  obstacle = obstacle.empty() && items.is_holstered(fire.launcher) ? "holstered" : obstacle;
  const std::optional<std::uint32_t> chamber = items.chamber(fire.launcher);
  if (obstacle.empty() && chamber == 0U) {
    context.emit(author, events::DryFire{});
    return false;
  }
  obstacle = obstacle.empty() && !has_slot(context, fire) ? "pool_empty" : obstacle;
  if (!obstacle.empty()) {
    context.emit(author, events::NoFire{obstacle});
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
  const Author author{launcher.name, volley.action};
  if (!make_ready(context, fire, author)) {
    return false;
  }
  const Seconds now = context.instant();
  ProjectileId id{launcher.name, context.now, context.numbering.next(fire)};
  Muzzle muzzle = muzzle_of(fire, context.world, now);
  bool unreachable = false;
  fire.aim = settled_aim(context, fire);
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
    if (index > 0 && !has_slot(context, fire)) {
      context.emit(author, events::NoFire{"pool_empty"});
      break;
    }
    const Shot shot{id, fire.type, fire.type, fire.launcher, hash_of(id)};
    const Frame aim =
        launcher.formation
            ? Frame::looking(in_formation(*launcher.formation, muzzle.frame, index, count),
                             muzzle.frame.up)
            : muzzle.frame;
    const auto [frame, velocity] =
        spreads ? scattered(launcher.spread, aim, fire.speed, context.random(shot, "spread"))
                : Departure{aim, aim.forward * fire.speed};
    launch(context, {shot, now, muzzle.position, frame, velocity + muzzle.carry, fire.rewind,
                     unreachable, volley.charge, volley.weakness, fire.aim});
  }
  return true;
}

}  // namespace projsim
