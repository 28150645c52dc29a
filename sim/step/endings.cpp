#include <algorithm>

#include "sim/step/phases.h"

namespace projsim {
namespace {

/// An ending's place in the order.
struct Turn {
  Fixed time;
  bool is_timer = false;
  ProjectileId id;
  std::size_t ending = 0;

  friend auto operator<=>(const Turn&, const Turn&) = default;
};

/// A projectile that starts inside has no surface to take a normal from, so it faces its own way.
Vec3 normal_of(const Touch& touch, const Vec3& velocity, const Direction& up) {
  const Direction normal =
      touch.kind == Touch::Kind::kInside ? normalize(-velocity).value_or(up) : touch.normal;
  return normal * Fixed::whole(1);
}

void meet(const Context& context, const Ending& ending, const ProjectileId& id,
          const ProjectileType& type, const Contact& contact) {
  const Body& body = context.scenario[contact.body];
  const auto& [position, velocity] = ending.at;
  const Vec3 normal = normal_of(contact.touch, velocity, context.scenario.up);
  if (!body.actor) {
    context.emit(ending.time, id, type, events::Impact{body.name, position, normal, velocity});
    return;
  }

  Actors& actors = context.state.actors;
  const bool was_alive = actors.exists(contact.body);
  // No actor has more health than the cap, so it changes no outcome.
  const Fixed damage =
      std::min(multiply(type.damage, contact.part->damage_multiplier).value_or(limits::kPoints),
               limits::kPoints);
  actors.deal(contact.body, damage);
  context.emit(ending.time, id, type,
               events::Hit{body.name, contact.part->name, damage, actors.health(contact.body),
                           position, normal, velocity});
  if (was_alive && !actors.exists(contact.body)) {
    context.emit(ending.time, id, type, events::Kill{body.name});
  }
}

}  // namespace

void apply_endings(const Context& context, std::span<const Ending> endings) {
  Projectiles& projectiles = context.state.projectiles;
  std::vector<Turn> turns;
  turns.reserve(endings.size());
  for (const Ending& ending : endings) {
    const auto* reason = std::get_if<EndReason>(&ending.cause);
    turns.push_back({ending.time, reason != nullptr && *reason == EndReason::kLifetime,
                     projectiles.id(ending.slot, context.scenario), turns.size()});
  }
  std::sort(turns.begin(), turns.end());

  for (const Turn& turn : turns) {
    const Ending& ending = endings[turn.ending];
    const ProjectileType& type = context.scenario[projectiles.flights[ending.slot].type];
    const auto* contact = std::get_if<Contact>(&ending.cause);
    if (contact != nullptr) {
      meet(context, ending, turn.id, type, *contact);
    }
    const EndReason reason =
        contact != nullptr ? EndReason::kImpact : std::get<EndReason>(ending.cause);
    context.emit(ending.time, turn.id, type, events::End{reason, ending.at.position});
  }

  // The endings are in order of slot.
  std::for_each(endings.rbegin(), endings.rend(),
                [&](const Ending& ending) { projectiles.remove(ending.slot); });
}

}  // namespace projsim
