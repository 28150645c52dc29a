// Deflects or destroys a projectile that an actor or another projectile strikes in flight.
#include "sim/collision/collider.h"
#include "sim/flight/projectile_broad_phase.h"
#include "sim/weapons/weapon_context.h"

namespace projsim {
namespace {

void strike_projectile(const WeaponContext& context, std::size_t slot,
                       std::optional<BodyId> striker, const Direction& direction) {
  Projectiles& projectiles = context.projectiles;
  const Shot shot = projectiles.shot(slot, context.scenario);
  const ProjectileType& type = context.scenario[shot.type];
  const Fixed time = to_fixed(context.instant());
  Flight& flight = projectiles.flights[slot];
  ExtendedState& extended = projectiles.extended(slot);
  if (type.when_struck->is_destroyed) {
    const Ending ending{.reason = EndReason::kStruck,
                        .burst = {{flight.position, flight.velocity}, flight.position},
                        .origin = flight.origin,
                        .travelled = flight.travelled,
                        .pool_slot = extended.slot};
    apply_outcomes(context, std::array{Outcome{shot, slot, time, false, ending}});
    return;
  }
  flight.velocity = direction * type.when_struck->speed.value_or(length(flight.velocity));
  if (!std::holds_alternative<Flying>(type.movement) &&
      !std::holds_alternative<Homing>(type.movement)) {
    extended.phase = ExtendedState::Phase::kLoose;
  }
  extended.off_parabola = extended.is_deflected = true;
  extended.owner = striker;
  extended.left_owner = false;
  extended.target.reset();
  extended.struck.clear();
  const auto by = striker ? std::optional(context.name_of(*striker)) : std::nullopt;
  context.emit(time, shot, events::Deflect{by, flight.position, flight.velocity});
}

}  // namespace

void strike_nearest(const WeaponContext& context, const StrikeCommand& command) {
  const Body& body = context.scenario[command.actor];
  const Vec3 eyes =
      context.position_of(command.actor) + context.scenario.up * body.actor->eye_height;
  const QueryTime now = QueryTime::instant(context.instant());
  context.world.prepare(now.when);
  const auto is_in_sight = [&](const Vec3& point) {
    return has_line_of_sight(context.world, eyes, point, now);
  };
  std::optional<Fixed> least;
  std::size_t nearest = 0;
  for (const std::size_t slot : context.projectiles.in_order(context.scenario)) {
    if (const std::optional<ProjectileBroadPhase::Proxy> target = as_target(context, slot)) {
      const Vec3 from = eyes - target->centre;
      const Vec3 on_cube = nearest_point(std::get<Box>(target->shape), from);
      const Fixed distance = length(from - on_cube);
      if ((!least || distance < *least) &&
          (distance > command.reach || is_in_sight(target->centre + on_cube) ||
           is_in_sight(target->centre))) {
        least = distance;
        nearest = slot;
      }
    }
  }
  const bool reaches = least && *least <= command.reach;
  context.emit({}, events::Strike{body.name, least, !reaches});
  if (reaches) {
    const std::optional<Direction> back = normalize(-context.projectiles.flights[nearest].velocity);
    strike_projectile(context, nearest, command.actor,
                      command.direction.value_or(back.value_or(context.scenario.up)));
  }
}

void intercept(const WeaponContext& context, const Outcome& outcome,
               const Interception& interception) {
  const std::vector<Flight>& flights = context.projectiles.flights;
  const auto found = std::find_if(flights.begin(), flights.end(), [&](const Flight& flight) {
    return flight.key == interception.key;
  });
  // The struck projectile may have ended or stopped in the same step.
  if (const auto slot = static_cast<std::size_t>(found - flights.begin());
      found != flights.end() && as_target(context, slot)) {
    strike_projectile(context, slot, outcome.owner, interception.direction);
  }
}

}  // namespace projsim
