// An actor's armour is a pool of points that takes damage before its health does.
#include "sim/combat/combat.h"

namespace projsim {

events::Armour wear_armour(const StepContext& context, BodyId actor, Fixed damage,
                           Unit penetration) {
  const Body& body = context.scenario[actor];
  const Fixed left = std::max(
      body.actor->armour - context.actors.changes_of(actor).overrides.armour_lost, Fixed{});
  const Fixed taken =
      std::min(damage * (body.actor->armour_share * (Unit::one() - penetration)), left);
  if (taken != Fixed{}) {
    context.actors.change(actor, [&](Actors::Changes& changes) {
      changes.overrides.armour_lost = changes.overrides.armour_lost + taken;
    });
  }
  return {body.name, taken, left - taken};
}

}  // namespace projsim
